"""How many they can take, and putting that many in the encounter."""

from collections import Counter

import pytest

from gamemanager.app.library import roster
from gamemanager.app.rehearsal.difficulty import ALWAYS_TRIED, THEN, FoeCountSearch
from gamemanager.app.rehearsal.simulation import RehearsalTally
from gamemanager.core.records.record_types import Encounter, RosterEntry

NUMBERS = (*ALWAYS_TRIED, *THEN)
LADDER = FoeCountSearch("Rat", "rat", "Opposition", "Agents", 3, NUMBERS, ())


def played(most_beaten):
    """The tallies of a job that stops when it is told that it has enough."""
    tallies = [RehearsalTally() for _ in NUMBERS]
    for rung, number in enumerate(NUMBERS):
        tallies[rung] = RehearsalTally(10, wins=Counter(Agents=9 if number <= most_beaten else 1))
        if LADDER.is_enough(rung, tallies[rung]):
            break
    return tallies


@pytest.mark.parametrize(
    ("most_beaten", "last_tried", "told"),
    [
        (0, 8, "even one is too many"),
        (3, 8, "can take up to 3,"),
        (13, 16, "can take at least 12 but not 16,"),
        (99, 40, "can take at least 40,"),
    ],
)
def test_it_climbs_until_they_lose(most_beaten, last_tried, told):
    tallies = played(most_beaten)
    assert max(n for n, tally in zip(NUMBERS, tallies, strict=True) if tally.fights) == last_tried
    assert told in LADDER.verdict(tallies)


@pytest.mark.parametrize(("number", "counts"), [(9, [2, 7, 5]), (3, [2, 1, 5]), (1, [1, 0, 5])])
def test_those_held_back_are_the_last_to_be_recounted(number, counts):
    entries = (
        RosterEntry(record="rat", side="Opposition", count=2, arrives=3),
        RosterEntry(record="rat", side="Opposition", count=3),
        RosterEntry(record="rat", side="Agents", count=5),
    )
    changed = roster.with_number(
        Encounter(name="Cellar", ruleset="violence", roster=entries), "rat", "Opposition", number
    )
    assert [entry.count for entry in changed.roster] == counts
