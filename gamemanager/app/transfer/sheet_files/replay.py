"""Makes a player's edits again on another version of the character."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.transfer import field_import
from gamemanager.app.transfer.merging import merge_base
from gamemanager.app.transfer.merging.characters import Clash, Merge
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.formats.sheet_file import SheetEdit


class Replayed(NamedTuple):
    character: Character  # as a player sees it, with the player's side of every clash
    clashes: list[Clash]


def edit_id(*parts: object) -> str:
    """Returns an id that is always the same for the same parts."""
    return blake2b(msgspec.json.encode(parts, order="deterministic"), digest_size=8).hexdigest()


def onto(rulebook: Rulebook, who: Character, edits: Iterable[SheetEdit]) -> Replayed:
    """Returns what players see of a character, after each of the edits in turn."""

    def fitted(version: Character) -> Character:
        shown = player_visible.for_a_player(replace(version, kind=who.kind))
        shown = replace(shown, trashed=who.trashed, origin=who.origin, tags=())
        return field_import.fitted(rulebook.own_fields, shown, from_a_player=True)

    now, clashes = fitted(who), list[Clash]()
    for edit in edits:
        before = edit.before and merge_base.of(rulebook, fitted(edit.before))
        base = before or merge_base.NOTHING_KNOWN
        merge = Merge(rulebook, now, fitted(edit.after), base, counts_alike_twice=True)
        clashes += merge.clashes
        now = merge.favouring("theirs")
    return Replayed(now, clashes)
