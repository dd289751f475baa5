"""The odds, against the rules' exact chances and against seeded runs of the real commands."""

from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.combat.rolls.prompts import Picks, RollPrompt, Unanswered
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.analysis import odds
from gamemanager.rulesets.nights.combat.pools import DicePool
from gamemanager.rulesets.nights.combat.rolls import PRAY
from gamemanager.rulesets.nights.combat.spends import SpendPrompt
from gamemanager.rulesets.nights.commands.attacks import AutoFire, Grenade
from gamemanager.rulesets.nights.commands.skill_actions import BreakFree, SkillRoll
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    COVERS,
    RULES,
    ScriptedFight,
    built,
    duel,
    person,
)
from tests.support import chance_of

RUNS = 500
AT_LEAST_ONE = (16.67, 30.56, 42.13, 51.77, 59.81, 66.51, 72.09, 76.74, 80.62, 83.85)
MERCURIUM = built("Sword", "Mercurium")


def of(bout, command):
    return NIGHTS.engine.odds(command, bout.state)


def more(dice):
    return AS_OFFERED.add("pool", "Circumstance", dice)


def rounded(chance):
    return round(100 * float(chance), 2)


def close_to(chance):
    return pytest.approx(chance, abs=4 * sqrt(abs(chance * (1 - chance)) / RUNS) + 1e-9)


def first_spend(bout, command, chance, pray):
    """The real command, with any Defend taken, as far as the spending of successes."""
    asked = []

    def source(prompt):
        if isinstance(prompt, RollPrompt):
            return prompt.rolled(chance)
        if not isinstance(prompt, SpendPrompt):
            return Picks((prompt.options[0].key,))
        asked.append(prompt)
        if pray and prompt.prayer:
            asked.clear()
            return Picks((PRAY,))
        return None

    with suppress(Unanswered):
        return COMBAT.resolve(command, bout.state, GameTable(source=source))[0], None
    return None, asked[0]


def outcome(bout, command, chance, pray=False):
    state, prompt = first_spend(bout, command, chance, pray)
    if not prompt:  # a defender who wins by one has nothing to spend
        hurt = state.fighters[0].sheet.current_resilience < bout.resilience(0)
        return "Counterattack" if hurt else "Fails"
    if not prompt.winner:
        return "Fails"
    if prompt.winner.defending:
        return "Counterattack"
    if not prompt.objection(["Critical"]):
        return "Affords a critical"
    return "Only a hit" if prompt.objection(["Injury"]) else "An injury"


def agree(bout, command):
    chance, bar = Random(1), of(bout, command).bars[0]
    seen = Counter(outcome(bout, command, chance) for _ in range(RUNS))
    assert sum(each.chance for each in bar.slices) == pytest.approx(1)
    for each in bar.slices:
        assert seen[each.label] / RUNS == close_to(each.chance), each.label


@pytest.mark.parametrize(("dice", "chance"), list(enumerate(AT_LEAST_ONE, 1)))
def test_at_least_one_success(dice, chance):
    roll = SkillRoll(actor=0, skill="Observation", adjust=more(dice - 6))
    assert rounded(of(duel(), roll).lead.chance) == chance


def test_eight_dice_afford_an_injury_or_a_critical():
    bout = duel("Service pistol")
    (bar,) = of(bout, bout.swing(adjust=more(8 - bout.dice()))).bars
    critical = chance_of(bar, "Affords a critical")
    assert (rounded(critical + chance_of(bar, "An injury")), rounded(critical)) == (39.53, 13.48)


def test_six_d6_and_two_d8():
    bout = duel(MERCURIUM)
    assert sorted(bout.pool().sides) == [6] * 6 + [8] * 2
    die = odds.successes(bout.pool(), RULES)
    assert [rounded(die.at_least(n)) for n in (1, 2)] == [86.92, 55.52]


def test_eight_dice_against_six():
    bout = duel("Sword")
    found = of(bout, bout.swing())
    level, behind = (chance_of(found.bars[0], label) for label in ("Fails", "Counterattack"))
    assert list(map(rounded, (found.lead.chance, level, behind))) == [44.47, 28.56, 26.98]
    assert "If there is no Defend, 77%." in found.remark


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (["Sword"], []),
        (["Axe"], ["Sword", "Modern light armour"]),
        ([], ["Knife"]),
        (["Service pistol"], ["Protective clothing"]),
        (["Stun gun"], []),
    ],
)
def test_an_attack(mine, theirs):
    bout = duel(*mine, foe=theirs)
    agree(bout, bout.swing())


@pytest.mark.parametrize("twice", [False, True])
def test_d8s(twice):
    bout = ScriptedFight(person(MERCURIUM), person(), eight_counts_twice=twice)
    agree(bout, bout.swing())


def test_with_no_dice_left_it_takes_two_sixes():
    bout = duel("Service pistol")
    shot = bout.swing(adjust=more(-20))
    assert of(bout, shot).lead.chance == pytest.approx(1 / 36)
    agree(bout, shot)


@pytest.mark.parametrize(("weapon", "dice"), [("Sword", 0), ("Service pistol", -20)])
def test_what_prayer_would_add(weapon, dice):
    bout, chance = duel(weapon, kind="agent"), Random(1)
    blow = bout.swing(adjust=more(dice))
    defence = odds.successes(DicePool((6,) * 6 * (weapon == "Sword"), False, 0), RULES)
    prayed = odds.successes(blow.blow(bout.state).pool, RULES, prayed=True).less(defence)
    exact = prayed.at_least(1)
    assert of(bout, blow).remark.startswith(f"With a prayer, {percent(exact)}.")
    seen = Counter(outcome(bout, blow, chance, pray=True) for _ in range(RUNS))
    assert 1 - (seen["Fails"] + seen["Counterattack"]) / RUNS == close_to(exact)


def test_an_npc_is_rerolled_only_with_a_darkness_point():
    bout = duel("Service pistol")
    assert of(bout, bout.swing()).remark == ""
    bout.state = replace(bout.state, darkness=1)
    assert of(bout, bout.swing()).remark.startswith("With a Darkness Point")


def test_praying_over_a_roll_that_is_on_the_table():
    bout = duel("Service pistol", kind="agent")
    cast = first_spend(bout, bout.swing(), Random(1), pray=False)[1].rolls[0].result
    assert odds.of_praying(cast, RULES) == pytest.approx(1 - (5 / 6) ** len(cast.failed))


def test_auto_fire_has_a_bar_for_each_target_and_a_die_less_for_each():
    bout = ScriptedFight(person("Vulcan Carbine PDW"), *[person()] * 5)
    found = of(bout, AutoFire(0, bout.kit(0), (1, 2, 3, 4, 5)))
    misses = [chance_of(bar, "Fails") for bar in found.bars]
    assert [bar.title[0] for bar in found.bars] == list("BCDE")
    assert misses == pytest.approx([(5 / 6) ** (bout.dice() - 2 - n) for n in range(4)])
    assert (found.lead.label, found.remark) == ("to hit the first", "The first 4 are shown.")


def test_a_grenade_leaves_out_whoever_is_behind_complete_cover():
    bout = ScriptedFight(person("Frag grenade"), person(), person())
    bout.correct(2, cover=next(cover for cover in COVERS.values() if cover.complete))
    throw = Grenade(0, bout.kit(0), ((1, "Close"), (2, "Close")))
    assert len(of(bout, throw).bars) == 1
    agree(bout, throw)


def test_breaking_free_must_beat_the_grip():
    bout, escape = duel().correct(0, held_by=1), BreakFree(actor=0)
    chance, found = Random(1), of(bout, escape)
    runs = (first_spend(bout, escape, chance, pray=False)[0] for _ in range(RUNS))
    freed = sum(state.fighters[0].held_by is None for state in runs)
    assert freed / RUNS == close_to(found.lead.chance)
    assert [each.label for each in found.bars[0].slices] == ["Succeeds", "Fails"]
