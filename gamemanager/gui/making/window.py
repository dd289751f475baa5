"""Builds the window that takes a player or the GM through a rule system's steps."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeGuard

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QScrollArea, QWidget

from gamemanager.app.library import party
from gamemanager.app.making import drafts
from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.making.kept_drafts import KeptDraft, kept_text
from gamemanager.gui.making.review import review_page
from gamemanager.gui.shell import manual
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingStep
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import (
    Banner,
    Button,
    Callback,
    attempt,
    badge,
    banner_of,
    finish_typing,
    label,
    paragraph,
    restyle,
    sequences,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.dialogs import size_up, with_text
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    flow,
    heading,
    row,
    scrolled,
    wrap,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

TITLE, LAST = "Make a character", "Review"
LAST_ABOUT = "Look it over. Everything here can still be changed on the sheet afterwards."
WIDE = 860  # pixels, from which the steps are listed down the side


class MakingWindow(QDialog):
    """Makes one character in the context's campaign, then calls `made` with them.

    Until then the campaign is not touched. Given `saved_id`, the steps fill in that record, under
    the rules in use.
    """

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        made: Callable[[Character], object] = lambda who: None,
        saved_id: str = "",
    ) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(TITLE)
        self._context, self._made, campaign = context, made, context.campaign
        self._reopen = partial(MakingWindow, parent.window(), context, made, saved_id)
        saved = campaign.get(saved_id)
        self._saved = saved if isinstance(saved, Character) else None
        systems = [context.system(party.rules_in_use(campaign).key)] if saved else context.shown
        self._plans = {each.ruleset.key: each.making(context) for each in systems if each.making}
        self.banner, self._is_browsing = Banner(), False
        key = drafts.draft_key(campaign, saved_id)
        self._kept = KeptDraft(context.preferences, key, self._first_draft(key))
        self.draft = self._kept.bound
        self._place = self.draft.derived(lambda now: (now.ruleset, self._at))
        self._rail: ListingView[Listing] = ListingView("Steps", lambda listing: listing)
        self._rail.picked.connect(lambda: self._browse(self._rail.currentIndex().row()))
        self._side = column((self._rail, 1), pad=(8, 8, 8, 8))
        self._side.setFixedWidth(with_text(272))
        self._strip = column(Rebuilt(self.draft, self._step_chips, lambda now: now.ruleset))
        self._page = Rebuilt(self.draft, self._build_page, self._shape)
        middle = row(self._side, (restyle(column((self._page, 1)), look="page"), 1), gap=0)
        wrap(self, column(self._header(), (middle, 1), self.banner, self._footer(), gap=0))
        self._add_keys()
        self.draft.watch(self._show)
        size_up(self, min(1060, max(640, parent.window().width())), 700)
        self.setModal(True)
        self.show()
        self._place.watch(self._arrived)
        parent.window().installEventFilter(self)

    def _first_draft(self, key: str) -> CharacterDraft:
        campaign = self._context.campaign
        if text := kept_text(self._context.preferences, key):
            try:
                draft = drafts.resumed_draft(campaign, text, self._saved)
            except Problem as problem:
                self.banner.report(problem)
            else:
                self.banner.tell(f"This is {_called(draft)}, as you left them.")
                return draft
        return drafts.first_draft(campaign, self._saved)

    @property
    def _steps(self) -> list[MakingStep]:
        steps = self._plans[self.draft.value.ruleset].steps
        return [each for each in steps if not (self._context.is_for_a_player and each.left_to_gm)]

    @property
    def _at(self) -> int:
        return max(0, min(self.draft.value.step, len(self._steps)))

    @property
    def _step(self) -> MakingStep | None:
        """The step in view, or None on the last page."""
        return [*self._steps, None][self._at]

    def _header(self) -> QWidget:
        def switch(now: CharacterDraft, key: str) -> CharacterDraft:
            return now if key == now.ruleset else replace(now, ruleset=key, step=0)

        def badges(now: Bound[Sequence[Badge]]) -> QWidget | None:
            found = [label(each.text, "strong", each.tone) for each in now.value]
            return flow(*found, gap=20) if found else None

        names = {key: self._context.system(key).ruleset.name for key in self._plans}
        system: QWidget = label(names[self.draft.value.ruleset], "muted")
        if len(names) > 1:
            system = Combo(self.draft.via(lambda now: now.ruleset, switch), names, "Rule system")
            system.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
            tipped(system, "The rules whose steps you follow. Switching loses nothing.")
        self._again = tipped(
            Button("Start again", self._start_again, "flat"), "Take back every choice"
        )
        self._undo = tipped(Button("Undo", self._kept.step_back, "flat"), "Ctrl+Z")
        totals = self.draft.derived(lambda now: self._plans[now.ruleset].totals(now.character))
        top = row(label(TITLE, "name"), system, STRETCH, self._undo, self._again, gap=12)
        whole = column(top, self._strip, Rebuilt(totals, badges), pad=(20, 12, 16, 12))
        return restyle(whole, look="ruled")

    def _step_chips(self, draft: Bound[CharacterDraft]) -> QWidget:
        titles = [*(each.title for each in self._steps), LAST]
        at = Bound(lambda: self._at, lambda place, _: self._browse(place))
        draft.on_refresh(at.refresh)
        return segments(at, dict(enumerate(titles)), "chip")

    def _footer(self) -> QWidget:
        self._back = tipped(Button("Back", partial(self._move, -1)), "Alt+Left. Nothing is lost.")
        self._roll = Button("Roll this step", self._roll_step, key="Ctrl+R", icon="dice-multiple")
        tipped(self._roll, "Let the dice choose. Undo brings back what was there.")
        self._rest = Button("Roll the rest", self._roll_rest)
        tipped(self._rest, "Roll whatever is still empty (Ctrl+Shift+R)")
        self._next = Button("Next", self._go_on, "primary", "Enter")
        self._next.wordings = ("Finish anyway",)
        return row(self._back, STRETCH, self._rest, self._roll, self._next, pad=(20, 12, 20, 12))

    def _add_keys(self) -> None:
        def run(callback: Callback) -> None:
            if finish_typing():
                attempt(self, callback)

        keys: dict[tuple[str, ...], Callback] = {
            ("Alt+Left",): partial(self._move, -1),
            ("Alt+Right",): partial(self._move, 1),
            ("Ctrl+Return", "Ctrl+Enter"): self._go_on,
            ("Ctrl+R",): self._roll_step,
            ("Ctrl+Shift+R",): self._roll_rest,
            ("Ctrl+Z",): self._kept.step_back,
            ("Ctrl+Y", "Ctrl+Shift+Z"): partial(self._kept.step_back, True),
            ("F1",): partial(manual.show, self, "making-a-character"),
            ("Ctrl+0",): lambda: self._go(len(self._steps)),
        }
        keys |= {(f"Ctrl+{number}",): partial(self._go, number - 1) for number in range(1, 10)}
        for chords, callback in keys.items():
            shortcut = QShortcut(self)
            shortcut.setKeys(sequences(*chords))
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(partial(run, callback))

    def _shape(self, now: CharacterDraft) -> object:
        """Says what a page is built from. A step watches the rest, but the last page does not."""
        said = [] if self._step else [each.summary(now.character) for each in self._steps]
        return self._place.value, now.character.id, said

    def _build_page(self, draft: Bound[CharacterDraft]) -> QWidget:
        step, count = self._step, len(self._steps)
        if step:
            content = step.build(draft)
        else:
            steps = self._plans[draft.value.ruleset].steps
            content = review_page(self._context, draft, steps, self._go)
        house = tipped(badge("house"), "These lists and figures are ours, and not the author’s.")
        title = label(step.title if step else LAST, "title")
        concerns = paragraph(tone="warning")
        if step:
            said = draft.derived(lambda now: " ".join(step.concerns(now)))
            said.watch(concerns.setText)
            said.watch(partial(set_shown, concerns))
        top = column(
            heading(f"Step {self._at + 1} of {count + 1}"),
            row(title, house if step and step.house else None, STRETCH),
            paragraph(step.about if step else LAST_ABOUT, "muted"),
            gap=4,
            pad=(24, 16, 24, 8),
        )
        fills = content.property("fills")  # it has a list that should take the spare room
        body = scrolled((content, 1) if fills else content, pad=(24, 8, 20, 12))
        return column(top, (body, 1), column(concerns, pad=(24, 4, 24, 8)) if step else None, gap=0)

    def _show(self, now: CharacterDraft) -> None:
        def listing(place: int, step: MakingStep) -> Listing:
            said = step.summary(now.character)
            marks = (Badge("check", "warning"),) if said and step.concerns(now) else ()
            return Listing(step.title, said or "Nothing yet", marks, rank=str(place))

        steps, step = self._steps, self._step
        rows = [listing(place, each) for place, each in enumerate(steps, 1)]
        rows.append(Listing(LAST, "Look it over", rank=str(len(rows) + 1)))
        self._rail.show_items(rows, [self._at])
        has_concerns = any(each.concerns(now) for each in steps)
        self._next.rename("Next" if step else "Finish anyway" if has_concerns else "Finish")
        self._back.setEnabled(self._at > 0)
        self._roll.setEnabled(step is not None)
        self._rest.setEnabled(any(each.is_open(now) for each in steps))
        self._undo.setEnabled(bool(self._kept.earlier))
        self._again.setEnabled(now.is_begun)

    def _arrived(self, _: object) -> None:
        """Puts the focus on the step's first control, unless the steps are being looked through."""
        step = self._step
        self._rail.reveal(self._at)
        announce(self, step.title if step else LAST)
        if self._is_browsing:
            return
        area = self._page.content.findChild(QScrollArea) if self._page.content else None
        inside = area.findChildren(QWidget) if area and step else []
        stops = (w for w in inside if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.isVisible())
        first = next((each for each in stops if not _takes_enter(each)), self._next)
        first.setFocus(Qt.FocusReason.TabFocusReason)  # which finds the chosen one of a group
        if isinstance(first, QLineEdit):
            first.selectAll()  # which the focus does not do until the window is active

    def _browse(self, place: int) -> None:
        focused = self.focusWidget() or self
        self._is_browsing = focused is self._rail or self._strip.isAncestorOf(focused)
        self._go(place)
        self._is_browsing = False

    def _go(self, place: int) -> None:
        self.draft.part(lambda v: v.step).set(max(0, min(place, len(self._steps))))

    def _move(self, by: int) -> None:
        self._go(self._at + by)

    def _go_on(self) -> None:
        if self._step:
            self._move(1)
        else:
            self._finish()

    def _roll_step(self) -> None:
        if step := self._step:
            self.draft.edit(step.roll)
            announce(self, step.summary(self.draft.value.character))

    def _roll_rest(self) -> None:
        now = self.draft.value
        for step in self._steps:
            if step.is_open(now):
                now = step.roll(now)
        self.draft.set(replace(now, step=len(self._steps)))

    def _start_again(self) -> None:
        blank = drafts.first_draft(self._context.campaign, self._saved)
        self.draft.set(replace(blank, ruleset=self.draft.value.ruleset))
        self.banner.tell(
            "Every choice has been taken back.", callbacks={"Undo": self._kept.step_back}
        )

    def _finish(self) -> None:
        campaign, now = self._context.campaign, self.draft.value
        if not now.character.name.strip():
            self._go(next(place for place, step in enumerate(self._steps) if step.names))
        who = drafts.save_made(campaign, now, self._context.chance)
        self.accept()
        self._kept.forget()
        self._made(who)

    def reject(self) -> None:
        if not finish_typing():
            return
        super().reject()
        now, parent = self.draft.value, self.parentWidget()
        if now.is_begun and parent and (banner := banner_of(parent)):
            told = f"Your work on {_called(now)} is kept, to finish later."
            banner.tell(told, callbacks={"Carry on": self._reopen})

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:  # of the window whose campaign this is
            self.reject()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_wide = self.width() >= with_text(WIDE)
        self._side.setVisible(is_wide)
        self._strip.setVisible(not is_wide)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            focused = self.focusWidget()
            (focused if _takes_enter(focused) else self._next).click()


def _takes_enter(widget: QWidget | None) -> TypeGuard[Button]:
    return isinstance(widget, Button) and not widget.isCheckable()


def _called(draft: CharacterDraft) -> str:
    return draft.character.name.strip() or "your unnamed character"
