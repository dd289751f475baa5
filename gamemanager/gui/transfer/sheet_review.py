"""Shows what the players have changed on their sheets, for the GM to accept all of it or part."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.transfer import exporting, player_preview
from gamemanager.app.transfer.import_plan import Outdated
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.app.transfer.merging.sheet_changes import SheetChange
from gamemanager.app.transfer.sheet_files import review
from gamemanager.app.transfer.sheet_files.review import SheetReview
from gamemanager.core.text import counted, listed, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.transfer import sheet_sending
from gamemanager.gui.transfer.player_preview import named_line
from gamemanager.gui.widgets.basics import Button, caption, hint, label, paragraph, squeezable
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import tick
from gamemanager.gui.widgets.layout import STRETCH, card, column, row, scrolled

LONGEST_TICK, LONGEST_DETAIL = 80, 1500
UNDER_A_TICK = (24, 0, 0, 4)


class SheetReviewPanel:
    """`look` makes the reviews, and is called again if the campaign changes meanwhile."""

    def __init__(self, window: BaseWindow, look: Callable[[], Sequence[SheetReview]]) -> None:
        self._window, self._look, self._campaign = window, look, window.context.campaign
        self._reviews = reviews = look()
        # Each change that is ticked, after the place of its review.
        self._ticked: Bound[tuple[tuple[int, PartPath], ...]] = Bound.draft(
            tuple((n, path) for n, each in enumerate(reviews) for path in each.safest)
        )
        self._outcome = hint()
        cards = (self._card(number, each) for number, each in enumerate(reviews))
        content = column((scrolled(*cards, gap=12, pad=(0, 0, 4, 0)), 1), self._outcome)
        idle = not any(each.changes or each.edit_ids for each in reviews)
        lines = sum(len(each.changes) + (3 if each.mine else 9) for each in reviews)
        self.panel = Panel(
            window,
            "Back from the player" if len(reviews) == 1 else "Back from the players",
            content,
            {} if idle else {"Accept": self._accept},
            (760, min(640, 140 + 32 * lines)),
            "Close" if idle else "Not now",
            modal=True,
        )
        self._ticked.watch(lambda _: self._count())
        (self.panel.buttons or [self.panel.leave])[0].setFocus()

    def _card(self, number: int, shown: SheetReview) -> QWidget:
        name = squeezable(label(shortened(shown.title, 60), "name"))
        top = row(name, STRETCH)
        if shown.mine and len(shown.changes) > 1:
            every = Button("All", partial(self._tick_all, number, True), "flat")
            none = Button("None", partial(self._tick_all, number, False), "flat")
            every.setAccessibleName(f"Tick all for {shown.title}")
            none.setAccessibleName(f"Tick none for {shown.title}")
            top = row(name, STRETCH, every, none)
        remarks = (paragraph(shortened(each, 600), tone="warning") for each in shown.remarks)
        lines = [self._line(number, each) for each in shown.changes]
        if not shown.mine:
            columns = exporting.columns(self._campaign.rulebook)
            parts = player_preview.of(shown.proposed, columns).parts
            lines += [named_line(title, text) for title, text in parts.items()]
        body = column(top, *remarks, *(lines or [hint(shown.why_unchanged)]), gap=4)
        return card((body, 1), pad=(16, 8, 12, 12))

    def _line(self, number: int, change: SheetChange) -> QWidget:
        text = change.text[0].upper() + change.text[1:]
        whole = f"{text} ({change.detail})" if change.detail else text
        fits = len(whole) <= LONGEST_TICK
        box = tick(self._ticked.has((number, change.path)), text)
        box.setText(caption(whole if fits else text, LONGEST_TICK))
        box.setAccessibleDescription(f"{change.detail} {change.caution}".strip())
        rest = "" if fits else whole if len(text) > LONGEST_TICK else change.detail
        under = [hint(shortened(rest[0].upper() + rest[1:], LONGEST_DETAIL))] if rest else []
        if change.caution:
            tone = "bad" if change.is_locked else "warning"
            under.append(paragraph(shortened(change.caution, LONGEST_DETAIL), tone=tone))
        return column(box, column(*under, gap=0, pad=UNDER_A_TICK) if under else None, gap=0)

    def _tick_all(self, number: int, on: bool) -> None:
        """Ticks or unticks a sheet's changes. A locked one is only ever ticked by itself."""
        paths = [c.path for c in self._reviews[number].changes if not (on and c.is_locked)]
        others = (each for each in self._ticked.value if each[0] != number or each[1] not in paths)
        self._ticked.set((*others, *((number, path) for path in paths if on)))

    def _paths(self, number: int) -> set[PartPath]:
        paths = {path for place, path in self._ticked.value if place == number}
        return paths if self._reviews[number].mine or review.ARRIVES in paths else set()

    def _totals(self) -> tuple[int, int]:
        taken = sum(len(self._paths(number)) for number in range(len(self._reviews)))
        return taken, sum(len(each.changes) for each in self._reviews) - taken

    def _count(self) -> None:
        taken, left = self._totals()
        declined = f" and {left:,} declined" if left else ""
        self._outcome.setText(
            f"{counted(taken, 'change')} will be accepted{declined}. One Undo takes it all back."
            if taken or left
            else "Nothing will change."
        )
        words = "Accept the ticked" if taken and left else "Decline all" if left else "Accept all"
        for button in self.panel.buttons:
            button.setText(words if taken or left else "Done")

    def _accept(self) -> None:
        window, (taken, left) = self._window, self._totals()
        decided = [(each, self._paths(number)) for number, each in enumerate(self._reviews)]
        try:
            warning = review.accept(self._campaign, decided)
        except Outdated as problem:
            self.panel.hide()
            SheetReviewPanel(window, self._look).panel.banner.report(problem)
            return
        answered = [each for each, paths in decided if paths or (each.mine and each.changes)]
        ids = [each.proposed.id for each in answered]
        declined = f" and declined {left:,}" if left else ""
        names = shortened(listed(each.title for each in self._campaign.read_many(ids)), 120)
        told = f"Accepted {counted(taken, 'change')}{declined} for {names}. Undo takes it back."
        window.banner.tell(
            f"{told if answered else 'Nothing has changed.'} {warning}".strip(),
            "bad" if warning else "good",
            {"Send the sheets back…": partial(sheet_sending.ask, window, ids)} if ids else None,
        )
