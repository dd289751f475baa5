"""Building gear, and carrying it."""

from gamemanager.rulesets.nights.model.gear import GEAR


def test_the_builder_derives_features_and_refuses_what_is_not_permitted(program, library):
    library.open("Weapons")
    library.click("New weapon")
    library.pick("Base", "Sword")
    assert "Primitive tier" in library.text()
    library.pick("Technology", "Mercurium")
    assert {"Advanced tier", "Light", "Martial"} <= set(library.text().splitlines())
    library.pick("Base", "Whip")
    before = program.record("New weapon")
    library.pick("Technology", "Power (not permitted)")
    assert "Whip cannot take the Power technology" in library.banner()
    assert library.value("Technology") == "None"
    assert program.record("New weapon") == before
    library.pick("+ Add a feature", "Armour Piercing")
    library.click("Raise Armour Piercing rating")
    assert "Armour Piercing 2" in GEAR.of(program.record("New weapon")).adds


def test_custom_armour_is_built_and_worn(program, library):
    library.open("Armour and shields")
    library.click("New armour")
    library.type("Diving rig")
    library.click("Hardsuit")
    library.enter("Injury Reduction", "3")
    library.pick("+ Add a feature", "Oxygen Supply")
    built = GEAR.of(program.record("Diving rig"))
    assert (built.injury_reduction, built.base.features) == (3, ("Oxygen Supply",))
    library.open("Agents", "Dana Okafor")
    library.enter("Add gear…", "diving")
    library.card("Diving rig").click("Wear")
    library.card("Knife").click("Wield")
    library.enter("Add gear…", "riot")
    in_use = [c.item.name for c in program.record("Dana Okafor").inventory if c.equipped]
    assert in_use == ["Knife", "Diving rig", "Riot shield"]
    assert "Hardsuit −4" in library.card("Diving rig").text()
    library.enter("Add gear…", "trebuchet")
    assert "There is no “trebuchet” yet" in library.panel().text()
    library.panel().click("Cancel")
    assert not program.campaign.index.named("trebuchet")


def test_copies_follow_the_catalogue_only_when_told_to(program, library):
    library.open("Weapons", "Shotgun")
    library.enter("Magazine", "8")
    assert "Ilya Brandt carries a copy that differs" in library.text()
    library.open("Agents", "Ilya Brandt")
    assert "6 rounds" in library.card("Shotgun").text()
    library.open("Weapons", "Shotgun")
    library.click("Update the copies")
    assert not library.all("Update the copies")
    library.open("Agents", "Ilya Brandt")
    assert "8 rounds" in library.card("Shotgun").text()

    library.click("More about Shotgun")
    library.enter("Loaded", "2")
    library.click("Change this copy…")
    library.panel().enter("Name", "Old Bess")
    assert "2 loaded" in library.card("Old Bess").text()
    library.click("Update from the catalogue")
    assert "2 loaded" in library.card("Shotgun").text()


def test_the_box_that_is_typed_in_stays_in_view_as_its_list_grows(library):
    library.open("Agents", "Dana Okafor")
    box = next(each for each in library.all() if each.accessibleName().startswith("Add gear"))
    library.click(box)
    for name in ("rope", "radio", "axe", "club"):
        library.type(f"{name}\n")
    box = library.window.focusWidget()
    assert box.visibleRegion().boundingRect().height() == box.height()
