"""A cached function is given only its key, so no rule can go stale."""

import sys
from random import Random

import pytest

from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.value import replace
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat import roll_basis
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter
from tests.rulesets.nights.scripted_fight import COVERS, RULES, ScriptedFight, duel, person
from tests.rulesets.nights.test_random_fights import somebody

COVER = next(iter(COVERS.values()))


def test_a_new_rule_of_two_dice_in_cover_holds_at_once(monkeypatch):
    usual = Attempt.modifiers

    def with_the_rule(attempt):
        return [*usual(attempt), Modifier("snug", "In cover", 2 if attempt.fighter.cover else 0)]

    monkeypatch.setattr(Attempt, "modifiers", with_the_rule)
    bout = duel()
    assert bout.dice() == 6
    assert bout.correct(0, cover=COVER).dice() == 8
    assert bout.correct(0, cover=None).dice() == 6


def reachable(value):
    """Yields the value and everything inside it."""
    yield value
    names = getattr(value, "__struct_fields__", ())
    parts = [getattr(value, name) for name in names] or [*getattr(value, "__dict__", {}).values()]
    for part in value if isinstance(value, tuple | list) else parts:
        if not callable(part):
            yield from reachable(part)


def test_the_cached_part_of_a_roll_cannot_read_the_fighter_or_the_fight(monkeypatch):
    given, usual = [], roll_basis._dice

    def spy(*arguments):
        given.append(arguments)
        return usual(*arguments)

    monkeypatch.setattr(roll_basis, "_dice", spy)
    duel().correct(0, cover=COVER).dice()
    assert given
    found = list(reachable(given))
    assert any(isinstance(each, type(RULES)) for each in found)
    assert not any(isinstance(each, NightsFight | NightsFighter) for each in found)


def test_changed_rules_are_not_answered_from_the_old_ones():
    wiry = person(attributes=(1, 4, 4, 4))
    skills = tuple(replace(skill, attribute="Power") for skill in RULES.skills)
    assert ScriptedFight(wiry).skill("Observation") == 6
    assert ScriptedFight(wiry, skills=skills).skill("Observation") == 3


@pytest.mark.parametrize("seed", range(2))
def test_a_rehearsal_goes_the_same_way_with_no_caches(monkeypatch, seed):
    chance = Random(seed)
    state, table = ScriptedFight().state, GameTable(source=rolling(chance), overruled=True)
    for name, side in zip("ABCDEF", "XXXYYY", strict=True):
        state, _ = NIGHTS.combat.resolve(Join(somebody(chance, name), side), state, table)
    rehearsal = Rehearsal(NIGHTS, state, fights=3, seed="1")
    cached = list(rehearsal.tallies())
    caches = [
        (module, name, value.__wrapped__)
        for module in list(sys.modules.values())
        if module.__name__.startswith("gamemanager.rulesets.nights")
        for name, value in vars(module).items()
        if hasattr(value, "cache_clear")
    ]
    assert len(caches) > 5
    for cache in caches:
        monkeypatch.setattr(*cache)
    assert list(rehearsal.tallies()) == cached
