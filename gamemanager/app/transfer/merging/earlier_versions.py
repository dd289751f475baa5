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
IMPORT = "Import "  # how the label of an import's undo step begins


class EarlierVersions:
    """Reads the undo history once, and only if it is asked."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def of(self, record_id: str) -> Iterator[Character]:
        """Yields the latest first."""
        return (version for version, _ in self._with_labels(record_id))

    def has_imported_since(self, ancestor: Character) -> bool:
        """Says whether an import has changed the character since it was last that version."""
        for version, label in self._with_labels(ancestor.id):
            if label.startswith(IMPORT):
                return True
            if version == ancestor:
                break
        return False

    def _with_labels(self, record_id: str) -> Iterator[tuple[Character, str]]:
        for body, label in self._bodies.get(record_id, ()):
            with suppress(Problem, msgspec.DecodeError, UnicodeDecodeError):
                version = msgspec.json.decode(body, type=Character)
                self._campaign.rulebook.facts(version)  # which reads its profiles
                yield version, label

    @cached_property
    def _bodies(self) -> dict[str, list[tuple[bytes, str]]]:
        found: dict[str, list[tuple[bytes, str]]] = {}
        size = 0
        for record_id, body, label in undo_history.replaced_records(self._campaign.file):
            if (size := size + len(body)) > MOST_BYTES:
                break
            found.setdefault(record_id, []).append((body, label))
        return found
