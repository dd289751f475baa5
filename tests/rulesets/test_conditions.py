"""Conditions and reinforcements, in every rule system."""

from random import Random

import pytest

from gamemanager.app.fight import live_fight as fights
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import Faces, RollPrompt
from gamemanager.core.combat.state import Condition
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot

WITH_TURNS = ["violence", "nights"]


def begun(campaign, ruleset):
    cast = [Character(name="Ann", kind="agent"), *(Character(name=n, kind="npc") for n in "BC")]
    # Nobody ties in 1001 Nights, where the turns of those who do all begin at the same moment.
    cast = [SHEET.put(c, NightsSheet(skills={"Athletics": 2 - n})) for n, c in enumerate(cast)]
    encounter = Encounter(name="Brawl", ruleset=ruleset)
    for member in cast:
        encounter = roster.add(encounter, member)
    campaign.commit("Prepare", [*cast, encounter])
    fight = fights.LiveFight(campaign, fights.start(campaign, encounter), Random(3))
    fight.do(Next())
    return fight


def has(fight, who):
    return [(each.name, each.rounds) for each in fight.state.fighters[who].conditions]


def finish_round(fight):
    number = fight.state.round
    while fight.state.round == number:
        fight.do(Next())


@pytest.mark.parametrize("ruleset", WITH_TURNS)
def test_each_has_a_copy_that_runs_out_and_undo_brings_back(campaign, ruleset):
    fight = begun(campaign, ruleset)
    fight.do(Impose((0, 1, 2), Condition("Deaf", until="rounds", rounds=2)))
    fight.do(Lift((2,), "Deaf"))
    finish_round(fight)
    assert [has(fight, who) for who in range(3)] == [[("Deaf", 1)], [("Deaf", 1)], []]
    finish_round(fight)
    assert has(fight, 0) == has(fight, 1) == []
    fight.undo()
    assert has(fight, 0) == has(fight, 1) == [("Deaf", 1)]


@pytest.mark.parametrize("ruleset", WITH_TURNS)
def test_a_condition_lasts_to_the_start_or_end_of_a_turn_or_until_removed(campaign, ruleset):
    fight = begun(campaign, ruleset)
    fight.do(Next())
    second = fight.state.turn
    fight.undo()
    for until in ("start", "end", "removed"):
        fight.do(Impose((0,), Condition(until, until=until, of=second)))
    left = []
    for _ in range(3):
        left.append([name for name, _ in has(fight, 0)])
        fight.do(Next())
    assert left == [["start", "end", "removed"], ["end", "removed"], ["removed"]]


@pytest.mark.parametrize(("face", "word"), [(18, "a miss"), (19, "a hit")])
def test_minus_three_makes_a_shot_need_nineteen(campaign, face, word):
    fight = begun(campaign, "violence")
    fight.do(Impose((0,), Condition("Dazzled", value=-3)))
    fight.do(Shoot(0, 1), by_hand=True, overruled=True)
    fight.answer(Faces((face,)))
    while fight.waiting:
        fight.answer(fight.waiting.prompt.rolled(Random(1)))
    assert any(word in plain(line) for line in fight.log(fight.row.cursor, fight.row.cursor)[0])


def test_violence_checks_take_a_disadvantage_but_melee_only_a_number(campaign):
    fight = begun(campaign, "violence")
    fight.do(Impose((0,), Condition("Shaken", unit="Disadvantage")))
    assert Check(0).outlook(fight.state)[0] == "d20 − d6, needs over 10"
    assert Melee(0, 1).bonuses(fight.state) == (0, 0)
    fight.do(Impose((0,), Condition("Blessed", value=2)))
    assert Melee(0, 1).bonuses(fight.state) == (2, 0)


def test_a_condition_adds_dice_in_1001_nights(campaign):
    fight, pools = begun(campaign, "nights"), []
    for bonus in (0, 2):
        fight.do(Impose((fight.state.turn,), Condition("Blessed", value=bonus)))
        fight.do(SkillRoll(actor=fight.state.turn, skill="Force", cost=0), by_hand=True)
        assert isinstance(fight.waiting.prompt, RollPrompt)
        pools.append(len(fight.waiting.prompt.sides))
        fight.undo()
    assert pools[1] == pools[0] + 2


@pytest.mark.parametrize("ruleset", WITH_TURNS)
def test_reinforcements_arrive_on_their_round(campaign, ruleset):
    fight = begun(campaign, ruleset)
    fight.do(Join(Character(name="Late", kind="npc"), "Opposition", arrives=3))
    present = []
    for _ in range(3):
        present.append(len(fight.state.present))
        finish_round(fight)
    assert present == [3, 3, 4]


def test_a_condition_needs_a_name(campaign):
    with pytest.raises(Problem, match="Name the condition"):
        begun(campaign, "violence").do(Impose((0,), Condition("  ")))
