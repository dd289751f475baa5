"""Renames and deletes a tag throughout a campaign."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold
from gamemanager.core.value import replace


def rename(campaign: Campaign, tag: str, name: str) -> None:
    """Renames a tag as one undo step. Giving it another tag's name merges the two."""
    if not (name := " ".join(name.split())):
        raise Problem("A tag needs a name.")
    same = (fold(tag), fold(name))
    renamed = [
        replace(each, tags=tuple(dict.fromkeys(name if fold(t) in same else t for t in each.tags)))
        for each in campaign.readable(campaign.index.tagged(tag))
    ]
    campaign.commit(f"Rename the tag {tag}", renamed)


def remove(campaign: Campaign, tag: str) -> None:
    record_edits.tag(campaign, [row.id for row in campaign.index.tagged(tag)], tag, on=False)
