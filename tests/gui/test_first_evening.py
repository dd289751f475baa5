"""A first evening with the program, by clicks and keys alone."""

from gamemanager.rulesets.violence.model.profiles import SHEET


def as_seen(fight):
    return fight.rows("Order", whole=True), fight.log(), fight.text()


def test_an_agent_is_rolled_armed_and_taken_through_an_interrupted_fight(program, library):
    library.click("Roll one")
    assert len(library.rows("Records")) == 5
    library.fill("Name", "Mara Voss")
    library.within("Training").click("Trained")
    library.enter("Add gear…", "assault rifle")
    library.enter("Add gear…", "2 frag")
    rifle = library.card("Assault rifle")
    if rifle.all("Wield"):
        rifle.click("Wield")
    hound = program.record("Black Hound")

    fight = program.prepare("mara", "3 hound")
    program.dice.load("d20 15, 8")
    fight.press("Return")
    assert fight.rows("Order") == ["▸ Mara Voss", "Black Hound 1", "Black Hound 2", "Black Hound 3"]
    fight.fill("Shots", "3")
    program.dice.load("d20 17; d6 4; d3 1; d20 15")
    fight.press("Return")
    assert "Assault rifle 27/30" in fight.row("Order", "Mara Voss")
    assert "Sprawled" in fight.row("Order", "Black Hound 1")
    fight.press("N")
    assert "▸ Black Hound 2" in fight.rows("Order")

    before = as_seen(fight)
    library.press("Ctrl+Q")
    program.restart()
    fight = program.fight
    assert as_seen(fight) == before

    fight.press("D")
    fight.type("1 1\n")
    assert "Mara Voss needs 4 to win" in fight.text()
    before = as_seen(fight)
    library = program.restart()
    fight = program.fight
    assert as_seen(fight) == before
    fight.type("12\n")
    assert "Down" in fight.row("Order", "Black Hound 2")
    assert "1 injury" in fight.row("Order", "Mara Voss")

    program.dice.load("d20 18, 2")
    fight.press("N", "T")
    for number in (2, 3):
        fight.within(f"Zone of Black Hound {number}").click("Kill")
    fight.press("Return")
    assert "One side is left standing: Agents." in fight.text()
    fight.click("End the fight")
    for change in ("New Injury", "Assault rifle: 30 → 27 rounds loaded", "Frag grenade: 2 → 1"):
        assert change in fight.text()
    assert not SHEET.of(program.record("Mara Voss")).injuries
    fight.click("Write to the sheets")
    assert "written to the sheets" in fight.text()
    fight.press("Return")

    library = program.restart()
    library.open("Encounters", "New encounter")
    library.click("Read")
    assert not program.fight.all("Write to the sheets")
    library.open("Agents", "Mara Voss")
    assert len(library.all("Injury")) == 1
    assert "27 loaded" in library.card("Assault rifle").text()
    assert program.record("Black Hound") == hound
