import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import End, Leave
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.shooting import Reload
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Ammunition
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, person


def written(bout, who, live=None):
    return COMBAT.write_back(bout.state, bout[who], live or bout[who].joined_as)


def with_spare(agent, spare):
    return replace(agent, inventory=(AMMUNITION.put(agent.inventory[0], Ammunition(0, spare)),))


@pytest.mark.parametrize(("face", "dead"), [(12, True), (11, False)])
def test_worked_down_with_two_injuries(face, dead):
    bout = (
        ScriptedFight(person(hurt=2), person(hurt=5)).correct(0, down=True).do(End(), f"d20 {face}")
    )
    record, _ = written(bout, 0)
    assert (record.dead, SHEET.of(record).dying) == (dead, not dead)


def test_someone_carried_out_while_down_still_rolls():
    assert ScriptedFight(person()).correct(0, down=True).do(Leave((0,))).do(End(), "d20 16")[0].dead


def test_the_dying_stay_dying_until_treated():
    bout = ScriptedFight(person(dying=True)).do(End())
    assert SHEET.of(written(bout, 0)[0]).dying


def test_the_dying_roll_again_if_hurt_again():
    bout = ScriptedFight(person("Revolver"), person(dying=True)).shoot("d20 20; d6 1; d20 15")
    record, changes = written(bout.do(End(), "d20 14"), 1)
    assert record.dead
    assert "No longer dying" not in changes


def test_someone_treated_and_then_shot_down_again_rolls():
    bout = ScriptedFight(person("Revolver"), person(dying=True))
    bout.correct(1, down=False, sheet=replace(bout[1].sheet, dying=False)).shoot("d20 20; d20 15")
    assert bout.do(End(), "d20 16")[1].dead


def test_an_injury_renamed_or_removed_in_the_fight_is_written_back():
    bout = ScriptedFight(person(hurt=2))
    renamed = replace(bout[0].sheet.injuries[1], name="Broken thumb")
    bout.correct(0, sheet=replace(bout[0].sheet, injuries=(renamed,)))
    assert SHEET.of(written(bout, 0)[0]).injuries == (renamed,)


def test_an_injury_healed_on_the_sheet_meanwhile_stays_healed():
    bout = ScriptedFight(person("Revolver"), person(hurt=1)).shoot("d20 20; d20 1")
    healed = SHEET.put(bout[1].joined_as, replace(bout[1].sheet, injuries=()))
    assert SHEET.of(written(bout, 1, healed)[0]).injuries == bout[1].sheet.injuries[1:]


def test_the_last_grenade_leaves_the_sheet():
    bout = ScriptedFight(person("Frag grenade"), person())
    bout.do(Throw(0, bout.arm(0), ((1, "tertiary"),)), "d20 1")
    assert written(bout, 0)[0].inventory == ()


@pytest.mark.parametrize(
    ("brought", "reloads", "expected"),
    [
        (None, False, Ammunition(4, 50)),
        (12, False, Ammunition(4, 50)),
        (12, True, Ammunition(0, 46)),
    ],
)
def test_spare_rounds_added_to_the_sheet_meanwhile_are_kept(brought, reloads, expected):
    agent = with_spare(person("Revolver"), brought)
    bout = ScriptedFight(agent, person()).shoot("d20 1", shots=4)
    if reloads:
        bout.do(Reload(0, bout.arm(0)))
    record, _ = written(bout, 0, with_spare(agent, 50))
    assert AMMUNITION.of(record.inventory[0]) == expected
