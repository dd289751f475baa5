"""Offers ways to recover a damaged or missing campaign, and edits that are not in its file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import backups
from gamemanager.app.campaign.backups import Backup
from gamemanager.core.errors import Problem
from gamemanager.gui.library.backups import describe
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BRING_CHANGES, BaseWindow
from gamemanager.gui.widgets.basics import Callback, attempt, hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import card, column, section


def offer(
    window: QWidget, path: Path, problem: Problem, mend: Callable[[Backup | None], None]
) -> None:
    """Asks how to mend a campaign.

    `mend` is given the backup to put in its place, or None to rescue what can be read.
    """
    backup = backups.last_good(path)
    callbacks: dict[str, Callback] = {"Restore the backup": partial(mend, backup)} if backup else {}
    callbacks["Rescue what can be read"] = partial(mend, None)
    kept = (
        "A rescue keeps later changes, and takes what it cannot read from the backup. "
        if backup
        else ""
    )
    kept += "The damaged file is kept in the same folder, with “damaged” in its name."
    content = column(paragraph(str(problem)), _last_good(backup), hint(kept), gap=12)
    panel = Panel(
        window, f"Mend “{path.stem}”", content, callbacks, (600, 0), "Not now", modal=True
    )
    panel.leave.setFocus()  # it comes unasked, perhaps in the middle of typing


def offer_missing(
    window: BaseWindow, path: Path, restore: Callable[[Backup], None], start_afresh: Callback | None
) -> None:
    def find() -> bool:
        if found := choose_campaign(window, f"Where is “{path.stem}” now?"):
            window.context.open_campaign(found)
        return found is not None

    backup = backups.last_good(path)
    callbacks: dict[str, Callback] = (
        {"Restore the backup": partial(restore, backup)} if backup else {}
    )
    callbacks["Find it…"] = find
    told = f"There is no longer a file at “{path}”. It may have been moved, renamed or deleted."
    note = None
    if start_afresh:
        callbacks["Start afresh"] = start_afresh
        note = hint("Starting afresh puts the example campaign there. Any backups are kept.")
    content = column(paragraph(told), _last_good(backup), note, gap=12)
    Panel(window, f"“{path.stem}” is missing", content, callbacks, (600, 0), "Not now", modal=True)


def _last_good(backup: Backup | None) -> QWidget:
    if not backup:
        return paragraph("There is no backup of it on this computer.")
    return section("The last good backup", _card(backup))


def _card(backup: Backup) -> QWidget:
    shown = describe(backup)
    words = column(paragraph(shown.title, "strong"), hint(shown.line), gap=2)
    return card((words, 1), pad=(12, 8, 8, 8))


def choose_campaign(window: BaseWindow, title: str) -> Path | None:
    kinds = f"Campaigns (*{file_dialogs.CAMPAIGN} *.db *.sqlite)"
    return file_dialogs.one_to_open(window, window.context.preferences, title, kinds)


def bring_changes(window: BaseWindow, copy: Path) -> None:
    """Shows, as an import, what another copy of the campaign has that this one lacks."""
    # Neither is needed to start.
    from gamemanager.app.transfer import other_copy
    from gamemanager.gui.transfer.importing import ImportPreview

    ImportPreview(
        window, [copy], lambda ids: None, lambda mine, _, reach: other_copy.plan(mine, copy, reach)
    )


def offer_unsaved_edits(window: BaseWindow) -> None:
    """Offers the edits in the last backup, if the campaign was closed without saving them."""
    path = window.context.campaign.file.path
    backup = backups.last_made_at(path)
    if not (backup and backup.has_unsaved_edits):
        return

    def bring() -> None:
        panel.hide()
        bring_changes(window, backup.path)

    told = f"When “{path.name}” was last open, some edits could not be saved to it."
    later = "They also stay under Campaign › Restore a backup."
    content = column(
        paragraph(told), section("They are in this backup", _card(backup)), hint(later), gap=12
    )
    callbacks = {"Bring them in…": bring}
    panel = Panel(
        window, "Edits that were not saved", content, callbacks, (600, 0), "Not now", True
    )


def may_close(window: BaseWindow, go_on: Callback | None = None) -> bool:
    """Returns whether the window may close. If not, it asks what to do with unsaved edits.

    `go_on` does what the GM was about to do, which is to close the window unless it is given.
    """
    campaign, file = window.context.campaign, window.context.campaign.file
    if file.given_up:
        return True
    with suppress(Problem):
        file.watch()
        if file.unsaved:
            file.try_again()
    if not file.unsaved:
        return True
    try:
        backups.back_up(campaign)
        fate = "If you close anyway, they are kept in a backup, and offered the next time."
    except Problem:
        fate = "If you close anyway, they will be lost."

    def leave() -> None:
        file.given_up = True
        (go_on or window.close)()

    def go_on_once_saved() -> None:
        if not file.unsaved:
            panel.accept()
            QTimer.singleShot(0, window, lambda: attempt(window, go_on or window.close))

    told = f"Your latest edits are not in “{file.path.name}”: {file.unsaved}."
    if file.is_locked:
        told += " If you wait, they will be saved as soon as it is free."
    callbacks: dict[str, Callback] = (
        {BRING_CHANGES: window.open_other_version} if file.is_replaced else {}
    )
    callbacks |= {"Save a copy elsewhere…": window.save_copy, "Close anyway": leave}
    content = column(paragraph(f"{told} {fate}"))
    panel = Panel(window, "Not saved", content, callbacks, (560, 0), modal=True)
    file.watchers.append(go_on_once_saved)
    panel.finished.connect(
        lambda: file.watchers.remove(go_on_once_saved), Qt.ConnectionType.SingleShotConnection
    )
    return False
