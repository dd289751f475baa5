"""The odds of attacks that others get in the way of, against seeded runs of the real commands."""

from collections import Counter
from random import Random

import pytest

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.combat.rolls.prompts import ChoicePrompt, Picks, RollPrompt
from gamemanager.rulesets.nights.commands.attacks import AutoFire, SuppressLocations
from gamemanager.rulesets.nights.commands.simple_actions import Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    COVERS,
    NOSE,
    ScriptedFight,
    duel,
    fast,
    person,
    race,
    slow,
    ticked,
)
from tests.rulesets.nights.test_odds import RUNS, agree, close_to, more, of
from tests.support import chance_of

DISGUISED = ticked("Disguised")


def runs(bout, command, buy=()):
    """Every opening is taken, and nobody prays. Gives each run's state and its questions."""
    chance = Random(1)

    def source(prompt):
        if isinstance(prompt, RollPrompt):
            return prompt.rolled(chance)
        asked.append(prompt)
        if isinstance(prompt, ChoicePrompt):
            return Picks((prompt.options[0].key,))
        return Picks(buy if prompt.winner and not prompt.objection(buy) else ())

    for _ in range(RUNS):
        asked = []
        yield COMBAT.resolve(command, bout.state, GameTable(source=source))[0], asked


def spends(asked, by):
    """Of an attacker who has hit."""
    return [
        prompt
        for prompt in asked
        if not isinstance(prompt, ChoicePrompt) and prompt.winner and not prompt.winner.defending
        if prompt.attacker == by
    ]


def share(happenings):
    happenings = list(map(bool, happenings))
    return sum(happenings) / len(happenings)


def agree_on_hits(bar, asked_in_each, by):
    def best(asked):
        for prompt in spends(asked, by):
            if not prompt.objection(["Critical"]):
                return "Affords a critical"
            return "Only a hit" if prompt.objection(["Injury"]) else "An injury"
        return None

    seen = Counter(map(best, asked_in_each))
    assert sum(each.chance for each in bar.slices) == pytest.approx(1)
    for label in ("Affords a critical", "An injury", "Only a hit"):
        assert seen[label] / RUNS == close_to(chance_of(bar, label)), label


def on_overwatch(*watchers, mine="Service pistol"):
    """The last combatant is about to act, and each of the others holds a slow action."""
    bout = ScriptedFight(*[fast(weapon) for weapon in watchers], slow(mine))
    for who in range(len(watchers)):
        bout.correct(who, side="Watchers")
    bout.next()
    for who in range(len(watchers)):
        bout.do(Ready(who, "overwatch")).next()
    return bout


@pytest.mark.parametrize("watchers", [["Rifle"], ["Sword"], ["Service pistol", "Sword", "Axe"]])
def test_overwatch_comes_first(watchers):
    bout, me = on_overwatch(*watchers), len(watchers)
    shot = bout.swing(me, 0)
    found, asked = of(bout, shot), [asked for _, asked in runs(bout, shot)]
    assert [bar.title for bar in found.bars] == ["", *(f"{name}, first" for name in "ABC"[:me])]
    agree_on_hits(found.bars[1], asked, by=0)
    move = Reposition(me)
    hit = of(bout, move).lead
    assert hit.label == "to be hit first"
    moves = [asked for _, asked in runs(bout, move)]
    assert share(any(spends(each, by) for by in range(me)) for each in moves) == close_to(
        hit.chance
    )
    assert "The other figures suppose that nothing comes of that." in found.remark


def test_a_watcher_who_leans_out_is_the_easier_to_hit():
    bout = on_overwatch("Rifle")
    bout.correct(0, cover=COVERS["Leaning out"])
    shot = bout.swing(1, 0)
    assert of(bout, shot).lead.chance == pytest.approx(
        1 - (5 / 6) ** (bout.dice(actor=1, target=0) + 1)
    )
    missed = [asked for _, asked in runs(bout, shot) if not spends(asked, 0)]
    assert share(spends(asked, 1) for asked in missed) == pytest.approx(
        of(bout, shot).lead.chance, abs=0.12
    )


def test_a_skill_roll_under_overwatch():
    bout = on_overwatch("Rifle")
    roll = SkillRoll(actor=1, skill="Agility", cost=2)
    found = of(bout, roll)
    hit = 1 - chance_of(found.bars[1], "Fails")
    assert found.remark.startswith(f"A can attack first: {percent(hit)} to hit.")
    assert share(spends(asked, 0) for _, asked in runs(bout, roll)) == close_to(hit)
    assert of(bout, SkillRoll(actor=1, skill="Agility")).remark == ""


def test_suppression_fire_comes_first():
    bout = race(fast("Vulcan Carbine PDW"), slow("Service pistol"))
    bout.do(SuppressLocations(0, bout.kit(0), (1,))).next()
    shot = bout.swing(1, 0)
    agree_on_hits(of(bout, shot).bars[1], [asked for _, asked in runs(bout, shot)], by=0)


def test_reach_comes_first():
    bout = race(fast("Sword"), slow("Spear"))
    found = of(bout, bout.swing())
    agree_on_hits(found.bars[1], [asked for _, asked in runs(bout, bout.swing())], by=1)


def test_a_move_that_nobody_can_forestall_has_no_odds():
    assert of(duel(), Reposition(0)) is None


@pytest.mark.parametrize("observation", [0, 5])
def test_a_disguised_attack_is_defended_only_if_it_is_seen(observation):
    liar = person("Sword", talents=("Many Petal Strike",), kind="agent")
    bout = ScriptedFight(liar, person(skills={"Observation": observation}))
    plain, disguised = (of(bout, bout.swing(adjust=adjust)) for adjust in (AS_OFFERED, DISGUISED))
    assert plain.lead.chance < disguised.lead.chance < 1 - (5 / 6) ** bout.dice()
    assert "against no Defend. B can Defend only on seeing" in disguised.remark
    agree(bout, bout.swing(adjust=DISGUISED))


def test_a_defend_against_a_disguised_attack_meets_the_roll_that_is_on_the_table():
    bout = duel("Sword", talents=("Many Petal Strike",))
    bout.attack(1, 2, "Defend", 1, adjust=DISGUISED)
    (defend,) = (prompt for prompt in bout.asked if prompt.label == "Does B defend?")
    assert defend.odds(AS_OFFERED).lead.chance == pytest.approx(1 - (5 / 6) ** 6)


@pytest.mark.parametrize(
    ("mine", "theirs", "bars"),
    [("Sword", "Axe", 1), ("Rifle", "Rifle", 2), ("Sword", "Rifle", 2), ("Rifle", "Sword", 2)],
)
def test_two_attacks_at_the_same_moment(mine, theirs, bars):
    bout = ScriptedFight(person(mine), person(theirs, "Modern light armour")).next()
    bout.correct(1, rank=bout[0].rank).correct(0, acts_on="")
    found, asked = of(bout, bout.swing()), [asked for _, asked in runs(bout, bout.swing())]
    assert len(found.bars) == bars and "acts at the same moment, attacks back" in found.remark
    agree_on_hits(found.bars[0], asked, by=0)
    answer = asked[0][0].odds(AS_OFFERED)
    agree_on_hits(answer.bars[0], asked, by=1)
    if bars == 1:
        assert chance_of(found.bars[0], "Counterattack") == pytest.approx(answer.lead.chance)
    else:
        agree_on_hits(found.bars[1], asked, by=1)


@pytest.mark.parametrize("actions", [2, 3])
def test_reach_in_a_tie_is_defended_only_with_an_action_to_spare(actions):
    bout = ScriptedFight(person("Spear"), person("Sword")).next().correct(1, actions=actions)
    found, asked = of(bout, bout.swing()), [asked for _, asked in runs(bout, bout.swing())]
    assert "Reach comes first" in found.remark
    agree_on_hits(found.bars[0], asked, by=0)


def test_auto_fire_at_somebody_who_attacks_back():
    bout = ScriptedFight(person("Vulcan Scorpion pistol"), person("Shotgun")).next()
    burst = AutoFire(0, bout.kit(0), (1,))
    agree_on_hits(of(bout, burst).bars[0], [asked for _, asked in runs(bout, burst)], by=0)


@pytest.mark.parametrize("drawn", [True, False])
def test_a_riposte_is_defended_only_with_an_action_to_spare(drawn):
    bout = race(fast("Club", "Axe"), slow("Club", talents=("Only Growth",)))
    blow = bout.swing(weapon=bout.kit(0, 0 if drawn else 1), adjust=more(30))
    wounded = [
        asked
        for _, asked in runs(bout, blow, buy=(NOSE,))
        if any("strike back" in prompt.label for prompt in asked)
    ]
    offered = next(prompt for prompt in wounded[0] if "strike back" in prompt.label)
    chance = offered.odds(AS_OFFERED).lead.chance
    told = f"If wounded, B can strike back with Only Growth: {percent(chance)} to hit."
    assert of(bout, blow).remark.endswith(told)
    assert (chance < 1 - 1e-9) == drawn
    assert share(spends(asked, 1) for asked in wounded) == pytest.approx(chance, abs=0.08)


def test_no_riposte_is_foretold_where_no_wound_can_be_bought():
    bout = ScriptedFight(person(), person(talents=("Only Growth",)))
    assert "strike back" not in of(bout, bout.swing()).remark


def test_a_hundred_dice():
    bout = duel("Sword")
    blow = bout.swing(adjust=more(200))
    found = of(bout, blow)
    assert (
        0 < chance_of(found.bars[0], "Counterattack") < 1e-5
        and percent(found.lead.chance) == ">99%"
    )
    agree(bout, blow)
