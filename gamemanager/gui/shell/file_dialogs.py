"""Asks the user for a file or a folder, starting in the folder that was used last."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import OpenElsewhere, require_closed
from gamemanager.core.text import file_stem
from gamemanager.gui.preferences import Preferences

CAMPAIGN = ".campaign"


def _folder(preferences: Preferences) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(name) for name in (preferences.get("folder", ""), documents) if name)
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def _chosen(preferences: Preferences, name: str) -> Path:
    preferences.put("folder", str(Path(name).parent))
    return Path(name)


def to_open(parent: QWidget, preferences: Preferences, title: str, kinds: str) -> list[Path]:
    folder = str(_folder(preferences))
    names, _ = QFileDialog.getOpenFileNames(parent, title, folder, f"{kinds};;All files (*)")
    return [_chosen(preferences, name) for name in names]


def one_to_open(parent: QWidget, preferences: Preferences, title: str, kinds: str) -> Path | None:
    folder = str(_folder(preferences))
    name, _ = QFileDialog.getOpenFileName(parent, title, folder, f"{kinds};;All files (*)")
    return _chosen(preferences, name) if name else None


def to_save(
    parent: QWidget, preferences: Preferences, title: str, name: str, kind: str, suffix: str
) -> Path | None:
    suggested = str(_folder(preferences) / f"{file_stem(name)}{suffix}")
    # A campaign is never overwritten, so there is nothing to confirm.
    options = (
        QFileDialog.Option.DontConfirmOverwrite if suffix == CAMPAIGN else QFileDialog.Option(0)
    )
    typed, _ = QFileDialog.getSaveFileName(
        parent, title, suggested, f"{kind} (*{suffix})", options=options
    )
    if not typed:
        return None
    path = _chosen(preferences, typed if typed.lower().endswith(suffix) else typed + suffix)
    if path != Path(typed) and path.exists():
        raise Problem(f"“{path.name}” already exists. Choose another name, or pick it in the list.")
    return path if suffix == CAMPAIGN else _once_closed(parent, path)


def _once_closed(parent: QWidget, path: Path) -> Path | None:
    """Returns the path once no other program has it open, or another if the user prefers that."""
    try:
        require_closed(path)
    except OpenElsewhere as problem:
        roles = QMessageBox.ButtonRole
        box = QMessageBox(QMessageBox.Icon.Warning, "The file is open", str(problem), parent=parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        offer = f"Save as “{problem.other.name}”".replace("&", "&&")
        other = box.addButton(offer, roles.AcceptRole)
        again = box.addButton("Try again", roles.ActionRole)
        box.addButton("Cancel", roles.RejectRole)
        box.setDefaultButton(other)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is again:
            return _once_closed(parent, path)
        return problem.other if box.clickedButton() is other else None
    return path


def folder(parent: QWidget, preferences: Preferences, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder(preferences)))
    return Path(name) if name else None


def new_campaign(parent: QWidget, preferences: Preferences, title: str, name: str) -> Path | None:
    return to_save(parent, preferences, title, name, "Campaigns", CAMPAIGN)
