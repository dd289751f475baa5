"""The times that encounters have been run, and which of those fights are still open."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.storage.fight_store import FightRow as FightRow


def closed_as(campaign: Campaign, fight_id: str) -> str:
    """Empty while the fight is open. It is a library setting, so library undo reopens it."""
    return campaign.setting(f"fights/{fight_id}", str) or ""


def every(campaign: Campaign) -> list[FightRow]:
    """Every fight, the newest first."""
    with campaign.file.reading():
        return campaign.file.fights.all()


def unfinished(campaign: Campaign) -> list[FightRow]:
    return [row for row in every(campaign) if not closed_as(campaign, row.id)]
