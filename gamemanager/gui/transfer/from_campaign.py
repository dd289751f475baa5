"""Asks which records to bring in from another campaign, and then previews their import."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QPixmap

from gamemanager.app.library import search
from gamemanager.app.transfer import from_campaign
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.text import counted, dotted
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.portraits import thumbnail
from gamemanager.gui.transfer.importing import ImportPreview
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, row
from gamemanager.gui.widgets.lists.listing import Listing, ListingView


class RecordPicker:
    """Lists the other campaign's records. What is chosen stays chosen as the list is filtered."""

    def __init__(self, window: BaseWindow, path: Path, go_to: Callable[[list[str]], None]) -> None:
        self._window, self._path, self._go_to = window, path, go_to
        self._campaign = window.context.campaign
        self._other = other = from_campaign.read(self._campaign, path)
        self._offered = from_campaign.on_offer(self._campaign, other)
        self._chosen: set[str] = set()
        self._kind, self._count = Bound.draft(""), hint()
        self._filter = LineEdit("Filter", placeholder="Filter by name, tag or notes")
        self._view = view = ListingView("Its records", self._describe)
        view.setSelectionMode(view.SelectionMode.MultiSelection)
        view.picture = self._picture
        view.when_empty = "Nothing matches." if self._offered else "It has nothing that you lack."
        counts = Counter(each.kind for each in self._offered)
        kinds = {
            key: f"{k.plural_title} {counts[key]:,}" for key, k in KINDS.items() if counts[key]
        }
        everything = Button("Choose all of these", view.selectAll)
        content = column(
            segments(self._kind, {"": f"All {len(self._offered):,}"} | kinds),
            row((self._filter, 1), everything, Button("Clear", self._clear)),
            (view, 1),
            self._count,
        )
        title, callbacks = f"Bring in from {other.name}", {"Preview…": self._preview}
        self.panel = Panel(window, title, content, callbacks, (720, 620), modal=True)
        self.panel.finished.connect(lambda: other.close())
        view.picked.connect(self._picked)
        self._filter.typed.connect(lambda _: self._list())
        self._kind.watch(lambda _: self._list())
        self._filter.setFocus()

    def _picture(self, digest: str) -> QPixmap:
        return thumbnail(self._other, digest)

    def _describe(self, key: str) -> Listing:
        entry, record = self._other.index[key], self._other.get(key)
        line = self._other.rulebook.summary(record).line if record else "It cannot be read."
        badges = [Badge("Chosen", "good")] if key in self._chosen else []
        badges += [Badge("You have a version")] if key in self._campaign.index else []
        portrait = record.portrait if record else ""
        return Listing(entry.name, dotted(KINDS[entry.kind].title, line), (*badges,), portrait)

    def _list(self) -> None:
        of_kind = [each for each in self._offered if self._kind.value in ("", each.kind)]
        ids = [each.id for each in search.matching(self._other, of_kind, self._filter.text())]
        self._view.show_items(ids, [n for n, key in enumerate(ids) if key in self._chosen])
        self._say_count()

    def _picked(self) -> None:
        self._chosen = (self._chosen - set(self._view.listings.items)) | set(self._view.chosen())
        self._view.listings.redescribe()
        self._say_count()

    def _clear(self) -> None:
        self._chosen.clear()
        self._list()

    def _say_count(self) -> None:
        self.panel.buttons[0].setEnabled(bool(self._chosen))
        self._count.setText(
            f"{counted(len(self._chosen), 'record')} chosen, with any pictures and gear."
            if self._chosen
            else "Click each record that you want. The other campaign is not changed."
        )

    def _preview(self) -> None:
        path, ids = self._path, [each.id for each in self._offered if each.id in self._chosen]
        ImportPreview(
            self._window,
            [path],
            self._go_to,
            lambda campaign, _, progress: from_campaign.plan(campaign, path, ids, progress),
        )
