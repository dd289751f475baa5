import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import End, Leave
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.shooting import Reload
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Ammunition
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, person


def written(fight, who, live=None):
    return COMBAT.write_back(fight.state, fight[who], live or fight[who].joined_as)


def with_spare(agent, spare):
    return replace(agent, inventory=(AMMUNITION.put(agent.inventory[0], Ammunition(0, spare)),))


@pytest.mark.parametrize(("face", "dead"), [(12, True), (11, False)])
def test_worked_down_with_two_injuries(face, dead):
    fight = (
        ScriptedFight(person(hurt=2), person(hurt=5)).correct(0, down=True).do(End(), f"d20 {face}")
    )
    record, _ = written(fight, 0)
    assert (record.dead, SHEET.of(record).dying) == (dead, not dead)


def test_someone_carried_out_while_down_still_rolls():
    assert ScriptedFight(person()).correct(0, down=True).do(Leave((0,))).do(End(), "d20 16")[0].dead


def test_the_dying_stay_dying_until_treated():
    fight = ScriptedFight(person(dying=True)).do(End())
    assert SHEET.of(written(fight, 0)[0]).dying


def test_the_dying_roll_again_if_hurt_again():
    fight = ScriptedFight(person("Revolver"), person(dying=True)).shoot("d20 20; d6 1; d20 15")
    record, changes = written(fight.do(End(), "d20 14"), 1)
    assert record.dead
    assert "No longer dying" not in changes


def test_someone_treated_and_then_shot_down_again_rolls():
    fight = ScriptedFight(person("Revolver"), person(dying=True))
    fight.correct(1, down=False, sheet=replace(fight[1].sheet, dying=False)).shoot("d20 20; d20 15")
    assert fight.do(End(), "d20 16")[1].dead


def test_an_injury_renamed_or_removed_in_the_fight_is_written_back():
    fight = ScriptedFight(person(hurt=2))
    renamed = replace(fight[0].sheet.injuries[1], name="Broken thumb")
    fight.correct(0, sheet=replace(fight[0].sheet, injuries=(renamed,)))
    assert SHEET.of(written(fight, 0)[0]).injuries == (renamed,)


def test_an_injury_healed_on_the_sheet_meanwhile_stays_healed():
    fight = ScriptedFight(person("Revolver"), person(hurt=1)).shoot("d20 20; d20 1")
    healed = SHEET.put(fight[1].joined_as, replace(fight[1].sheet, injuries=()))
    assert SHEET.of(written(fight, 1, healed)[0]).injuries == fight[1].sheet.injuries[1:]


def test_the_last_grenade_leaves_the_sheet():
    fight = ScriptedFight(person("Frag grenade"), person())
    fight.do(Throw(0, fight.arm(0), ((1, "tertiary"),)), "d20 1")
    assert written(fight, 0)[0].inventory == ()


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
    fight = ScriptedFight(agent, person()).shoot("d20 1", shots=4)
    if reloads:
        fight.do(Reload(0, fight.arm(0)))
    record, _ = written(fight, 0, with_spare(agent, 50))
    assert AMMUNITION.of(record.inventory[0]) == expected
