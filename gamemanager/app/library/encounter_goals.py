"""Edits and describes the goals of a prepared encounter, and carries them into its fight."""

from typing import NamedTuple

from msgspec import UNSET

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import roster
from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.goals.commands import SetGoals
from gamemanager.core.combat.goals.subjects import takes_part
from gamemanager.core.combat.state import Command, FightState
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import MOST_GOALS, Goal, GoalKind, GoalSet
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.text import counted
from gamemanager.core.value import replace

USUAL_NUMBERS: dict[GoalKind, int] = {"hold": 5, "deadline": 5}


class Candidate(NamedTuple):
    """Describes somebody, or several copies of somebody, whom a goal could be about."""

    record: str
    name: str
    side: str
    copies: int = 1


def _merged(candidates: list[Candidate]) -> list[Candidate]:
    merged: dict[tuple[str, str], Candidate] = {}
    for each in candidates:
        earlier = merged.get(each[:2])
        merged[each[:2]] = (
            earlier._replace(copies=earlier.copies + each.copies) if earlier else each
        )
    return list(merged.values())


def candidates(campaign: Campaign, encounter: Encounter) -> list[Candidate]:
    people = ((e, roster.character_of(campaign, e)) for e in encounter.roster if e.count)
    return _merged([Candidate(e.record, who.title, e.side, e.count) for e, who in people if who])


def candidates_in(state: FightState) -> list[Candidate]:
    """Lists each kind of combatant in a running fight, and then each one of a crowd."""
    cast = [*filter(takes_part, state.fighters)]
    kinds = _merged([Candidate(f.record.id, f.record.title, f.side) for f in cast])
    crowds = {each[:2] for each in kinds if each.copies > 1}
    singles = (f for f in cast if (f.record.id, f.record.title) in crowds)
    return kinds + [
        Candidate(f.record.id, f.name, f.side) for f in singles if f.name != f.record.title
    ]


def named_by(goal: Goal, cast: list[Candidate]) -> Candidate | None:
    """Returns whom a goal is about, even if their record has been renamed since."""
    copies = [each for each in cast if each.record == goal.record]
    return next((each for each in copies if each.name == goal.name), copies[0] if copies else None)


def plan_of(encounter: Encounter) -> GoalSet:
    """Returns the encounter's goals. Until it has any, they would be the party's."""
    return encounter.goals or GoalSet(side=usual_side([each.side for each in encounter.roster]))


def usual_side(sides: list[str]) -> str:
    return sides[0] if sides and roster.SIDES[0] not in sides else roster.SIDES[0]


def with_plan(encounter: Encounter, plan: GoalSet) -> Encounter:
    return replace(encounter, goals=plan if plan.goals else UNSET)


def with_goal(plan: GoalSet, kind: GoalKind, cast: list[Candidate]) -> GoalSet:
    """Adds a goal. One that needs a name starts with the likeliest."""
    if len(plan.goals) >= MOST_GOALS:
        raise Problem(f"An encounter has at most {MOST_GOALS} goals.")
    goal = Goal(kind=kind, number=USUAL_NUMBERS.get(kind, 3))
    if kind in ("capture", "protect"):
        taken = {(each.record, each.name) for each in plan.goals if each.kind == kind}
        likely = [each for each in cast if (each.side == plan.side) == (kind == "protect")] or cast
        if not likely:
            raise Problem("Add the combatants first, so that the goal can name one of them.")
        who = min(reversed(likely), key=lambda each: (each[:2] in taken, each.copies))
        goal = replace(goal, record=who.record, name=who.name)
    return replace(plan, goals=(*plan.goals, goal))


def with_surprise(encounter: Encounter, side: str, surprised: bool) -> Encounter:
    sides = [each for each in encounter.surprised or () if each != side]
    return replace(encounter, surprised=(*sides, *([side] if surprised else [])) or UNSET)


def with_side_renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """Makes the goals and surprise follow a side to its new name."""
    if encounter.goals and encounter.goals.side == old:
        encounter = replace(encounter, goals=replace(encounter.goals, side=new))
    if old in (encounter.surprised or ()):
        encounter = with_surprise(with_surprise(encounter, old, False), new, True)
    return encounter


def sentences(campaign: Campaign, encounter: Encounter) -> list[str]:
    """Words each goal with the names that the library has now, and then any surprise."""
    words = []
    cast = candidates(campaign, encounter) if encounter.goals else []
    for goal in plan_of(encounter).goals:
        who = named_by(goal, cast) or Candidate(goal.record, goal.name, "")
        count = f" ({counted(goal.number, 'success', 'successes')})" if goal.kind == "task" else ""
        words.append(wording.sentence(goal, who.name, who.copies) + count)
    sides = {entry.side for entry in encounter.roster}
    return words + [f"Surprised: {side}" for side in encounter.surprised or () if side in sides]


def opening_commands(encounter: Encounter, state: FightState) -> list[Command]:
    """Returns what sets the goals and surprise, once everybody has joined the fight."""
    surprised = tuple(f.id for f in state.present if f.side in (encounter.surprised or ()))
    commands: list[Command] = [Surprise(surprised)] if surprised else []
    return commands + ([SetGoals(encounter.goals)] if encounter.goals else [])
