"""Seeded fights of random legal actions, stored in a real file."""

from random import Random

import pytest

from gamemanager.app.fight import live_fight as fights
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import End, Join, Leave, Next
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat.turns import ViolenceReorder
from gamemanager.rulesets.violence.commands.aid import ViolenceAid
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.commands.suppression import Expose, Suppress
from tests.rulesets.random_goals import assert_goals_sound, goal_candidates
from tests.rulesets.random_items import assert_items_conserved, item_candidates
from tests.rulesets.random_specials import assert_specials_sound, special_candidates, with_specials
from tests.rulesets.random_states import state_candidates
from tests.support import record

MONSTERS = ["Mi-Go", "Teeming Augur", "Entropy Survivor", "Black Hound", "The Dead"]


def candidates(fight, chance):
    fighters = fight.state.fighters
    actor, target = chance.choice(fighters), chance.choice(fighters).id
    arm = chance.choice(actor.arms).id if actor.arms else ""
    newcomer = record(fight.campaign, chance.choice([*MONSTERS, "Dock foreman", "Dana Okafor"]))
    return [
        *[Next(), Shoot(actor.id, target, arm, chance.randint(1, 4))] * 3,
        *[Suppress(actor.id, arm, (target,), chance.random() < 0.3), Expose(actor.id)] * 3,
        Melee(actor.id, target, assistants=(chance.randint(0, 2), 0)),
        Throw(actor.id, arm, ((target, chance.choice(["kill", "shrapnel", "tertiary"])),)),
        Reload(actor.id, arm),
        Check(actor.id),
        *(ViolenceAid(actor.id, target=each.id) for each in fighters if each.down),
        Shoot(actor.id, target, arm, as_before=True),
        ViolenceReorder(actor.id, chance.choice([-1, 1])),
        Leave((target,)),
        *item_candidates(fight.combat, fight.state, actor.id, chance),
        *special_candidates(fight.ruleset, fight.state, actor.id),
        *goal_candidates(fight.combat, fight.state, actor.id, chance),
        *state_candidates(fight.combat, fight.state, chance),
        Join(
            newcomer,
            "Latecomers",
            chance.choice(["1", "1" if newcomer.kind == "agent" else "1d3-1"]),
        ),
    ]


def assert_sound(state):
    assert len(set(state.order)) == len(state.order)
    assert len(set(state.acted)) == len(state.acted)
    if any(fighter.standing for fighter in state.fighters):
        assert state.fighters[state.turn].able
    for fighter in state.fighters:
        assert fighter.able or not fighter.fire
        assert len({injury.id for injury in fighter.sheet.injuries}) == fighter.injuries
        assert all(0 <= arm.ammunition.fired <= arm.gear.capacity for arm in fighter.arms)
        assert all(arm.count >= 0 for arm in fighter.arms)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_fight_stays_sound_and_undoes_exactly(example, reopen, seed):
    chance, encounter = Random(seed), record(example, "Cold Storage")
    example.commit("Arm", [with_specials(record(example, name), chance) for name in MONSTERS])
    for name in MONSTERS[:3]:
        encounter = roster.add(encounter, record(example, name))
    encounter = replace(encounter, surprised=roster.SIDES[: seed % 3])
    fight = fights.LiveFight(example, fights.start(example, encounter), chance)
    states = [fight.state]
    while len(states) < 40:
        command = chance.choice(candidates(fight, chance)) if len(states) > 1 else Next()
        if fight.objection(command):
            continue
        assert all(offer.title for offer in command.offers(fight.state))
        assert len(command.outlook(fight.state)) == 2
        fight.do(command)
        assert_sound(fight.state)
        assert_items_conserved(states[-1], fight.state, isinstance(command, Throw))
        assert_specials_sound(fight.state)
        assert_goals_sound(fight.combat, fight.state)
        assert len(fight.combat.standings(fight.state)) == len(fight.state.present)
        states.append(fight.state)
    fight.do(End())
    ended = fight.state
    assert all(f.dead or f.sheet.dying != bool(f.block) for f in ended.fighters if f.down)
    assert all(f.injuries for f in ended.fighters if f.sheet.dying)
    assert all(plain(line) for lines in fight.log(0, 40) for line in lines)

    fight = fights.LiveFight(reopen(example), ended.id, chance)
    for state in reversed(states):
        fight.undo()
        assert fight.state == state
    for state in [*states[1:], ended]:
        fight.redo()
        assert fight.state == state
