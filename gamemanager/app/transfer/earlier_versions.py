"""Finds what a character was like before, for a file that does not say what it began from."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import msgspec

from gamemanager.app.campaign import undo_history
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character

MOST_BYTES = 64 * 1024 * 1024


class EarlierVersions:
    """Reads the undo history once, and only if it is asked."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def of(self, record_id: str) -> Iterator[Character]:
        """Yields the latest first."""
        for body in self._bodies.get(record_id, ()):
            with suppress(Problem, msgspec.DecodeError, UnicodeDecodeError):
                version = msgspec.json.decode(body, type=Character)
                self._campaign.rulebook.facts(version)  # which reads its profiles
                yield version

    @cached_property
    def _bodies(self) -> dict[str, list[bytes]]:
        found: dict[str, list[bytes]] = {}
        size = 0
        for record_id, body in undo_history.replaced_records(self._campaign.file):
            if (size := size + len(body)) > MOST_BYTES:
                break
            found.setdefault(record_id, []).append(body)
        return found
