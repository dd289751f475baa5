"""Remembers what has been printed, so that only what has changed need be printed again."""

from collections.abc import Sequence
from hashlib import blake2b

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.sheet_content import Printout, SheetContent

PRINTED = "printed"


def digest(made: Printout) -> str:
    """Returns a digest of what is printed. A new date alone does not change a sheet's."""
    made = made._replace(date="") if isinstance(made, SheetContent) else made
    return blake2b(msgspec.json.encode(made), digest_size=8).hexdigest()


def printed(campaign: Campaign) -> dict[str, str]:
    """Returns the digest of each card, as it was when it was last printed."""
    return campaign.setting(PRINTED, dict[str, str]) or {}


def mark_printed(campaign: Campaign, cards: Sequence[tuple[str, Printout]]) -> None:
    known = printed(campaign) | {key: digest(made) for key, made in cards}
    campaign.set_without_undo(PRINTED, known)
