from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.fight.group_check import GroupCheck
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.infinitas.sheet import SHEET as INFINITAS_SHEET
from gamemanager.rulesets.infinitas.sheet import InfinitasSheet
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.sheet import SHEET as NIGHTS_SHEET
from gamemanager.rulesets.nights.model.sheet import NightsSheet
from gamemanager.rulesets.violence.model.profiles import SHEET, Injury, Skill, ViolenceSheet

SYSTEMS = ("violence", "nights", "infinitas")


def agent(name, kind="agent"):
    made = Character(name=name, kind=kind)
    sheet = ViolenceSheet(skills=(Skill("Forensics"),), injuries=(Injury(name="Bad knee"),))
    made = INFINITAS_SHEET.put(SHEET.put(made, sheet), InfinitasSheet(skills={"Tracking": 2}))
    return NIGHTS_SHEET.put(made, NightsSheet(skills={"Observation": 2}))  # 5 dice, with Wits


def asked(campaign, system, difficulty=None, kinds=("agent", "agent"), seed=1):
    people = [agent(name, kind) for name, kind in zip(("Ann", "Bo"), kinds, strict=True)]
    campaign.commit("Add", people)
    check = GroupCheck(campaign, system, Random(seed))
    check.ask(people)
    check.what = "Notice"
    check.difficulty = check.difficulty if difficulty is None else difficulty
    return check, *check.rows


def entries(campaign):
    evenings = campaign.readable(campaign.index.of_kinds(["evening"]))
    return [entry for evening in evenings for entry in evening.entries]


def verdict(row):
    return plain(row.result.verdict)


def darkness(campaign):
    return campaign.rulebook.rules(NIGHTS).darkness


def test_a_violence_check_must_be_over_the_difficulty(campaign):
    check, ann, bo = asked(campaign, "violence", 12)
    ann.skill, ann.typed, bo.typed = "Forensics", "10 3", "12"
    assert check.odds(bo).lead.chance == pytest.approx(8 / 20)
    assert check.odds(ann).lead.chance == pytest.approx(11.5 / 20)
    assert check.roll(check.waiting)
    assert (verdict(ann), verdict(bo)) == ("[10] + [3] = 13, passes", "[12] = 12, fails")
    first, second = entries(campaign)
    assert first.text == "Ann: Notice (DV 12, Forensics: Advantage)\n[10] + [3] = 13, passes"
    assert (first.category, first.records, second.records) == (
        "check",
        (ann.person.id,),
        (bo.person.id,),
    )


def test_an_injury_is_offered_as_a_disadvantage(campaign):
    check, ann, _ = asked(campaign, "violence")
    (offer,) = check.prepared(ann)[1].offers
    knee = next(each for each in offer.modifiers if each.label == "Bad knee")
    ann.adjust, ann.typed = ann.adjust.switch(offer.roll, knee.key, True), "14 4"
    check.roll([ann])
    assert verdict(ann) == "[14] − [4] = 10, fails"


@pytest.mark.parametrize(
    ("system", "good", "bad", "message"),
    [
        ("violence", "9", "21", "A d20 cannot show 21"),
        ("violence", "9", "14 3", "type 1 number"),
        ("violence", "9", "nine", "“nine” is not a die face"),
        ("nights", "1", "6 6", "type 5 numbers"),
        ("nights", "1", "1 2 3 4 5 6", "type 5 numbers"),
        ("nights", "1", "6", "from 0 to 5 successes"),
        ("infinitas", "3", "7", "A d6 cannot show 7"),
        ("infinitas", "3", "1 2 3", "type 1 number"),
        ("infinitas", "3", ",", "type 1 number"),
    ],
)
def test_bad_dice_are_named_and_nobody_rolls(campaign, system, good, bad, message):
    check, ann, bo = asked(campaign, system)
    ann.typed, bo.typed = good, bad
    assert not check.roll(check.waiting)
    assert message in bo.problem
    assert (ann.typed, bo.typed, ann.result, entries(campaign)) == (good, bad, None, [])


def test_difficulty_in_1001_nights_changes_the_pool(campaign):
    check, ann, bo = asked(campaign, "nights", -2)
    bo.skill = "Pilot"
    assert [len(check.next_roll(row).sides) for row in (ann, bo)] == [3, 1]
    assert check.odds(ann).lead.chance == pytest.approx(1 - (5 / 6) ** 3)
    ann.typed, bo.typed = "626", "5"
    check.roll(check.waiting)
    assert (verdict(ann), verdict(bo)) == ("[6][6][2] It works, with 2 successes.", "[5] It fails.")
    assert "Difficulty −2" in entries(campaign)[0].text


def test_prayers_after_the_roll_are_paid_for_and_undone_with_their_entries(campaign):
    check, ann, bo = asked(campaign, "nights")
    ann.typed, bo.typed = "6 1 1 1 1", "0"
    check.roll(check.waiting)
    for row in (ann, bo):
        check.follow_up(row, *row.result.follow_ups)
    assert (darkness(campaign), len(check.next_roll(ann).sides)) == (0, 4)
    ann.typed = "6 2 2 2"
    check.roll(check.waiting)
    assert verdict(ann) == "[6][6][2][2][2] It works, with 2 successes."
    assert (darkness(campaign), len(entries(campaign)), ann.result.follow_ups) == (2, 4, ())
    campaign.undo()
    assert (darkness(campaign), len(entries(campaign))) == (0, 2)


def test_infinitas_rolls_against_an_opposing_die_and_a_tie_passes(campaign):
    check, ann, bo = asked(campaign, "infinitas", 1)
    ann.skill, ann.typed, bo.typed = "Tracking", "3 4", "4 4"
    assert check.odds(ann).lead.chance == pytest.approx(26 / 36)
    assert check.odds(bo).lead.chance == pytest.approx(15 / 36)
    check.roll(check.waiting)
    assert verdict(ann) == "[3] + 2 = 5 against [4] + 1 = 5, passes"
    assert verdict(bo) == "[4] = 4 against [4] + 1 = 5, fails"


@pytest.mark.parametrize("system", SYSTEMS)
def test_empty_boxes_are_rolled_in_one_undo_step_and_only_agents_are_public(campaign, system):
    check, ann, bo = asked(campaign, system, kinds=("agent", "npc"))
    check.roll(check.waiting)
    assert ([each.public for each in entries(campaign)], check.waiting) == ([True, False], [])
    campaign.undo()
    check.forget_undone()
    assert (entries(campaign), check.waiting) == ([], [ann, bo])


def test_the_dead_are_listed_but_not_asked(campaign):
    check, ann, _ = asked(campaign, "violence")
    check.ask([ann.person, replace(agent("Cy"), dead=True)])
    assert (len(check.rows), check.waiting) == (2, [ann])
