"""Backing up the open campaign, and bringing a backup back."""

from datetime import UTC, datetime
from pathlib import Path

from gamemanager import paths
from gamemanager.app.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records import CHARACTER_KINDS, ITEM_KINDS, KIND_NAMES
from gamemanager.core.text import counted, dotted
from gamemanager.storage import backups
from gamemanager.storage.backups import Backup

__all__ = ["Backup", "back_up", "every", "restore", "summary"]


def _root() -> Path:
    return paths.user_folder() / "backups"


def back_up(campaign: Campaign) -> None:
    try:
        backups.make(_root(), campaign.file.path, datetime.now(UTC))
    except Problem as problem:
        raise Problem(f"No backup was made. {problem}") from problem


def every() -> list[Backup]:
    """Those of all campaigns, since the one that needs restoring may not open."""
    return backups.found(_root(), "*/*.campaign")


def summary(backup: Backup) -> str:
    counts = backups.contents(backup)
    if counts is None:
        return "This backup cannot be read"
    return dotted(
        *(counted(counts.get(k, 0), KIND_NAMES[k]) for k in (*CHARACTER_KINDS, "encounter")),
        counted(sum(counts.get(kind, 0) for kind in ITEM_KINDS), "item"),
    )


def restore(backup: Backup, to: Path) -> None:
    """As a new campaign: nothing is overwritten, so a wrong choice loses nothing."""
    backups.copy(backup.path, to)
