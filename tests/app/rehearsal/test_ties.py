"""A rehearsal gives nobody anything for their place in the roster."""

from collections import Counter
from dataclasses import replace
from random import Random

from msgspec.structs import replace as changed

from gamemanager.app.rehearsal import simulation as rehearsals
from gamemanager.core.combat.tactics import Orders, SimulatedFight
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.rehearsal.test_simulation import result, staged
from tests.rulesets.nights.scripted_fight import slow
from tests.rulesets.violence.scripted_fight import person


def simulated(rehearsal, **orders):
    every = dict.fromkeys(rehearsal.sides, Orders(**orders))
    ruleset = rehearsal.ruleset
    return SimulatedFight(ruleset.combat, ruleset.engine.tactics, rehearsal.state, every, Random(1))


def scripted(*turns, flee_at=0, **combat):
    """Returns the winner when each turn puts those of A (0, 1) and B (2, 3) Down."""
    rehearsal = staged(VIOLENCE, [person()] * 2, [person()] * 2)
    fight, script = simulated(rehearsal, flee_at=flee_at), [*turns]

    def take_turn(fight):
        felled = script.pop(0)
        fighters = (changed(f, down=f.down or f.id in felled) for f in fight.state.fighters)
        fight.state = changed(fight.state, fighters=tuple(fighters))

    played = replace(VIOLENCE.engine.tactics, take_turn=take_turn)
    fight.combat = replace(fight.combat, **combat)
    player = rehearsals.FightPlayer(rehearsal, fight)
    player._tactics = played
    outcome, _ = player._play_out()
    return outcome.winner


def test_focused_fire_chooses_by_chance_among_the_equally_weak():
    fight = simulated(staged(VIOLENCE, [person()], [person(hurt=1), person(), person(hurt=1)]))
    me = fight.state.fighters[0]
    picked = Counter(fight.pick(me, fight.foes(me), lambda f: -f.injuries).id for _ in range(400))
    assert set(picked) == {1, 3} and 160 < picked[1] < 240


def test_sides_that_flee_at_the_same_moment_leave_no_winner():
    assert scripted((0, 2), flee_at=50) is None


def test_nobody_flees_from_a_fight_that_they_have_just_won():
    assert scripted((0, 2, 3), flee_at=50) == "A"
    assert scripted((0, 1, 2), flee_at=50) == "B"


def test_nothing_is_judged_until_everyone_in_a_moment_has_acted():
    def first_half(state):
        return state.fighters[2].down and not state.fighters[0].down

    assert scripted((2, 3), (0, 1), mid_moment=first_half) is None


def test_a_side_that_is_wiped_out_has_not_won():
    frail = slow("Service pistol", attributes=(1, 1, 4, 4), skills={"Ranged": 5})
    tally = result(staged(NIGHTS, [frail], [frail], fights=200))
    assert all(tally.wins[side] + tally.wipe_outs[side] <= 200 for side in "AB")
