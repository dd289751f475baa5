from random import Random

import pytest

from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.infinitas import sheet
from gamemanager.rulesets.infinitas.sheet import SHEET
from tests.rulesets.infinitas.scripted_contest import RULES
from tests.support import BUILT_INS

NOBODY = Character(name="Nobody", kind="npc")


def test_someone_with_no_profile_is_average():
    assert (SHEET.of(NOBODY).points, SHEET.of(NOBODY).skills) == (2, {})


def test_every_monster_has_a_house_profile():
    monsters = [record for record in BUILT_INS.records.values() if record.kind == "monster"]
    assert [SHEET.of(monster).house for monster in monsters] == [True] * 5


def test_a_rolled_agent_gains_a_level_for_each_cue():
    fitted = SHEET.of(sheet.fit(NOBODY, RULES, ["Firearms", "Hunting", "Judo"], Random(1)))
    assert (fitted.skills["Gunfight"], fitted.skills["Unarmed"], fitted.house) == (2, 1, True)
    assert fitted.skills["Weapon"] in (-2, -1)


@pytest.mark.parametrize(("level", "skills"), [(0, {-1, 0}), (1, {1, 2}), (2, {2, 3})])
def test_a_rolled_npc_suits_its_level(level, skills):
    npcs = [SHEET.of(sheet.roll_npc(NOBODY, level, RULES, {}.get, Random(n))) for n in range(9)]
    assert {npc.points for npc in npcs} == {2 + level}
    assert {skill for npc in npcs for skill in npc.skills.values()} == skills
