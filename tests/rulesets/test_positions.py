"""Cover and range last from turn to turn, and the odds follow them."""

import pytest

from gamemanager.core.combat.items.commands import Drop, PickUp
from gamemanager.core.combat.positions import SetPosition, range_between
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import Attack, AutoFire
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from tests.rulesets.nights import scripted_fight as nights
from tests.rulesets.violence.scripted_fight import ScriptedFight, person


def badges(ruleset, fight, who):
    rows = ruleset.combat.standings(fight.state)
    return [badge.text for row in rows if row.id == who for badge in row.badges]


def three():
    return ScriptedFight(person("Shotgun", name="A"), person(name="B"), person(name="C"))


def test_a_target_in_the_open_stays_so_until_the_chip_is_unticked():
    fight = three().shoot("d20 1; d6 1", adjust=AS_OFFERED.switch("hit", "still", True))
    again = Shoot(0, 1, fight.arm(0))
    assert badges(VIOLENCE, fight, 1) == ["In the open"]
    assert VIOLENCE.engine.odds(again, fight.state).lead.chance == pytest.approx(0.425)
    assert VIOLENCE.engine.odds(again.aimed_at(2), fight.state).lead.chance == pytest.approx(0.25)
    assert "a hit" in fight.do(again, "d20 10; d6 6; d20 1").log
    fight.shoot("d20 1", adjust=AS_OFFERED.switch("hit", "still", False))
    assert not fight[1].in_the_open


def test_a_shotgun_s_range_is_kept_for_each_pair():
    fight = three().shoot("d20 1", distance="close")
    again = Shoot(0, 2, fight.arm(0)).aimed_at(1)
    assert (again.range_in(fight.state), again.aimed_at(2).range_in(fight.state)) == (
        "close",
        "medium",
    )
    (bar,) = VIOLENCE.engine.odds(again, fight.state).bars
    down = next(each.chance for each in bar.slices if each.label == "Down")
    assert down == pytest.approx(0.25 * 0.8)  # d20 + 5 reaches 10
    assert fight.do(again, "d20 16; d20 5")[1].down


def test_melee_closes_the_range():
    fight = three().do(SetPosition((0,), None, ((1, "long"), (2, "long"))))
    fight.do(Melee(1, 0), "d12 1; d12 12")
    assert [range_between(fight.state, 0, other) for other in (1, 2)] == ["close", "long"]


@pytest.mark.parametrize(
    "command", [SetPosition((0,), "Hedge"), SetPosition((0,), None, ((1, "Extreme"),))]
)
def test_a_cover_or_range_that_the_rules_lack_is_refused(command):
    with pytest.raises(Problem, match="have no"):
        three().do(command)


def shooters():
    gun = nights.built("Carbine", "Accelerator")
    return nights.ScriptedFight(*(nights.person(gun) for _ in range(3)))


def dice(blow):
    return len(blow.pool.sides)


def test_a_range_in_1001_nights_holds_for_the_shot_back():
    fight = shooters()
    fight.do(Attack(0, 1, fight[0].weapon.id, "Long"), 0)
    back = Attack(1, 0, fight[1].weapon.id, as_before=True)
    assert (dice(back.blow(fight.state)), dice(back.aimed_at(2).blow(fight.state))) == (5, 6)
    assert NIGHTS.engine.odds(back, fight.state).lead.chance == pytest.approx(0.5981, abs=1e-4)
    assert len(fight.do(back, 0).asked[0].sides) == 5
    burst = AutoFire(0, fight[0].weapon.id, (1, 2), as_before=True)
    assert [each.distance for each in burst.blows(fight.state)] == ["Long", "Short"]


def test_the_gm_sets_cover_in_1001_nights_at_no_cost():
    fight = shooters().next()
    fight.do(SetPosition((1, 2), "Half covered"))
    assert "Cover −2" in badges(NIGHTS, fight, 1) and fight[1].actions == 3
    assert dice(Attack(0, 2, fight[0].weapon.id).blow(fight.state)) == 4
    assert not fight.do(SetPosition((1,), "No cover"))[1].cover


@pytest.mark.parametrize(
    ("weapon", "name"), [("Sword", "Prime artery severed"), ("Club", "Prime artery ruptured")]
)
def test_only_an_edge_severs_and_its_victim_is_immobile(weapon, name):
    fight = nights.ScriptedFight(nights.person(weapon), nights.person())
    fight.do(Attack(0, 1, fight[0].weapon.id), 3, ["Critical"], "d2 2; d6 3", "d6 1", "d6 1")
    assert [each.name for each in fight[1].sheet.hurts] == [name]
    assert "Immobile" in badges(NIGHTS, fight, 1)


def test_whoever_loses_their_only_weapon_is_disarmed_until_they_have_one():
    fight = three()
    assert not badges(VIOLENCE, fight, 1)  # who never had one
    fight.do(Drop(0, fight.arm(0)))
    assert badges(VIOLENCE, fight, 0) == ["Disarmed"]
    fight.do(PickUp(0, 0, fight.state.ground[0].copy.id))
    assert not badges(VIOLENCE, fight, 0)


def test_a_disarm_in_1001_nights_shows():
    fight = nights.ScriptedFight(nights.person("Sword"), nights.person("Knife"))
    fight.do(Attack(0, 1, fight[0].weapon.id), 1, ["Disarm"])
    assert badges(NIGHTS, fight, 1) == ["Disarmed"] and not badges(NIGHTS, fight, 0)
