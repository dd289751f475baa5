"""What sheets and run sheets say. The expected figures are worked out from the rules."""

import pytest

from gamemanager.app.printouts import character_sheets, printed_marks, run_sheets
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.sheet_content import Track, Words, WriteIn
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.infinitas import sheet as infinitas
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model import profiles as violence
from tests.support import record

VIOLENCE, NIGHTS, INFINITAS = RULESETS
each_system = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.key)


def plain(cell):
    if isinstance(cell, Words):
        return f"{cell.lead} {cell.text}".strip()
    if isinstance(cell, Track):
        return cell.filled, cell.length
    return cell.value if isinstance(cell, WriteIn) else cell


def rows(content, heading):
    (section,) = (each for each in content.sections() if each.heading == heading)
    return [[plain(cell) for cell in row] for row in section.rows]


def figures(content):
    return {each.heading: each.figure for each in content.sections() if each.figure}


def armed(campaign, *names):
    gear = tuple(Carried(item=record(campaign, name), equipped=True) for name in names)
    return Character(name="Ann", kind="agent", inventory=gear)


def test_a_violence_sheet_has_each_roll_worked_out(campaign):
    ann = armed(campaign, "Revolver", "Knife", "Concealed vest")
    gun = violence.AMMUNITION.put(ann.inventory[0], violence.Ammunition(fired=2, spare=12))
    hurt = (violence.Injury("Gash"), violence.Injury("Burn"), violence.Injury("Cut"))
    own = violence.ViolenceSheet(shooting=True, melee="masterful", injuries=hurt)
    ann = violence.SHEET.put(replace(ann, inventory=(gun, *ann.inventory[1:])), own)
    sheet = character_sheets.sheet(campaign, VIOLENCE, ann, "player")
    # Melee is 2 + 3 − 6, and the check is 6 − 2.
    assert figures(sheet) == {"Shooting": "d20+d6", "Melee": "d12−1", "Injury Check": "d20+4"}
    revolver, knife, bare, _ = rows(sheet, "Weapons")
    assert revolver == ["Revolver", "d20+d6, 16+", "+0", (2, 6), "12"]
    assert (knife[:2], bare[:2]) == (["Knife", "d12−1"], ["Unarmed", "d12−3"])
    assert rows(sheet, "Injuries")[0][:2] == ["Gash", "+2 to Injury Checks, −2 in melee"]


@pytest.mark.parametrize("slots", [3, 7])
def test_there_are_as_many_experience_slots_as_the_rules_say(campaign, slots):
    had = (violence.Experience("Saw it", dictated=True), violence.Experience("Ran"))
    ann = violence.SHEET.put(armed(campaign), violence.ViolenceSheet(experiences=had))
    rules = replace(campaign.rulebook.rules(VIOLENCE), experience_slots=slots)
    made = VIOLENCE.engine.sheet(ann, rules, {""}, False)
    sheet = character_sheets.blank_sheet(campaign, VIOLENCE)._replace(bands=made.bands)
    listed = rows(sheet, "Experiences")
    assert listed[:3] == [["1", "Saw it", (1, 1)], ["2", "Ran", (0, 1)], ["3", "", (0, 1)]]
    assert len(listed) == slots
    assert "experience/1" not in sheet.changing() and "experience/2" in sheet.changing()


def test_a_nights_sheet_counts_wounds_in_its_dice(campaign):
    rib = next(w for w in campaign.rulebook.rules(NIGHTS).injuries if w.roll == 32)  # −2, physical
    own = nights.NightsSheet(
        attributes={"Power": 4, "Co-ordination": 2, "Wits": 3, "Empathy": 2},
        skills={"Melee": 3, "Science": 1},
        hurts=(nights.SufferedWound(wound=rib),),
        resilience=4,
    )
    ann = nights.SHEET.put(armed(campaign, "Axe", "Sword"), own)
    sheet = character_sheets.sheet(campaign, NIGHTS, ann, "player")
    assert ["Melee", (3, 5), "5d6"] in rows(sheet, "Power")
    assert ["Science", (1, 5), "4d6"] in rows(sheet, "Wits")
    assert ["Ranged", (0, 5), "2d6*"] in rows(sheet, "Co-ordination")
    assert "* Both dice must be sixes." in " ".join(sheet.words())
    assert [row[:6] for row in rows(sheet, "Weapons")[:3]] == [
        ["Axe", "5d6", "Melee", "1", "1", "2"],
        ["Sword", "7d6", "Melee", "1", "2", "3"],
        ["Unarmed", "5d6", "Melee", "1", "–", "–"],
    ]
    assert [plain(sheet.changing()[key]) for key in ("stress", "shock")] == [(2, 6), (0, 5)]


def test_an_infinitas_weapon_rolls_the_skill_that_goes_with_it(campaign):
    own = infinitas.InfinitasSheet(points=4, skills={"Gunfight": 3, "Weapon": -2, "Tracking": 1})
    ann = infinitas.SHEET.put(armed(campaign, "Revolver", "Knife"), own)
    sheet = character_sheets.sheet(campaign, INFINITAS, ann, "player")
    assert [row[2] for row in rows(sheet, "Weapons")[:2]] == ["d6+3", "d6−2"]
    assert figures(sheet)["Tracking"] == "d6+1"
    assert plain(sheet.changing()["points lost"]) == (0, 4)


@each_system
def test_each_box_that_changes_has_a_label_and_a_key_of_its_own(example, ruleset):
    for who in (example.read(row.id) for row in example.index.of_kinds(["agent", "monster"])):
        sheet = character_sheets.sheet(example, ruleset, who, "gm")
        keyed = [cell for cell in sheet.cells() if getattr(cell, "key", "")]
        assert len(keyed) == len(sheet.changing()) and "notes" in sheet.changing()
        assert all(cell.label for cell in keyed)
        turned = replace(who, name="Other", inventory=who.inventory[::-1])
        again = character_sheets.sheet(example, ruleset, turned, "gm")
        assert again.changing() == sheet.changing()


@each_system
def test_the_blank_sheet_has_the_same_sections_and_nothing_filled_in(campaign, ruleset):
    blank = character_sheets.blank_sheet(campaign, ruleset)
    filled = character_sheets.sheet(campaign, ruleset, armed(campaign), "player")
    headings = [{s.heading for s in each.sections() if s.rows} for each in (blank, filled)]
    assert headings[0] == headings[1] | {"Family"}
    assert not figures(blank)
    assert not any(cell.filled for cell in blank.cells() if isinstance(cell, Track))


def test_a_run_sheet_has_the_goal_and_then_the_foes(example):
    fight = record(example, "Cold Storage")
    late = [replace(e, arrives=3) if e.side == "Opposition" else e for e in fight.roster]
    goals = GoalSet(side="Agents", goals=(Goal(kind="hold", number=4),))
    sheet = run_sheets.run_sheet(example, replace(fight, roster=tuple(late), goals=goals))
    headings = [each.heading for each in sheet.sections()]
    assert headings[0] == "Goals (house)" and rows(sheet, headings[0])[0][1] == (0, 4)
    assert headings.index("The Dead") < headings.index("Dana Okafor")
    grid = rows(sheet, "Rounds")
    assert [grid[0][0], grid[1][0]] == ["OPPOSITION", "Black Hound 1 arrives in round 3"]
    assert ["Dana Okafor", (1, 5), (0, 1), *[""] * 8] in grid
    assert ["Ilya Brandt", "Shotgun", (0, 6)] in rows(sheet, "Ammunition")


def test_a_new_date_alone_does_not_make_a_sheet_changed(campaign):
    sheet = character_sheets.sheet(campaign, VIOLENCE, armed(campaign), "player")
    assert sheet.date.startswith("Day 1")
    assert printed_marks.digest(sheet._replace(date="Day 9")) == printed_marks.digest(sheet)
    assert printed_marks.digest(sheet._replace(title="Bo")) != printed_marks.digest(sheet)


def test_reference_cards_are_tables_with_the_campaigns_figures(campaign):
    def row_texts(ruleset, **changes):
        cards = ruleset.engine.rule_cards(
            replace(campaign.rulebook.rules(ruleset), **changes), {""}
        )
        for card in cards:
            kinds = [block.kind for block in card.blocks]
            assert kinds.count("row") >= 6 and kinds.count("text") <= 1, card.title
        return [(block.lead, *block.text.split("\t")) for card in cards for block in card.blocks]

    told = row_texts(VIOLENCE, injuries_stack=False)
    assert {("Injuries", "−2 in all"), ("Shrapnel zone", "1d6−2", "+6", "+4")} <= {*told}
    assert ("2–3", "Injured", "Injured, Down") in told
    told = row_texts(NIGHTS, eight_counts_twice=True)
    assert ("Success", "Each 6, or 6+ on a d8; an 8 counts twice") in told
    assert ("5\xa0Broken nose", "−2 to social skills. Heals in d6 weeks.") in told
    assert ("Surprised", "−2 for one round") in row_texts(INFINITAS)
