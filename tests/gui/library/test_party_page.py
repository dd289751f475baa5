"""The Party page, a campaign's setup and unknown gear, with real clicks and keys."""

import shutil

import pytest
from PySide6.QtCore import Qt

from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.library import game_setup, party, search
from gamemanager.core.records import own_fields
from gamemanager.gui.party.cell_layout import share_out
from gamemanager.rulesets.violence.model.profiles import SHEET, Ammunition
from tests.app.library.test_party import FOUR, RELEASED, fire
from tests.gui.encounters import empty_encounter
from tests.gui.library.test_checks import told
from tests.gui.test_effort import at_most  # noqa: F401
from tests.gui.window_driver import _click_at, settle

pytestmark = pytest.mark.usefixtures("library")


def table(library):
    model = library.window.navigator.view.table.model()
    titles = [model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount())]
    return [
        {title.capitalize(): model.index(row, n).data() for n, title in enumerate(titles)}
        for row in range(model.rowCount())
    ]


def sides(program):
    index = program.campaign.index
    return [(index[e.record].name, e.side) for e in program.record("New encounter").roster]


@pytest.mark.parametrize("section", ["Party", "Encounters"])
def test_the_party_into_a_new_encounter_in_none(program, library, at_most, section):  # noqa: F811
    library.open(section)
    with at_most(1):  # the one that makes the encounter
        library.click("New encounter")
    assert sides(program) == [(name, "Agents") for name in FOUR]
    assert all(name in library.text() for name in FOUR)


def test_reload_the_whole_party_in_two(program, library, at_most):  # noqa: F811
    fire(program.campaign, "Dana Okafor", Ammunition(8))
    fire(program.campaign, "Zoë Marsh", Ammunition(6))
    with at_most(2):
        library.open("Party")
        library.click("Resupply")
    assert library.banner() == "Reloaded Dana Okafor’s Vulcan Carbine PDW and Zoë Marsh’s Revolver."
    assert table(library)[3]["In hand"] == "Revolver 6/6"
    library.press("Ctrl+Z")
    assert [table(library)[n]["In hand"] for n in (0, 3)] == [
        "Vulcan Carbine PDW 22/30",
        "Revolver 0/6",
    ]


def test_each_system_has_its_columns_and_counters_follow(program, library):
    cash, dana = own_fields.OwnField(id="c", name="Cash", counter=True), program.record(FOUR[0])
    rich = own_fields.with_value([cash], dana, cash, 1240)
    unused = own_fields.OwnField(id="x", name="XP", counter=True)
    program.campaign.commit("Cash", [rich], settings={own_fields.OWN_FIELDS: [cash, unused]})
    library.open("Party")
    row = table(library)[0]
    assert (row["State"], row["Cash"]) == ("Cracked ribs · 18 days", "1,240")
    assert row["Experiences"] == "3 of 5, 2 dictated" and "XP" not in row
    library.pick("Rule system", "1001 Nights")
    assert "Resilience" in table(library)[0] and "Experiences" not in table(library)[0]
    library.pick("Rule system", "Infinitas")
    assert table(library)[0]["In hand"] == "Vulcan Carbine PDW (Gunfight)"
    library.click("New encounter")
    assert program.record("New encounter").ruleset == "infinitas"


def test_members_come_and_go(program, library):
    library.open("Party")
    library.cell("The party", 0, 5)
    library.cell("The party", 0, 2)
    library.press("Delete")
    assert library.rows("The party") == FOUR[2:] and not program.record(FOUR[1]).trashed
    library.enter("Add to the party", "dana, nobody")
    assert "nobody" in library.banner() and len(library.rows("The party")) == 2
    library.enter("Add to the party", "dana, legionary")
    library.click("+ Ilya Brandt")
    assert len(library.rows("The party")) == 5
    library.cell("The party", 0, 0)
    assert library.value("Name") == "Dana Okafor"
    library.click("In the party")
    assert program.record(FOUR[0]).id not in party.member_ids(program.campaign)


def test_several_by_name_in_an_encounter_and_a_fight(program, library):
    empty_encounter(library)
    library.enter("Add to Agents", "dana, nobody")
    assert not sides(program) and "nobody" in library.banner()
    library.enter("Add to Agents", "dana, zoe")
    assert [name for name, _ in sides(program)] == [FOUR[0], FOUR[3]]
    library.click("Start the fight")
    fight = program.fight
    fight.enter("Add a combatant", "party, 2 hound")
    state = fight.window.fight.state
    assert [each.side for each in state.fighters] == ["Agents"] * 4 + ["Opposition"] * 2
    fight.enter("Add a combatant", "party")
    assert fight.banner() == "The whole party is here already."
    fight.window.fight.undo()
    assert len(fight.window.fight.state.fighters) == 2


def test_a_new_modern_campaign(program, library, choose_file, tmp_path):
    choose_file(tmp_path / "Now.campaign")
    library.menu("Campaign", "New…")
    panel = library.panel()
    panel.click("Modern")
    panel.click("Create…")
    assert "at least one" in panel.banner() and not (tmp_path / "Now.campaign").exists()
    panel.click("Modern")
    panel.click("Create…")
    library = program.library
    assert "Nobody is in the party yet" in library.text()
    library.open("Weapons")
    assert library.rows("Records")[0] == "Assault rifle"
    library.open("Party")
    library.click("Make one by hand")
    library.enter("Add gear…", "pistol")
    library.enter("Add a skill", "Firearms, Breaching")
    library.enter("Add gear…", "2 kevlar vest")
    assert library.panel().value("Based on") == "Concealed vest"
    library.panel().click("Create it")
    library.enter("Add gear…", "shotgnu")
    library.panel().click("Shotgun")
    (agent,) = party.members(program.campaign)
    assert [(each.item.name, each.count) for each in agent.inventory] == [
        ("Service pistol", 1),
        ("Kevlar vest", 2),
        ("Shotgun", 1),
    ]
    assert [each.name for each in SHEET.of(agent).skills] == ["Firearms", "Breaching"]
    library.menu("Campaign", "Rules and gear…")
    library.panel().click("Historical")
    library.panel().click("Apply")
    assert program.record("Longbow") and "added" in library.banner()


def test_bringing_records_from_another_campaign(program, library, choose_file, opener, tmp_path):
    program.workspace.show(opener.create(tmp_path / "Empty.campaign"))
    library = program.library
    choose_file(shutil.copy(RELEASED / "format-1.campaign", tmp_path))
    library.menu("Campaign", "Bring in from another campaign…")
    panel = library.panel()
    panel.select("Its records", "Dana Okafor")
    panel.fill("Filter", "calloway")
    panel.select("Its records", "Ruth Calloway")
    panel.click("Preview…")
    library.panel().click("Import")
    assert [each.name for each in program.campaign.index.of_kinds(["agent"])] == FOUR[::2]
    program.workspace.preferences.put("place", ["evening", "an evening of another campaign"])
    program.workspace.open(tmp_path / "format-1.campaign")
    assert "has been upgraded" in program.library.banner()
    assert program.library.rows("Records") == FOUR


@pytest.mark.parametrize("room", [0, 90, 300, 520, 2000])
def test_columns_fill_the_room_exactly(room):
    least = [100, 60, 40]
    widths = share_out(least, [100, 500, 120], room)
    assert sum(widths) == room
    assert room < 200 or all(width >= low for width, low in zip(widths, least, strict=True))


@pytest.mark.parametrize(
    ("rules", "skill"),
    [("Violence", "Forensics"), ("1001 Nights", "Ranged"), ("Infinitas", "Gunfight")],
)
def test_a_click_on_a_skill_rolls_it(library, rules, skill):
    library.open("Party")
    library.pick("Rule system", rules)
    view = library.window.navigator.view.table
    places = {phrase.skill: place for phrase, place in view.links(view.model().index(0, 1)).items()}
    _click_at(view.viewport(), places[skill].center())
    result = " ".join(told(library.within("Result of the roll")))
    assert "Dana Okafor" in result and skill in result


def test_the_roll_button_stays_in_view_when_the_form_does_not_fit(library):
    library.window.resize(1280, 600)
    library.open("Party")
    library.pick("Rule system", "1001 Nights")
    button, last = library.find("Roll"), library.find("Dice for Zoë Marsh")
    assert last.visibleRegion().isEmpty()
    assert button.visibleRegion().boundingRect() == button.rect()
    place = button.mapTo(library.window, button.rect().topRight())
    _click_at(button, button.rect().center())
    settle()
    assert button.mapTo(library.window, button.rect().topRight()) == place
    assert not last.visibleRegion().isEmpty()


def test_resupply_explains_rules_that_count_no_rounds(program, library):
    library.open("Party")
    library.pick("Rule system", "1001 Nights")
    library.click("Resupply")
    assert library.banner().startswith("1001 Nights counts no rounds between fights")
    game_setup.change(program.campaign, GameSetup(("nights",), ("future",)))
    assert not library.all("Resupply") and library.all("Send sheets")


def test_a_gm_only_value_is_marked_on_the_party_page_and_in_a_search(program, library):
    debt = own_fields.OwnField(id="d", name="Debt", counter=True, gm_only=True)
    dana = own_fields.with_value([debt], program.record(FOUR[0]), debt, 7431)
    program.campaign.commit("Debt", [dana], settings={own_fields.OWN_FIELDS: [debt]})
    library.open("Party")
    assert {title.casefold(): text for title, text in table(library)[0].items()}[
        "debt (gm only)"
    ] == "7,431"
    for typed in ("7431", "debt", "debt 7431"):
        assert "GM only" in search.where_found(program.campaign, dana, typed)


def test_the_example_lists_the_gear_of_the_rules_in_use_first(program, library):
    library.open("Weapons")
    assert library.rows("Records")[0] == "Assault rifle"
    assert "Far future" in library.row("Records", "Accelerator Nestera Parox Rifle")
    party.use_rules(program.campaign, "nights")
    assert library.rows("Records")[0] == "Accelerator Nestera Parox Rifle"


def test_creating_gear_for_someone_is_one_undo_step(program, library):
    library.open("Agents", FOUR[0])
    before = program.record(FOUR[0])
    library.enter("Add gear…", "kevlar vest")
    library.panel().click("Create it")
    assert program.record(FOUR[0]).inventory[-1].item == program.record("Kevlar vest")
    program.campaign.undo()
    assert program.record(FOUR[0]) == before and not program.campaign.index.named("Kevlar vest")


def test_a_tall_window_shows_the_evening_under_the_form(library):
    library.window.resize(1920, 1080)
    library.open("Party")
    assert not library.all("Entries")
    library.click("Roll")
    assert [row.partition(":")[0] for row in library.rows("Entries")] == list(FOUR)
    library.window.resize(1366, 600)
    settle()
    assert not library.all("Entries")


def test_more_agents_are_made_from_the_party_page(program, library):
    library.open("Party")
    library.pick("New agent", "Roll one")
    assert len(table(library)) == len(party.members(program.campaign)) == 5
