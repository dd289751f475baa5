"""Random commands about goals and ways out, and what must hold after any of them."""

from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.goals.commands import AddSuccesses, MarkGoal, SetGoals
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.combat.ways_out.carrying import BURDEN, Carry, Drag, PutDown
from gamemanager.core.combat.ways_out.commands import ComeBack, TakeWayOut
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.records.goals import Goal, GoalSet

KINDS = ["hold", "capture", "escape", "protect", "deadline"]


def some_goals(state, chance):
    goals = [Goal(id="task", kind="task", number=chance.randint(2, 6))]
    for kind in chance.sample(KINDS, chance.randint(0, 3)):
        who = chance.choice(state.fighters)
        number = chance.randint(1, 5)
        goals.append(Goal(id=kind, kind=kind, number=number, record=who.record.id, name=who.name))
    side = chance.choice(state.fighters).side
    return SetGoals(GoalSet(side=side, goals=tuple(goals), needs_all=chance.random() < 0.5))


def goal_candidates(combat, state, actor, chance):
    other = chance.choice(state.fighters)
    down = next((f for f in state.present if not combat.is_standing(state, f)), other)
    gone = next((f for f in state.fighters if f.way_out), other)
    commands = [
        some_goals(state, chance),
        TakeWayOut((other.id,), chance.choice(["fled", "surrendered", "captured"])),
        ComeBack((gone.id,)),
        Carry(actor, down.id),
        Drag(actor, down.id),
        PutDown(next(iter(state.carried), actor)),
    ]
    if state.goals:
        goals = state.goals.plan.goals
        commands += [
            combat.goals.work(state, actor, goals[0]),
            MarkGoal(chance.choice(goals).id, chance.choice(["open", "met", "failed"])),
            AddSuccesses("task", chance.choice([-1, 1])),
        ]
    return commands


def assert_goals_sound(combat, state):
    listed = [row.id for row in full_order(combat, state)]
    assert sorted(listed) == [f.id for f in state.fighters if f.way_out or not f.left]
    assert len(set(state.carried.values())) == len(state.carried)
    for fighter in state.fighters:
        assert not (fighter.way_out and combat.is_standing(state, fighter))
        assert (BURDEN in fighter.conditions) == (fighter.id in state.carried)
    for bearer, load in state.carried.items():
        assert not combat.is_standing(state, state.fighters[load])
        assert combat.is_standing(state, state.fighters[bearer]) != state.fighters[load].left
    assert all(0 <= line.done <= line.needed for line in wording.goal_lines(combat, state))
    if state.goals and state.goals.status != "open":
        won = outcome_of(combat, state).winner == state.goals.plan.side
        assert won == (state.goals.status == "met")
