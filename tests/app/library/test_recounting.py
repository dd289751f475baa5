"""Setting how many of one record a side has."""

import pytest

from gamemanager.app.library import roster
from gamemanager.core.records.record_types import Encounter, RosterEntry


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
