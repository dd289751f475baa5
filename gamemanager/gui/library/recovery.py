"""What is offered for a damaged campaign, and for one that closes with edits unsaved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gamemanager.app import backups
from gamemanager.app.backups import Backup
from gamemanager.core.errors import Problem
from gamemanager.gui.library.backups import describe
from gamemanager.gui.widgets.basics import Deed, hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import card, column, section
from gamemanager.gui.window import Window


def offer(
    window: Window, path: Path, problem: Problem, mend: Callable[[Backup | None], None]
) -> None:
    """`mend` is given the backup to put in its place, or None to rescue what can be read."""
    backup = backups.last_good(path)
    deeds: dict[str, Deed] = {"Restore the backup": partial(mend, backup)} if backup else {}
    deeds["Rescue what can be read"] = partial(mend, None)
    if backup:
        shown = describe(backup)
        words = column(paragraph(shown.title, "strong"), hint(shown.line), gap=2)
        found = section("The last good backup", card((words, 1), pad=(12, 8, 8, 8)))
    else:
        found = column(paragraph("There is no backup of it on this computer."))
    kept = "A rescue keeps later changes, and takes what it cannot read from the backup. " * bool(
        backup
    )
    kept += "The damaged file is kept in the same folder, with “damaged” in its name."
    content = column(paragraph(str(problem)), found, hint(kept), gap=12)
    panel = Panel(window, f"Mend “{path.stem}”", content, deeds, (600, 0), "Not now", modal=True)
    panel.leave.setFocus()  # it comes unasked, perhaps in the middle of typing


def may_close(window: Window) -> bool:
    """If not, the GM has been asked what to do with the edits that are only in memory."""
    campaign = window.context.campaign
    if campaign.file.given_up:
        return True
    with suppress(Problem):
        campaign.file.try_again()
    if not campaign.file.unsaved:
        return True
    try:
        backups.back_up(campaign)
        fate = "If you close anyway, they will be only under Campaign › Restore a backup."
    except Problem:
        fate = "If you close anyway, they will be lost."

    def leave() -> None:
        campaign.file.given_up = True
        window.close()

    told = f"Your latest edits are not in “{campaign.file.path.name}”: {campaign.file.unsaved}."
    deeds: dict[str, Deed] = {"Save a copy elsewhere…": window.save_copy, "Close anyway": leave}
    Panel(window, "Not saved", column(paragraph(f"{told} {fate}")), deeds, (560, 0), modal=True)
    return False
