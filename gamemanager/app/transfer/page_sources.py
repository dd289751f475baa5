"""Remembers the file that each page was imported from, so that importing it again updates it."""

import msgspec

from gamemanager.app.campaign.campaign import Campaign

KEY = "page_sources"


class PageSource(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Holds only digests, so that a campaign tells nothing of the computer that it was on.

    It is stored as a list, so new fields go at the end.
    """

    file: str  # of its place on the disk
    path: str  # of the chosen folder's name and its path in there, for when the folder is moved
    text: str  # of the file's text
    page: str  # of the page's text, as it was stored
    has_crlf: bool = False


def known(campaign: Campaign) -> dict[str, PageSource]:
    """Returns the sources by id, of the pages that the campaign or its trash still has."""
    stored = campaign.setting(KEY, dict[str, PageSource]) or {}
    index = campaign.index.load()
    return {key: source for key, source in stored.items() if key in index}
