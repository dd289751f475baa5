"""Rolled agents and NPCs, and the monsters."""

from random import Random
from statistics import mean

import pytest

from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.nights import random_characters
from gamemanager.rulesets.nights.combat import strikes
from gamemanager.rulesets.nights.model import sheet
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.rulesets.nights.scripted_fight import RULES, ScriptedFight, person
from tests.support import BUILT_INS

MONSTERS = [record for record in BUILT_INS.records.values() if record.kind == "monster"]


def assert_legal(character):
    own, bout = SHEET.of(character), ScriptedFight(character)
    assert len(own.attributes) == 4 and all(1 <= n <= 5 for n in own.attributes.values())
    assert all(0 <= rating <= 5 for rating in own.skills.values())
    assert set(own.skills) <= {skill.name for skill in RULES.skills}
    assert set(own.talents) <= {talent.name for talent in RULES.talents}
    for weapon in bout[0].has("weapon"):
        assert list(strikes.weapon_objections(bout[0], weapon, bout.state)) == []
    filled, slots = sheet.load(character, RULES)
    assert filled <= slots


def test_rolled_agents_are_legal(campaign):
    for agent in record_edits.rolled_agents(campaign, 40, Random(1)):
        assert_legal(agent)
        own = SHEET.of(agent)
        assert (sum(own.attributes.values()), sum(own.skills.values())) == (14, 10)


@pytest.mark.parametrize(
    ("word", "skill", "attribute"),
    [("Field medic", "Medicurgy", "Wits"), ("Boxing", "Melee", "Power")],
)
def test_a_profile_fits_its_words(word, skill, attribute):
    def sheets(words):
        blank = Character(name="", kind="agent")
        return [
            SHEET.of(random_characters.fit(blank, RULES, words, Random(seed))) for seed in range(60)
        ]

    fitted, plain = sheets([word]), sheets([])
    assert all(own.skills[skill] for own in fitted)
    assert mean(s.unhurt(attribute) for s in fitted) > mean(s.unhurt(attribute) for s in plain)


def test_npcs_are_legal_can_use_their_weapons_and_grow_with_the_threat():
    blank, dice = Character(name="", kind="npc"), []
    for level in range(3):
        npcs = [
            random_characters.roll_npc(blank, level, RULES, BUILT_INS.records.get, Random(seed))
            for seed in range(30)
        ]
        for npc in npcs:
            assert_legal(npc)
            weapon = ScriptedFight(npc)[0].weapon
            assert not weapon.natural and npc.role
            assert SHEET.of(npc).skills["Melee" if weapon.melee else "Ranged"]
        dice.append(mean(ScriptedFight(npc, person()).dice() for npc in npcs))
    assert dice[0] < dice[1] < dice[2]


def test_all_the_gear_that_npcs_are_rolled_with_exists():
    assert {n for t in RULES.threats for n in (*t.weapons, *t.armour)} <= set(BUILT_INS.records)


@pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)
def test_a_monster_wounds_with_its_own_body_and_is_never_disarmed(monster):
    assert SHEET.of(monster).house
    assert "Injury" in ScriptedFight(monster, person()).prices()
    assert "Disarm" not in ScriptedFight(person(), monster).prices()


def test_a_hide_counts_as_armour():
    bout = ScriptedFight(person("Shotgun"), person(stress_reduction=1, injury_reduction=3))
    assert (bout.stress(), bout.prices()["Injury"]) == (1, 5)
