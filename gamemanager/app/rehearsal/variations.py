"""Lists the rosters that a balancer may try, for each thing that the GM lets it vary."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.core.combat.commands import MOST_COMBATANTS
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened

MOST_FOES, LATEST_ARRIVAL, MOST_VARIATIONS = 40, 8, 6


class Foes(NamedTuple):
    """Describes all the copies of one record that one side has, or would have."""

    record: str
    side: str
    name: str
    number: int
    arrives: int = 0  # the round, or 0 to leave it as it is

    @property
    def key(self) -> tuple[str, str]:
        return self.record, self.side

    def __str__(self) -> str:
        name = shortened(self.name, 40)
        when = f" from round {self.arrives}" if self.arrives > 1 else ""
        return f"{self.number} × {name}{when}" if self.number else f"no {name}"


RosterChange = tuple[Foes, ...]  # the foes that would differ; all others stay as they are
ChangedRehearsal = Callable[[RosterChange], Rehearsal]


class Variation(NamedTuple):
    rosters: Sequence[RosterChange]  # from the safest to the riskiest
    start: int  # the place of the one to try first
    may_be_reversed: bool = False  # which end is the safer has to be found out


def foes_of(rehearsal: Rehearsal) -> list[Foes]:
    """Returns the foes whose number could vary, which leaves out any agent."""
    party = rehearsal.party
    cast = [f for f in rehearsal.cast if f.side != party and f.record.kind != "agent"]
    numbers = Counter((f.record.id, f.side, f.record.title) for f in cast)
    merged: dict[tuple[str, str], Foes] = {}
    for (record, side, name), number in numbers.items():
        first = merged.get((record, side), Foes(record, side, name, 0))
        merged[first.key] = first._replace(number=first.number + number)
    return list(merged.values())


def with_foes_recounted(rehearsal: Rehearsal, change: RosterChange) -> Rehearsal:
    """Changes the number of foes in a fight as it stands, by having some join or leave."""
    for foes in change:
        model = next(f for f in rehearsal.cast if (f.record.id, f.side) == foes.key)
        rehearsal = rehearsal.with_number(model.id, foes.number)
    return rehearsal


def roster_in_words(present: Sequence[Foes], change: RosterChange) -> str:
    """Names all the foes that there would be after a change."""
    after = {each.key: each for each in (*present, *change)}
    return listed(str(each) for each in after.values() if each.number)


def is_as_it_stands(rehearsal: Rehearsal, change: RosterChange) -> bool:
    def is_unchanged(foes: Foes) -> bool:
        rounds = [f.arrives or 1 for f in rehearsal.cast if (f.record.id, f.side) == foes.key]
        return len(rounds) == foes.number and (not foes.arrives or set(rounds) == {foes.arrives})

    return all(map(is_unchanged, change))


def fewest(rehearsal: Rehearsal, foes: Foes) -> int:
    """Returns 1 for a foe whom a goal names or who is alone on its side, and otherwise 0."""
    is_alone = all(f.record.id == foes.record for f in rehearsal.cast if f.side == foes.side)
    return int(is_alone or _is_named_by_a_goal(rehearsal, foes))


def _is_named_by_a_goal(rehearsal: Rehearsal, foes: Foes) -> bool:
    goals = rehearsal.state.goals
    return bool(goals and any(goal.record == foes.record for goal in goals.plan.goals))


def _most(rehearsal: Rehearsal, replaced: int) -> int:
    room = MOST_COMBATANTS - len(rehearsal.state.fighters) + replaced
    return max(replaced, min(MOST_FOES, room))


def by_number(rehearsal: Rehearsal, chosen: Sequence[Foes]) -> list[Variation]:
    """Varies the chosen foes all together, then each beside the others, then each without them."""
    found = [_together(rehearsal, chosen)] if len(chosen) > 1 else []
    for foes in chosen:
        least = fewest(rehearsal, foes)
        numbers = range(least, _most(rehearsal, foes.number) + 1)
        found.append(Variation([(foes._replace(number=n),) for n in numbers], foes.number - least))
    found += by_swapping(rehearsal, chosen, chosen) if len(chosen) > 1 else []
    return found[:MOST_VARIATIONS]


def _together(rehearsal: Rehearsal, chosen: Sequence[Foes]) -> Variation:
    numbers = [int(_is_named_by_a_goal(rehearsal, foes)) for foes in chosen]
    now, rosters, start = sum(foes.number for foes in chosen), list[RosterChange](), 0
    while sum(numbers) <= _most(rehearsal, now):
        if sum(numbers):
            start = len(rosters) if sum(numbers) <= now else start
            pairs = zip(chosen, numbers, strict=True)
            rosters.append(tuple(foes._replace(number=number) for foes, number in pairs))
        furthest_behind = min(
            range(len(chosen)), key=lambda n: (numbers[n] + 0.5) / chosen[n].number
        )
        numbers[furthest_behind] += 1
    return Variation(rosters, start)


def by_arrival(chosen: Sequence[Foes]) -> list[Variation]:
    """Varies the round in which each chosen foe arrives, and in which they all do."""
    groups = [*([foes] for foes in chosen), *([chosen] if len(chosen) > 1 else [])]
    rounds = range(LATEST_ARRIVAL, 0, -1)
    return [
        Variation(
            [tuple(foes._replace(arrives=n) for foes in group) for n in rounds],
            LATEST_ARRIVAL // 2,
            may_be_reversed=True,  # under a deadline, it is the late foes who are the danger
        )
        for group in groups[:MOST_VARIATIONS]
    ]


def by_swapping(
    rehearsal: Rehearsal, chosen: Sequence[Foes], newcomers: Sequence[Foes]
) -> list[Variation]:
    """Tries each newcomer in place of the chosen foes. Anybody whom a goal names stays."""
    if not newcomers:
        raise Problem("No monster or NPC with figures under these rules has that tag.")
    going = [foes._replace(number=0) for foes in chosen if not _is_named_by_a_goal(rehearsal, foes)]
    found = []
    for new in newcomers[:MOST_VARIATIONS]:
        gone = [foes for foes in going if foes.key != new.key]
        numbers = range(1, _most(rehearsal, 1) + 1)
        rosters = [(*gone, new._replace(number=n)) for n in numbers]
        found.append(Variation(rosters, min(1, len(rosters) - 1)))
    return found
