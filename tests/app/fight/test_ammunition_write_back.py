"""A fight writes back the rounds that it used, and not the number that it ended with."""

from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import End
from gamemanager.core.records.record_types import Encounter
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from gamemanager.rulesets.violence.model.state import CarriedGear
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, person
from tests.support import play, record

RELOAD = "reload"


def test_two_open_fights_that_fire_6_and_2_from_30_leave_22(campaign):
    agent, foe = person("Assault rifle", name="Ada"), person(name="Bo")
    encounter = roster.add(roster.add(Encounter(name="Pier", ruleset="violence"), agent), foe)
    campaign.commit("Prepare", [agent, foe, encounter])
    fights = [LiveFight(campaign, start(campaign, encounter), Random(1)) for _ in range(2)]
    for fight, shots in zip(fights, (6, 2), strict=True):
        play(fight, Shoot(0, 1, agent.inventory[0].id, shots), "d20 1")
        play(fight, End())
    for fight in fights:
        aftermath.write_back(fight)
    assert CarriedGear.of(record(campaign, "Ada").inventory[0]).loaded == 22


def holding(agent, fired, spare):
    return replace(agent, inventory=(AMMUNITION.put(agent.inventory[0], Ammunition(fired, spare)),))


def after(agent, *fights, live=None):
    """The rounds loaded and spare, once fights that all began together are written in turn."""
    live = live or agent
    for actions in fights:
        scripted = ScriptedFight(agent, person())
        for action in actions:
            scripted.do(Reload(0, scripted.arm(0))) if action == RELOAD else scripted.shoot(
                "d20 1", shots=action
            )
        live, _ = COMBAT.write_back(scripted.state, scripted[0], live)
    gun = CarriedGear.of(live.inventory[0])
    return gun.loaded, gun.ammunition.spare


@pytest.mark.parametrize(
    ("loaded", "spare", "one", "other", "left"),
    [
        (30, 60, [6, RELOAD], [2], (28, 54)),
        (30, 60, [20], [20], (0, 50)),  # the ten too many came from the spare rounds
        (30, 4, [20], [20], (0, 0)),
        (30, None, [20], [20], (0, None)),
        (10, 60, [RELOAD], [RELOAD], (30, 40)),  # what does not fit stays spare
        (10, None, [RELOAD], [RELOAD], (30, None)),
        (10, 20, [RELOAD], [RELOAD], (30, 0)),
        (10, 5, [RELOAD], [RELOAD], (15, 0)),  # the same five rounds cannot be loaded twice
        (10, 60, [RELOAD, 3], [4], (23, 40)),
    ],
)
def test_no_round_is_made_or_lost_in_either_order(loaded, spare, one, other, left):
    agent = holding(person("Assault rifle"), 30 - loaded, spare)
    assert after(agent, one, other) == after(agent, other, one) == left


def test_a_reload_on_the_sheet_meanwhile_is_kept():
    agent = holding(person("Assault rifle"), 20, 60)
    assert after(agent, [4], live=holding(agent, 0, 40)) == (26, 40)


def test_spare_rounds_that_are_no_longer_counted_stay_uncounted():
    agent = holding(person("Assault rifle"), 20, 60)
    assert after(agent, [RELOAD], live=holding(agent, 20, None)) == (30, None)


def test_arrows_from_two_fights_both_come_off_the_quiver():
    assert after(holding(person("Longbow"), 0, 12), [1, 1], [1]) == (1, 9)
