"""Lists the fights that have been run, and says which of them are still open."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.storage.stores.fight_store import FightRow as FightRow


def closed_as(campaign: Campaign, fight_id: str) -> str:
    """Returns how a fight was closed, or nothing while it is open. Library undo reopens it."""
    return campaign.setting(f"fights/{fight_id}", str) or ""


def every(campaign: Campaign) -> list[FightRow]:
    """Returns every fight, the newest first."""
    with campaign.file.reading():
        return campaign.file.fights.all()


def unfinished(campaign: Campaign) -> list[FightRow]:
    return [row for row in every(campaign) if not closed_as(campaign, row.id)]
