"""Says what a fight's goals ask of each combatant in a rehearsal, under any rule system."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from gamemanager.core.combat.goals.commands import open_tasks
from gamemanager.core.combat.goals.subjects import subjects
from gamemanager.core.combat.state import Combatant, Command, F, FightState, S
from gamemanager.core.combat.tactics import SimulatedFight
from gamemanager.core.combat.ways_out.carrying import Drag
from gamemanager.core.records.goals import Goal, GoalKind

# How many successes a combatant can expect from one try at a task.
Aptitude = Callable[[S, F, Goal], float]
TIME_TO_SPARE = 1.5  # against a deadline, enough work to expect this many times what is needed


def _open_goals(state: FightState, side: str, kind: GoalKind) -> list[Goal]:
    goals = state.goals
    if not goals or goals.plan.side != side or goals.status != "open":
        return []
    return [g for g in goals.plan.goals if g.kind == kind and goals.of(g).status == "open"]


def _named(state: FightState, side: str, kind: GoalKind) -> set[int]:
    return {each.id for goal in _open_goals(state, side, kind) for each in subjects(state, goal)}


def wanted_alive(state: FightState, side: str) -> set[int]:
    """Returns whom a side has still to take alive."""
    return _named(state, side, "capture") if state.goals else set()


def is_guarded(fight: SimulatedFight[S, F], me: F) -> bool:
    """Says whether a combatant must be kept standing, and has somebody to fight in their place."""
    guarded = _named(fight.state, me.side, "protect")
    return me.id in guarded and any(each.id not in guarded for each in fight.friends(me))


def is_holding_out(state: FightState, me: Combatant) -> bool:
    """Says whether time is all that a combatant's side still needs."""
    goals = state.goals
    if not (goals and _open_goals(state, me.side, "hold")):
        return False
    return not (goals.plan.needs_all and _open_goals(state, me.side, "capture"))


def is_hurrying(state: FightState, me: Combatant) -> bool:
    return bool(_open_goals(state, me.side, "deadline"))


def first_targets(fight: SimulatedFight[S, F], me: F, foes: list[F]) -> list[F]:
    """Narrows the foes to those whom the goals put first, if there are any.

    The side with the goals goes for whoever last attacked somebody that it guards, and then for
    whoever it wants alive. Careful foes go for the one who is guarded, and then for any at work.
    """
    state, goals = fight.state, fight.state.goals
    if not goals:
        return foes
    side = goals.plan.side
    guarded = _named(state, side, "protect")
    if me.side == side:
        threats = {who for who, aims in fight.last_aims.items() if not guarded.isdisjoint(aims)}
        ranks = threats, wanted_alive(state, side)
    elif fight.is_careful(me):
        ranks = guarded, {who for who, round in goals.worked.items() if round >= state.round - 1}
    else:
        return foes
    return next(filter(None, ([f for f in foes if f.id in rank] for rank in ranks)), foes)


def _leaving(state: FightState, side: str) -> set[int]:
    """Returns who is to get away, once nothing else that the side needs is left to do."""
    others: tuple[GoalKind, ...] = ("hold", "task", "capture")
    is_needed = state.goals and state.goals.plan.needs_all
    if is_needed and any(_open_goals(state, side, kind) for kind in others):
        return set()
    return _named(state, side, "escape")


def _lying(fight: SimulatedFight[S, F], ids: set[int]) -> list[F]:
    """Returns those of them who are down, alive and still there to be moved."""
    state, rules = fight.state, fight.combat.goals
    return [
        each
        for each in fight.combat.fighters(state)
        if each.id in ids
        and not (each.left or rules.is_dead(each) or rules.has_got_away(each))
        and not (fight.combat.is_standing(state, each) or each.id in state.carried.values())
    ]


def should_flee(fight: SimulatedFight[S, F], me: F) -> bool:
    """Says whether a combatant is to get away now, leaving behind nobody who has to come too."""
    leaving = _leaving(fight.state, me.side)
    return me.id in leaving and not _lying(fight, leaving)


def errands(fight: SimulatedFight[S, F], me: F, aptitude: Aptitude[S, F]) -> Iterator[Command]:
    """Yields what the goals would have a combatant do in place of fighting, best first."""
    state = fight.state
    if not state.goals or state.goals.plan.side != me.side or state.goals.status != "open":
        return
    to_move = wanted_alive(state, me.side) | _leaving(state, me.side)
    for fallen in fight.shuffled(_lying(fight, to_move)):
        yield Drag(me.id, fallen.id)
    for task in open_tasks(state, me.id):
        if _is_needed_for(fight, me, task, aptitude):
            yield fight.combat.goals.work(state, me.id, task)


def _is_needed_for(
    fight: SimulatedFight[S, F], me: F, task: Goal, aptitude: Aptitude[S, F]
) -> bool:
    """The best at a task works on it, with as many of the next best as a deadline calls for."""
    state, goals = fight.state, fight.state.goals
    assert goals
    played, allowed = fight.combat.goals.rounds_played(state), subjects(state, task)
    mine = aptitude(state, me, task)
    if mine <= 0 or goals.worked.get(me.id) == played + 1:
        return False
    if not fight.foes(me):
        return True
    ids = {each.id for each in allowed}
    others = {f.id: aptitude(state, f, task) for f in fight.friends(me) if f.id in ids}
    hands = 1
    if deadlines := [goal.number for goal in _open_goals(state, me.side, "deadline")]:
        needed = task.number - goals.of(task).successes
        each_round = TIME_TO_SPARE * needed / max(1, min(deadlines) - played)
        rates = accumulate(sorted([mine, *others.values()], reverse=True))
        hands += sum(rate < each_round for rate in rates)
    # Of those who are equally good, whoever comes to act first does the work.
    ahead = (rate > mine or goals.worked.get(who) == played + 1 for who, rate in others.items())
    return sum(ahead) < hands
