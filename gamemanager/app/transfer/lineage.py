"""Tracks the versions of each record, so that an import can tell an edit from a conflict."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import record_edits
from gamemanager.app.transfer.merging import merge_base
from gamemanager.core.records import gm_only_parts, player_visible
from gamemanager.core.records.kinds import PLAYER_KINDS
from gamemanager.core.records.record_types import Character, Page, Record
from gamemanager.core.value import replace, replace_named
from gamemanager.formats.json_export import Lineage

KEY = "lineage"
REMEMBERED = 20
SECRETS = ("secret", "notes")
UNKNOWN = Lineage()


def known(campaign: Campaign) -> dict[str, Lineage]:
    """Returns the lineage of each imported record, which ends with the version that came in."""
    return campaign.setting(KEY, dict[str, Lineage]) or {}


def secrets_of(record: Record) -> tuple[str, ...]:
    """Returns the names of the text fields that are the GM's alone, which no fingerprint covers."""
    if not isinstance(record, Character):
        return ()
    return SECRETS if record.kind == "npc" else SECRETS[:1]


def gm_fingerprint(record: Record) -> str:
    """Returns a digest of all of a record but its secrets. Format 1 had only this digest."""
    blanked = replace_named(record, dict.fromkeys(secrets_of(record), ""))
    body = msgspec.json.encode(blanked, order="deterministic")
    return blake2b(body, digest_size=8).hexdigest()


def fingerprint(record: Record) -> str:
    """Returns a digest of what a player can see of a record, which their copy shares."""
    is_shown = record.kind in PLAYER_KINDS
    return gm_fingerprint(player_visible.for_a_player(record) if is_shown else record)


def _ending_in(own: str, chains: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    versions = dict.fromkeys(version for chain in chains for version in chain if version != own)
    return (*versions, own)[-REMEMBERED:]


def extended(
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


def for_a_gm(record: Record, in_campaign: Lineage, edited: float, whole_campaign: bool) -> Lineage:
    """Returns the lineage to send to a GM.

    In a whole campaign, a secret that its GM has written no longer counts as withheld.
    """
    written = [name for name in secrets_of(record) if whole_campaign and getattr(record, name)]
    withheld = tuple(name for name in in_campaign.withheld if name not in written)
    return extended(record, in_campaign, withheld=withheld, parts=in_campaign.parts, edited=edited)


def for_a_player(shown: Record, in_campaign: Lineage, edited: float) -> Lineage:
    """Returns the lineage to send to a player.

    Nothing in it depends on a GM-only part, so it cannot be used to check a guess at a secret.
    """
    if isinstance(shown, Page):
        # A copy's own earlier versions are passed on, but never those of the GM's page.
        earlier = in_campaign.versions if in_campaign.withheld else ()
        return Lineage(_ending_in(fingerprint(shown), [earlier]), ("notes",), edited)
    return Lineage(
        versions=_ending_in(fingerprint(shown), [in_campaign.versions]),
        withheld=player_visible.withheld_fields(shown),
        edited=edited,
        parts=merge_base.for_a_player(in_campaign.parts),
    )


def with_secrets_kept(mine: Record, theirs: Record, in_file: Lineage) -> Record:
    """Returns the file's version with all that was withheld from it, and no secret blanked."""
    if type(mine) is not type(theirs) or theirs.kind not in PLAYER_KINDS:
        return theirs
    if in_file.withheld:
        theirs = gm_only_parts.restored(mine, theirs, in_file.withheld)
    if isinstance(mine, Character) and isinstance(theirs, Character):
        return replace(theirs, secret=theirs.secret or mine.secret)
    return theirs


class VersionComparison(NamedTuple):
    """Compares what the campaign knows of a record's past with what a file says of it."""

    in_campaign: Lineage
    in_file: Lineage

    def _chain(self, lineage: Lineage) -> tuple[str, ...]:
        """Returns the fingerprints to compare. Between two GMs, they cover GM-only parts too."""
        return (
            lineage.versions if self.in_file.withheld else lineage.gm_versions or lineage.versions
        )

    def _is_among(self, record: Record, versions: tuple[str, ...]) -> bool:
        if gm_fingerprint(record) in versions:
            return True
        return bool(self.in_file.withheld) and fingerprint(record) in versions

    def is_ancestor(self, record: Record) -> bool:
        """Says whether the file's version descends from that one."""
        return self._is_among(record, self._chain(self.in_file))

    @property
    def _knows_the_last(self) -> bool:
        return any(last in self._chain(self.in_file) for last in self._chain(self.in_campaign)[-1:])

    def is_old(self, theirs: Record) -> bool:
        """Says whether that version has been here before, or a later one has come since."""
        if self.in_file.withheld and self.in_file.edited > self.in_campaign.edited:
            return False  # a sheet can come to be as it was before, as when a wound has healed
        overtaken = self.in_file.edited < self.in_campaign.edited and not self._knows_the_last
        return overtaken or self._is_among(theirs, self._chain(self.in_campaign))

    @property
    def common_parts(self) -> dict[str, str]:
        """Returns the digests of the latest version that both sides have seen, if any."""
        return (
            self.in_campaign.parts
            if self.in_campaign.versions and not self._knows_the_last
            else self.in_file.parts
        )

    @property
    def have_crossed(self) -> bool:
        """Says whether each side has imported a version that the other had not seen on sending."""
        ours, their_last = self.in_campaign.versions, self.in_file.versions[-2:-1]
        return bool(ours) and not self._knows_the_last and not {*their_last} <= {*ours}

    def conflict(self, campaign: Campaign, mine: Record, theirs: Record) -> str:
        """Returns why taking theirs would lose something of mine, or "" if it would not."""
        if mine.trashed and not theirs.trashed:
            return "Yours is in the trash."
        if any(getattr(mine, n, "") not in ("", getattr(theirs, n)) for n in secrets_of(theirs)):
            return "The GM’s own text differs."
        if self.is_ancestor(mine) or (mine.origin and not record_edits.is_edited(campaign, mine)):
            return ""
        if self.is_old(theirs):
            return "The file has an earlier version of yours."
        if self._is_among(mine, self._chain(self.in_campaign)[-1:]):
            return ""
        return "Yours has been changed since the file’s copy was made."
