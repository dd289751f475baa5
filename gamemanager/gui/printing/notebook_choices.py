"""Makes the print window's choices and jobs for notebook pages, handouts and the journal."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gamemanager.app.booklets import gathering
from gamemanager.app.booklets.gathering import BookletRequest, NotebookForm
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.record_types import Page
from gamemanager.core.text import counted
from gamemanager.core.value import Value, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing.print_job import Counting, PrintJob
from gamemanager.gui.printing.print_request import remember, remembered
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick
from gamemanager.gui.widgets.layout import column, flow, labelled, scrolled, shown_when
from gamemanager.printing import output
from gamemanager.printing.drawing import Drawable
from gamemanager.printing.notebook.booklet_pages import BookletLayout, missing_letters
from gamemanager.printing.paper_layout import PAPER_NAMES, PaperLayout

Scopes = Mapping[tuple[str, ...], str]
COLUMNS = "print columns"  # the preference
EDITIONS = {False: "GM’s, with secrets", True: "Players’"}
CUT_SHORT = "The preview has only the first of these. The full contents will be longer."


class _Chosen(Value, frozen=True, kw_only=True):
    request: BookletRequest
    layout: PaperLayout
    columns: int
    blank_backs: bool = True


def _kinds(campaign: Campaign, ids: Sequence[str]) -> set[str]:
    return {row.kind for row in map(campaign.index.get, ids) if row}


def is_from_notebook(campaign: Campaign, ids: Sequence[str]) -> bool:
    """Says whether the records print as text, and not as cards or sheets."""
    return bool(kinds := _kinds(campaign, ids)) and kinds <= set(gathering.NOTEBOOK_KINDS)


def _with_folders(campaign: Campaign, scopes: Scopes) -> Scopes:
    """Adds each folder that the first page is in, and names the whole notebook or journal."""
    first = next(iter(scopes))
    found, page = {frozenset(first): (first, scopes[first])}, campaign.get(first[0])
    steps = page.folder.split("/") if isinstance(page, Page) and page.folder else []
    for path in reversed(list(accumulate(steps, lambda a, b: f"{a}/{b}"))):
        ids = pages.folder_ids(campaign, path)
        if set(first) <= set(ids):
            found.setdefault(frozenset(ids), (ids, f"The folder {path}"))
    for kind, name in (("page", "The whole notebook"), ("evening", "The whole journal")):
        if kind in _kinds(campaign, first):
            ids = tuple(row.id for row in campaign.index.of_kinds([kind]))
            found.setdefault(frozenset(ids), (ids, name))
    for ids, name in scopes.items():
        if is_from_notebook(campaign, ids):
            found.setdefault(frozenset(ids), (ids, name))
    return {ids: name for ids, name in found.values() if ids}


def _likely_form(campaign: Campaign, ids: Sequence[str]) -> NotebookForm:
    listed = pages.listed_pages(campaign)
    if set(ids) <= {each.id for each in listed if each.listing.template == "handout"}:
        return "handouts"
    return "booklet" if len(ids) > 1 else "pages"


class NotebookChoices:
    def __init__(
        self, context: Context, scopes: Scopes, print_cards: Callable[[Scopes], object]
    ) -> None:
        self._print_cards = print_cards
        self._campaign, self._preferences = context.campaign, context.preferences
        ids = next(iter(scopes))
        self._chosen = Bound.draft(
            _Chosen(
                request=BookletRequest(ids=ids, form=_likely_form(self._campaign, ids)),
                layout=remembered(self._preferences),
                columns=1 if self._preferences.get(COLUMNS, 2) == 1 else 2,
            )
        )
        self._last_layout = self._chosen.value.layout
        self._title = ""  # of what was last gathered
        self.panel = self._panel(_with_folders(self._campaign, scopes))
        self._chosen.watch(self._remember)

    def _remember(self, chosen: _Chosen) -> None:
        # The window for cards, which opens from this one, may have changed the rest.
        if (layout := chosen.layout) != self._last_layout:
            self._last_layout, stored = layout, remembered(self._preferences)
            remember(
                self._preferences, replace(stored, paper=layout.paper, ink_saving=layout.ink_saving)
            )
        self._preferences.put(COLUMNS, chosen.columns)

    def _cards(self) -> None:
        if not (cast := gathering.cast_of(self._campaign, self._chosen.value.request.ids)):
            raise Problem("These pages link to no character, monster, gear or encounter.")
        self._print_cards({cast: "All that these pages mention"})

    def _panel(self, scopes: Scopes) -> QWidget:
        campaign, chosen = self._campaign, self._chosen
        request, layout = chosen.part(lambda v: v.request), chosen.part(lambda v: v.layout)
        kinds = _kinds(campaign, request.value.ids)
        ids: Bound[tuple[str, ...]] = request.via(
            lambda now: now.ids,
            lambda old, new: replace(old, ids=new, form=_likely_form(campaign, new)),
        )

        def forms() -> dict[NotebookForm, str]:
            is_one, has_pages = len(ids.value) == 1, "page" in kinds
            names: dict[NotebookForm, str] = {
                "pages": "A page" if is_one else "Separate pages",
                "booklet": "A booklet, with its contents",
                "handouts": "A handout for the players" if is_one else "Handouts for the players",
            }
            return {form: name for form, name in names.items() if has_pages or form != "handouts"}

        def line(name: str, widget: QWidget) -> QWidget:
            return labelled(name, (widget, 1), width=8)

        def is_text(now: BookletRequest) -> bool:
            return now.form != "handouts"

        extras = column(
            tick(request.part(lambda v: v.linked_pages), "Linked pages from other folders"),
            tick(request.part(lambda v: v.stat_blocks), "Stat blocks"),
            tick(request.part(lambda v: v.run_sheets), "Run sheets"),
            tick(request.part(lambda v: v.handouts), "Handouts to give out"),
        )
        blank_backs = column(
            tick(chosen.part(lambda v: v.blank_backs), "Blank backs for handouts"),
            hint("It keeps each on a sheet of its own if you print on both sides."),
            gap=0,
        )

        def has_backs(now: BookletRequest) -> bool:
            if now.form == "booklet":
                return now.handouts and not now.for_players and "page" in kinds
            return now.form == "handouts"

        edition = line("Edition", segments(request.part(lambda v: v.for_players), EDITIONS))
        columns = line("Columns", segments(chosen.part(lambda v: v.columns), {1: "One", 2: "Two"}))
        cards = flow(Button("Cards for these pages…", self._cards))
        return scrolled(
            line("Print", Combo(ids, scopes, "Which records")),
            line("As", Combo(request.part(lambda v: v.form), forms, "What to print")),
            shown_when(request, lambda now: is_text(now) and kinds != {"table"}, edition),
            shown_when(
                request,
                lambda now: now.form == "booklet" and not now.for_players and "page" in kinds,
                line("", extras),
            ),
            shown_when(
                request,
                lambda now: not is_text(now),
                line("", hint("A handout has nothing that is GM only.")),
            ),
            shown_when(request, has_backs, line("", blank_backs)),
            shown_when(request, is_text, columns),
            line("Paper", segments(layout.part(lambda v: v.paper), PAPER_NAMES)),
            shown_when(
                request, is_text, line("", tick(layout.part(lambda v: v.ink_saving), "Save ink"))
            ),
            line("", cards) if "page" in kinds else None,
            gap=8,
            pad=(0, 0, 4, 0),
        )

    @property
    def layout(self) -> PaperLayout:
        return replace(self._chosen.value.layout, whole_pages=True)

    @property
    def record_count(self) -> int:
        return len(self._chosen.value.request.ids)

    @property
    def file_name(self) -> str:
        request = self._chosen.value.request
        is_for_players = request.for_players or request.form == "handouts"
        return visible(self._title) + (", for the players" if is_for_players else "")

    def watch(self, changed: Callable[[], None]) -> None:
        self._chosen.watch(lambda _: changed())

    def job(self, counting: Counting, most: int | None = None) -> PrintJob:
        campaign, chosen, layout = self._campaign, self._chosen.value, self.layout
        records = [each for each in map(campaign.get, counting(chosen.request.ids)) if each]
        booklet = gathering.gather(campaign, chosen.request, records, most)
        is_one = len(booklet.chapters) == 1 and not booklet.has_contents
        self._title = booklet.chapters[0].title if is_one else booklet.title

        def made(through: Counting, blank_backs: bool = chosen.blank_backs) -> list[Drawable]:
            laid_out = BookletLayout(booklet, layout, chosen.columns, campaign.picture)
            return laid_out.pages(through(booklet.chapters), blank_backs)

        def save_pictures(folder: Path, through: Counting) -> int:
            pictured = made(through, blank_backs=False)
            return output.write_page_pngs(folder, self.file_name, layout.paper, pictured)

        noun = "evening" if _kinds(campaign, chosen.request.ids) == {"evening"} else "page"
        left_out = (
            f"Left out, as having nothing for the players: {counted(booklet.left_out, noun)}."
        )
        notices = [left_out] if booklet.left_out else []
        notices += [CUT_SHORT] if booklet.is_partial and booklet.has_contents else []
        size, warnings = len(booklet.chapters), missing_letters(booklet)
        return PrintJob(
            size, made, save_pictures, warnings, is_partial=booklet.is_partial, notices=notices
        )
