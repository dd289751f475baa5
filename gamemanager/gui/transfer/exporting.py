"""Asks what to export, and in which format."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages
from gamemanager.app.printouts.character_sheets import Edition
from gamemanager.app.transfer import exporting
from gamemanager.app.transfer.exporting import ExportFormat
from gamemanager.app.transfer.notebook import folder_export
from gamemanager.app.transfer.notebook.folder_export import FolderRequest
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import PLAYER_KINDS
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import counted, dotted, name_order
from gamemanager.core.value import Value
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.transfer import page_previews, player_preview
from gamemanager.gui.widgets.basics import Button, finish_typing, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, column, row, section, shown_when
from gamemanager.gui.widgets.progress import ProgressPanel

Ids = tuple[str, ...] | None  # None for the whole campaign
_FLAT = "It leaves out portraits, histories, ammunition, encounters and fights."
_CHANGED = "To edit it, choose Excel: in this format a spreadsheet turns 0042 into 42."
FORMATS: dict[ExportFormat, tuple[str, str]] = {
    "json": ("Game Manager", "Everything, with portraits, for another copy of this program."),
    "xlsx": ("Excel", f"The best for editing in a spreadsheet and importing again. {_FLAT}"),
    "csv": ("CSV", f"A record a row, between commas. {_FLAT} {_CHANGED}"),
    "tsv": ("TSV", f"A record a row, between tabs. {_FLAT} {_CHANGED}"),
    "rpg-cards": ("rpg-cards", "Stat cards for the rpg-cards generator. It cannot be imported."),
}
EDITIONS: dict[Edition, tuple[str, str]] = {
    "player": (
        "A player",
        "Without secrets, tags, history, marked text or notes on NPCs. "
        "Yours stay when it comes back.",
    ),
    "gm": ("A GM", "With secrets, tags, history, marked text and notes on NPCs."),
}
PageFormat = Literal["markdown", "adventure", "json"]
PAGE_FORMATS: dict[PageFormat, tuple[str, str]] = {
    "markdown": (
        "Markdown",
        "A folder with a file for each page, for Obsidian or any text editor.",
    ),
    "adventure": (
        "An adventure",
        "One file of these pages and all that they link to, for another GM to import and run.",
    ),
    "json": ("Game Manager", "These pages alone, as they stand, for another copy of this program."),
}
PAGE_EDITIONS: dict[Edition, tuple[str, str]] = {
    "player": (
        "A player",
        "Only the handouts that you have shown and the pages marked public, without your own text.",
    ),
    "gm": ("A GM", "Everything, with your secrets and marked text."),
}
UNWRITTEN = "Nothing has been written."
T = TypeVar("T")


class _Scope(NamedTuple):
    title: str
    ids: Ids
    file: str  # the name to suggest
    is_pages: bool = False


class _ExportChoices(Value, frozen=True):
    scope: int
    format: ExportFormat  # for records
    page_format: PageFormat
    edition: Edition
    ruleset: str


def ask(
    window: BaseWindow,
    scopes: Mapping[Ids, str],
    folder: str | None = None,
) -> None:
    """Opens the export panel, with the first scope chosen, or else a folder of the notebook.

    The folder "" is the whole notebook.
    """
    _ExportPanel(window, scopes, folder)


def ask_about_folder(within: QWidget, folder: str) -> None:
    """Opens the export panel for a folder of the notebook, over the widget's window."""
    window = within.window()
    assert isinstance(window, BaseWindow)
    finish_typing()
    ask(window, {None: "The whole campaign"}, folder=folder)


def _notebook_scopes(campaign: Campaign) -> dict[str, _Scope]:
    """Returns the whole notebook and each folder that has any pages, by path."""
    within: dict[str, list[str]] = {}
    for page in pages.listed_pages(campaign):
        steps = page.listing.folder.split("/") if page.listing.folder else []
        for depth in range(len(steps) + 1):
            within.setdefault("/".join(steps[:depth]), []).append(page.id)
    return {
        path: _Scope(
            dotted(f"The folder {path}" if path else "The notebook", counted(len(ids), "page")),
            tuple(ids),
            path.rpartition("/")[2] or campaign.name,
            True,
        )
        for path, ids in sorted(within.items(), key=lambda each: name_order(each[0]))
    }


class _ExportPanel:
    def __init__(self, window: BaseWindow, scopes: Mapping[Ids, str], folder: str | None) -> None:
        self._window, self._campaign = window, window.context.campaign
        campaign, notebook = self._campaign, _notebook_scopes(self._campaign)
        if folder is not None and folder not in notebook:
            raise Problem(f"{f'“{folder}”' if folder else 'The notebook'} has no pages to export.")
        self._scopes = [
            _Scope(
                title,
                ids,
                title if ids and len(ids) == 1 else campaign.name,
                self._all(ids, "page"),
            )
            for ids, title in scopes.items()
        ]
        self._scopes += notebook.values()
        first = 0 if folder is None else self._scopes.index(notebook[folder])
        rulesets = {each.key: each.name for each in campaign.rulebook.shown}
        edition: Edition = "player" if self._all(self._scopes[first].ids, "agent") else "gm"
        self._choices = choices = Bound.draft(
            _ExportChoices(
                first, "json", "adventure" if folder else "markdown", edition, next(iter(rulesets))
            )
        )
        titles = {number: scope.title for number, scope in enumerate(self._scopes)}
        editions = choices.part(lambda v: v.edition)
        options = column(
            section("What", Combo(choices.part(lambda v: v.scope), titles, "What")),
            Rebuilt(choices, self._formats, lambda now: self._scopes[now.scope].is_pages),
            shown_when(
                choices,
                lambda now: self._offers_editions(now) and not self._gives_pages(now),
                _explained_choice("For", editions, EDITIONS),
            ),
            shown_when(
                choices,
                lambda now: self._offers_editions(now) and self._gives_pages(now),
                _explained_choice("For", editions, PAGE_EDITIONS),
            ),
            shown_when(
                choices,
                lambda now: self._format(now) == "rpg-cards",
                section("Rules", segments(choices.part(lambda v: v.ruleset), rulesets)),
            ),
            shown_when(
                choices,
                lambda now: self._format(now) != "rpg-cards" and not self._offers_editions(now),
                section("For", hint("A GM only: it holds the GM’s secrets, and any hidden foes.")),
            ),
            STRETCH,
            gap=16,
        )
        preview = Rebuilt(choices, self._preview, self._previewed)
        instead = Button("Save a blank spreadsheet instead…", self._save_blank)
        self._panel = Panel(
            window,
            "Export",
            row((options, 1), (preview, 1), gap=24),
            {"Export…": self._export},
            (900, 520),
            modal=True,
            aside=instead,
        )
        choices.watch(lambda now: instead.setVisible(not self._scopes[now.scope].is_pages))

    def _all(self, ids: Ids, *kinds: str) -> bool:
        return bool(ids) and all(self._campaign.index[key].kind in kinds for key in ids or ())

    def _format(self, now: _ExportChoices) -> ExportFormat | PageFormat:
        return now.page_format if self._scopes[now.scope].is_pages else now.format

    def _formats(self, choices: Bound[_ExportChoices]) -> QWidget:
        if self._scopes[choices.value.scope].is_pages:
            return _explained_choice("As", choices.part(lambda v: v.page_format), PAGE_FORMATS)
        return _explained_choice("As", choices.part(lambda v: v.format), FORMATS)

    def _gives_pages(self, now: _ExportChoices) -> bool:
        """Says whether pages are all that a player would get."""
        scope = self._scopes[now.scope]
        return scope.is_pages or scope.ids is None

    def _offers_editions(self, now: _ExportChoices) -> bool:
        if self._gives_pages(now):
            return self._format(now) in ("json", "markdown")
        return now.format != "rpg-cards" and self._all(self._scopes[now.scope].ids, *PLAYER_KINDS)

    def _edition(self, now: _ExportChoices) -> Edition:
        return now.edition if self._offers_editions(now) else "gm"

    def _previewed(self, now: _ExportChoices) -> tuple[int, str]:
        """Returns the scope, and which preview of it applies."""
        if self._format(now) in ("rpg-cards", "adventure"):
            return now.scope, self._format(now)
        if self._edition(now) == "player":
            return now.scope, "pages" if self._gives_pages(now) else "records"
        return now.scope, "markdown" if self._format(now) == "markdown" else ""

    def _preview(self, choices: Bound[_ExportChoices]) -> QWidget | None:
        campaign, (scope, shown) = self._campaign, self._previewed(choices.value)
        ids = self._scopes[scope].ids
        if shown in ("rpg-cards", "records"):
            return player_preview.pane(campaign, ids or list(campaign.index), shown == "rpg-cards")
        if shown == "pages":
            return page_previews.for_players(campaign, ids)
        if shown == "adventure":
            return page_previews.of_adventure(self._window, ids or ())
        return page_previews.of_folder(campaign, ids or ()) if shown else None

    def _save_blank(self) -> None:
        save_template(self._window)
        self._panel.reject()

    def _export(self) -> bool:
        now, preferences = self._choices.value, self._window.context.preferences
        scope, format, edition = self._scopes[now.scope], self._format(now), self._edition(now)
        if format == "markdown":
            if path := file_dialogs.folder(self._panel, preferences, "Export into a folder"):
                path = folder_export.place_within(path, scope.file)
                _export_folder(self._window, self._panel, FolderRequest(scope.ids, edition), path)
            return path is not None
        suffix = f".{format}" if format in exporting.SPREADSHEETS else ".json"
        kind = "Adventure" if format == "adventure" else FORMATS[format][0]
        if path := file_dialogs.to_save(
            self._panel, preferences, "Export", scope.file, kind, suffix
        ):
            wanted = exporting.ExportRequest(scope.ids, format, edition, now.ruleset)
            total = len(self._campaign.index if scope.ids is None else scope.ids)
            with ProgressPanel(self._panel, "Exporting…", UNWRITTEN, total) as progress:
                told = exporting.export(self._campaign, wanted, path, progress.step)
            self._window.banner.tell(told)
        return path is not None


def _export_folder(window: BaseWindow, parent: QWidget, wanted: FolderRequest, path: Path) -> None:
    # Each page is gathered, put into words and written.
    with ProgressPanel(parent, "Exporting…", UNWRITTEN, 3 * len(wanted.ids or ())) as progress:
        report = folder_export.export(window.context.campaign, wanted, path, progress.step)
    again = partial(_export_folder, window, window, wanted._replace(replaces=True), path)
    window.banner.tell(
        " ".join((report.told, *report.warnings)),
        "warning" if report.warnings else "good",
        {"Replace those files": again} if report.in_the_way and not wanted.replaces else None,
    )


def _explained_choice(title: str, bound: Bound[T], options: Mapping[T, tuple[str, str]]) -> QWidget:
    about = hint()
    bound.watch(lambda value: about.setText(options[value][1]))
    return section(title, segments(bound, {k: name for k, (name, _) in options.items()}), about)


def save_template(window: BaseWindow) -> None:
    context, title = window.context, "Save a blank spreadsheet"
    if path := file_dialogs.to_save(
        window, context.preferences, title, "Template", "Excel", ".xlsx"
    ):
        exporting.write_template(context.campaign, path, "xlsx")
        window.banner.tell(f"Saved “{path}”. Fill it in, then drop it on this window.")


def copy_as_markdown(window: BaseWindow, ids: list[str], ruleset: Ruleset[Any]) -> None:
    text = exporting.stat_blocks(window.context.campaign, ids, ruleset)
    if not text:
        raise Problem("Choose a character or an item first.")
    QApplication.clipboard().setText(text)
    window.banner.tell(f"The {ruleset.name} stat block is on the clipboard.")
