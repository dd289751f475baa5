"""Which version of a record came from where, so that an import can tell an edit from a conflict."""

from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from gamemanager.app import library
from gamemanager.app.campaign import Campaign
from gamemanager.core.records import Character, Record
from gamemanager.exchange.parcel import Lineage

KEY = "lineage"
REMEMBERED = 20
SECRETS = ("secret", "notes")
UNKNOWN = Lineage()


def known(campaign: Campaign) -> dict[str, Lineage]:
    """For each record that has been imported. Its last version is the one that came in."""
    return campaign.setting(KEY, dict[str, Lineage]) or {}


def secrets_of(record: Record) -> tuple[str, ...]:
    """The fields that are the Handler's alone."""
    if not isinstance(record, Character):
        return ()
    return SECRETS if record.kind == "npc" else SECRETS[:1]


def for_a_player(record: Record) -> Record:
    return replace(record, **dict.fromkeys(secrets_of(record), ""))


def fingerprint(record: Record) -> str:
    """Of what a player can see, so that it is the same in their hands."""
    body = msgspec.json.encode(for_a_player(record), order="deterministic")
    return blake2b(body, digest_size=8).hexdigest()


def onward(
    record: Record,
    *earlier: Lineage,
    withheld: tuple[str, ...],
    parts: dict[str, str],
    edited: float,
) -> Lineage:
    own = fingerprint(record)
    versions = dict.fromkeys(v for each in earlier for v in each.versions if v != own)
    return Lineage((*versions, own)[-REMEMBERED:], withheld, edited, parts)


def with_secrets_kept(mine: Record, theirs: Record, came: Lineage) -> Record:
    """No import blanks a secret, and nothing that a player writes in its place replaces it."""
    kept = {
        name: getattr(mine, name)
        for name in secrets_of(theirs)
        if getattr(mine, name, "")
        and (name in came.withheld or (name == "secret" and not getattr(theirs, name)))
    }
    return replace(theirs, **kept)


def _is_old(theirs: Record, had: Lineage, came: Lineage) -> bool:
    """It has been here before, or its sender has since sent a later one."""
    knows_the_last = bool(had.versions) and had.versions[-1] in came.versions
    return fingerprint(theirs) in had.versions or (came.edited < had.edited and not knows_the_last)


def common_parts(theirs: Record, had: Lineage, came: Lineage) -> dict[str, str]:
    """Of the latest version that both sides have seen; empty if none is known, or theirs is old."""
    if _is_old(theirs, had, came):
        return {}
    return had.parts if had.versions and had.versions[-1] not in came.versions else came.parts


def conflict(campaign: Campaign, mine: Record, theirs: Record, had: Lineage, came: Lineage) -> str:
    """Why taking theirs would lose something of mine; empty if it would not."""
    own = fingerprint(mine)
    if mine.trashed and not theirs.trashed:
        return "Yours is in the trash."
    if any(getattr(mine, n, "") not in ("", getattr(theirs, n)) for n in secrets_of(theirs)):
        return "The Handler’s own text differs."
    if own in came.versions or (mine.origin and not library.is_edited(campaign, mine)):
        return ""
    if _is_old(theirs, had, came):
        return "The file has an earlier version of yours."
    if had.versions[-1:] == (own,):
        return ""
    return "Yours has been changed since the file’s copy was made."
