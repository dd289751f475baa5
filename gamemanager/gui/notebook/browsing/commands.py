"""Makes, renames, moves and deletes the pages and folders that are chosen in the notebook."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import record_edits
from gamemanager.app.notebook import pages
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import PageTemplate
from gamemanager.core.value import replace
from gamemanager.gui.notebook.browsing.tree_rows import TreeRow
from gamemanager.gui.widgets.basics import MenuChoice
from gamemanager.gui.widgets.dialogs import ask_text

TOP = "The top of the notebook"


class TreeCommands(NamedTuple):
    parent: QWidget
    campaign: Campaign
    chosen: Sequence[TreeRow]
    made: Callable[[str], None]  # is given a new page's id
    choose: Callable[[str], None]  # is given a row's key
    export: Callable[[str], None]  # is given a folder's path
    open_printing: Callable[[], None]

    @property
    def ids(self) -> list[str]:
        return [row.key for row in self.chosen if row.kind == "page"]

    @property
    def _here(self) -> str:
        return self.chosen[0].folder if self.chosen else ""

    @property
    def _folder(self) -> str:
        """The folder that is chosen, if it is all that is."""
        return self._here if [row.kind for row in self.chosen] == ["folder"] else ""

    def print_scopes(self) -> dict[tuple[str, ...], str]:
        """Names the pages that are chosen, with those in any chosen folder, if there are any."""
        folders = [row.folder for row in self.chosen if row.kind == "folder"]
        inside = (each for path in folders for each in pages.folder_ids(self.campaign, path))
        if not (ids := tuple(dict.fromkeys((*self.ids, *inside)))):
            return {}
        some = self.chosen[0].name if len(self.chosen) == 1 else f"These {len(ids)} pages"
        return {ids: f"The folder {self._folder}" if self._folder else some}

    def new_choices(self) -> list[MenuChoice]:
        kinds: list[MenuChoice] = [
            (spec.name.capitalize(), partial(self.new_page, key), spec.icon)
            for key, spec in TEMPLATES.items()
        ]
        return [*kinds, ("", None), ("Folder…", self._ask_folder, "folder-outline")]

    def choices(self) -> list[MenuChoice]:
        new: MenuChoice = ("New", self.new_choices(), "plus")
        if not (self.ids or self._folder):
            return [new]
        places: list[MenuChoice] = [
            (path or TOP, partial(self.move, path) if self.can_move(path) else None)
            for path in ("", *pages.folders(self.campaign))
        ]
        kinds: list[MenuChoice] = [
            (
                spec.name.capitalize(),
                partial(pages.mark_as, self.campaign, self.ids, key),
                spec.icon,
            )
            for key, spec in TEMPLATES.items()
        ]
        mark: MenuChoice = ("Mark as", kinds, "shape-outline")
        copy = partial(record_edits.duplicate, self.campaign, self.ids)
        printing = self.open_printing if self.print_scopes() else None
        export: MenuChoice = ("Export this folder…", partial(self.export, self._folder), "export")
        return [
            new,
            ("Rename…", self.ask_name if len(self.chosen) == 1 else None, "pencil"),
            ("Move to", places, "folder-move-outline"),
            *([mark] if self.ids else []),
            ("Duplicate", copy if self.ids else None, "content-copy"),
            ("Print as a booklet…" if self._folder else "Print…", printing, "printer"),
            *([export] if self._folder else []),
            ("", None),
            ("Move to the trash", self.trash, "trash-can-outline"),
        ]

    def new_page(self, template: PageTemplate = "plain") -> None:
        self.made(pages.new_page(self.campaign, "", self._here, template).id)

    def _ask_folder(self) -> None:
        def add(name: str) -> None:
            if not pages.tidy_folder(name):
                raise Problem("Give the folder a name.")
            self.choose("/" + pages.add_folder(self.campaign, f"{self._folder}/{name}"))

        where = f" in {self.chosen[0].name}" if self._folder else ""
        ask_text(self.parent, f"New folder{where}", "Add", add)

    def ask_name(self) -> None:
        if len(self.chosen) == 1 and (row := self.chosen[0]).kind != "clues":
            ask_text(self.parent, f"Rename the {row.kind}", "Rename", self._rename, row.name)

    def _rename(self, name: str) -> None:
        if not (pages.tidy_folder(name) if self._folder else name.strip()):
            raise Problem("Give it a name.")
        if self._folder:
            self._move_folder(f"{self._folder.rpartition('/')[0]}/{name}")
        else:
            page = self.campaign.read(self.ids[0])
            self.campaign.commit(f"Rename {page.title}", [replace(page, name=name.strip())])

    def _move_folder(self, path: str) -> None:
        pages.move_folder(self.campaign, self._folder, path)
        self.choose("/" + pages.tidy_folder(path))

    def can_move(self, to: str) -> bool:
        if folder := self._folder:
            return not pages.is_within(to, folder) and to != folder.rpartition("/")[0]
        return any(row.kind == "page" and row.folder != to for row in self.chosen)

    def move(self, to: str) -> None:
        if self._folder:
            self._move_folder(f"{to}/{self.chosen[0].name}")
        else:
            pages.move_pages(self.campaign, self.ids, to)

    def trash(self) -> None:
        if self._folder:
            pages.trash_folder(self.campaign, self._folder)
        elif self.ids:
            record_edits.trash(self.campaign, self.ids)
