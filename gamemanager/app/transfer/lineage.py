"""Which version of a record came from where, so that an import can tell an edit from a conflict."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import record_edits
from gamemanager.app.transfer import merge_base
from gamemanager.core.records import gm_only_parts, player_visible
from gamemanager.core.records.kinds import PLAYER_KINDS
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.value import replace, replace_named
from gamemanager.formats.json_export import Lineage

KEY = "lineage"
REMEMBERED = 20
SECRETS = ("secret", "notes")
UNKNOWN = Lineage()


def known(campaign: Campaign) -> dict[str, Lineage]:
    """For each record that has been imported. Its last version is the one that came in."""
    return campaign.setting(KEY, dict[str, Lineage]) or {}


def secrets_of(record: Record) -> tuple[str, ...]:
    """The texts that are wholly the Handler's, and that no fingerprint covers."""
    if not isinstance(record, Character):
        return ()
    return SECRETS if record.kind == "npc" else SECRETS[:1]


def gm_fingerprint(record: Record) -> str:
    """Covers all but the secrets. It is the only kind that format 1 had."""
    blanked = replace_named(record, dict.fromkeys(secrets_of(record), ""))
    body = msgspec.json.encode(blanked, order="deterministic")
    return blake2b(body, digest_size=8).hexdigest()


def fingerprint(record: Record) -> str:
    """Covers only what a player can see, so that it is the same in their hands."""
    is_shown = record.kind in PLAYER_KINDS
    return gm_fingerprint(player_visible.for_a_player(record) if is_shown else record)


def _ending_in(own: str, chains: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    versions = dict.fromkeys(version for chain in chains for version in chain if version != own)
    return (*versions, own)[-REMEMBERED:]


def onward(
    record: Record,
    *earlier: Lineage,
    withheld: tuple[str, ...],
    parts: dict[str, str],
    edited: float,
) -> Lineage:
    return Lineage(
        _ending_in(fingerprint(record), (each.versions for each in earlier)),
        withheld,
        edited,
        parts,
        _ending_in(gm_fingerprint(record), (e.gm_versions or e.versions for e in earlier)),
    )


def for_a_gm(record: Record, had: Lineage, edited: float, whole_campaign: bool) -> Lineage:
    """A whole campaign is its GM's, and so is any secret that has been written in it."""
    written = [name for name in secrets_of(record) if whole_campaign and getattr(record, name)]
    withheld = tuple(name for name in had.withheld if name not in written)
    return onward(record, had, withheld=withheld, parts=had.parts, edited=edited)


def for_a_player(shown: Record, had: Lineage, edited: float) -> Lineage:
    """Holds nothing that depends on a GM-only part, so not even a guess can be checked by it."""
    return Lineage(
        versions=_ending_in(fingerprint(shown), [had.versions]),
        withheld=player_visible.withheld_fields(shown),
        edited=edited,
        parts=merge_base.for_a_player(had.parts),
    )


def with_secrets_kept(mine: Record, theirs: Record, came: Lineage) -> Record:
    """A player's file keeps all that was withheld from it, and no import blanks a secret."""
    if type(mine) is not type(theirs) or theirs.kind not in PLAYER_KINDS:
        return theirs
    if came.withheld:
        theirs = gm_only_parts.restored(mine, theirs, came.withheld)
    if isinstance(mine, Character) and isinstance(theirs, Character):
        return replace(theirs, secret=theirs.secret or mine.secret)
    return theirs


class VersionComparison(NamedTuple):
    """What the campaign knows of a record's past, beside what a file says of it."""

    had: Lineage
    came: Lineage

    def _chain(self, lineage: Lineage) -> tuple[str, ...]:
        """Two GMs' copies also differ by their tags, history and marked text."""
        return lineage.versions if self.came.withheld else lineage.gm_versions or lineage.versions

    def _is_among(self, record: Record, versions: tuple[str, ...]) -> bool:
        if gm_fingerprint(record) in versions:
            return True
        return bool(self.came.withheld) and fingerprint(record) in versions

    def is_ancestor(self, record: Record) -> bool:
        """Says whether the file's version descends from that one."""
        return self._is_among(record, self._chain(self.came))

    @property
    def _knows_the_last(self) -> bool:
        return any(last in self._chain(self.came) for last in self._chain(self.had)[-1:])

    def is_old(self, theirs: Record) -> bool:
        """It has been here before, or its sender has since sent a later one."""
        if self.came.withheld and self.came.edited > self.had.edited:
            return False  # a sheet can come to be as it was before, as when a wound has healed
        overtaken = self.came.edited < self.had.edited and not self._knows_the_last
        return overtaken or self._is_among(theirs, self._chain(self.had))

    @property
    def common_parts(self) -> dict[str, str]:
        """Of the latest version that both sides have seen; empty if none is known."""
        return self.had.parts if self.had.versions and not self._knows_the_last else self.came.parts

    def conflict(self, campaign: Campaign, mine: Record, theirs: Record) -> str:
        """Why taking theirs would lose something of mine; empty if it would not."""
        if mine.trashed and not theirs.trashed:
            return "Yours is in the trash."
        if any(getattr(mine, n, "") not in ("", getattr(theirs, n)) for n in secrets_of(theirs)):
            return "The Handler’s own text differs."
        if self.is_ancestor(mine) or (mine.origin and not record_edits.is_edited(campaign, mine)):
            return ""
        if self.is_old(theirs):
            return "The file has an earlier version of yours."
        if self._is_among(mine, self._chain(self.had)[-1:]):
            return ""
        return "Yours has been changed since the file’s copy was made."
