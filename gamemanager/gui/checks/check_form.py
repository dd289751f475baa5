"""Shows the form that asks everyone, or some, for the same check."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from gamemanager.app.campaign.campaign import ChangeNotice
from gamemanager.app.fight.group_check import CheckRow, GroupCheck
from gamemanager.app.library import party
from gamemanager.core.combat.checks import SKILL_MODIFIER
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound
from gamemanager.gui.checks.check_row import CheckRowView, FormCallbacks
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    label,
    menu_button,
    restyle,
    set_shown,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.fields import ENTER, stepper
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import (
    STRETCH,
    WidgetSlot,
    column,
    row,
    scrolled,
    show_focus_soon,
    stack,
)
from gamemanager.gui.widgets.sticky_footer import StickyFooter

HOW = "Type the players’ dice. An empty box is rolled for you. Results go into the journal."


def _short_names(people: Sequence[Character]) -> list[str]:
    """Returns first names if these are all agents who can be told apart by them."""
    first = [each.title.split()[0] for each in people]
    will_do = len(set(first)) == len(first) and all(each.kind == "agent" for each in people)
    return first if will_do else [each.title for each in people]


class _Form(QFrame):
    """Shows a check under one rule system."""

    def __init__(self, context: Context, ruleset: str, title: str) -> None:
        super().__init__()
        self._context, self.check = context, GroupCheck(context.campaign, ruleset, context.chance)
        self._views: list[CheckRowView] = []
        self._rows, scale = WidgetSlot(), self.check.rules.difficulty
        self.what = LineEdit("What is attempted", placeholder="What do they attempt?")
        self.what.typed.connect(self._set_attempt)
        difficulty = Bound.draft(scale.usual)
        steps = stepper(difficulty, scale.name, scale.lowest, scale.highest)
        difficulty.on_refresh(lambda: self._set_difficulty(difficulty.value))
        self._for_all = menu_button("Skill for all", self._skills)
        self._roll = Button("Roll", self._roll_the_rest, "primary", "Enter")
        self._clear = Button("Clear", self._begin_again, "flat")
        top = row(
            label(title, "name") if title else None,
            (self.what, 1),
            tipped(label(scale.name, "muted"), scale.about),
            tipped(steps, scale.about),
            self._for_all,
        )
        how = squeezable(tipped(label(HOW, "hint"), HOW))
        bottom = row((how, 1), self._clear, self._roll, pad=(0, 6, 0, 6))
        self._footer = footer = StickyFooter(self, bottom, top)
        stack(self, top, self._rows, footer, gap=4, pad=(12, 8, 12, 2))
        footer.float_row()
        restyle(self, look="card").setAccessibleName("Check")

    def ask(self, people: Sequence[Character]) -> None:
        self.check.ask(people)
        self.check.forget_undone()
        if [view.part for view in self._views] != self.check.rows:
            form = FormCallbacks(self._refresh, self._roll_the_rest, self._focus_after)
            self._views = [CheckRowView(self.check, part, form) for part in self.check.rows]
            self._rows.hold(column(*self._views, gap=0))
        self._refresh()

    @property
    def _is_finished(self) -> bool:
        """Whether there are results, and nobody is left who could roll."""
        is_begun = any(part.result for part in self.check.rows)
        return is_begun and all(part.problem and not part.typed for part in self.check.waiting)

    def _refresh(self) -> None:
        rows = self.check.rows
        names = _short_names([part.person for part in rows])
        width = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        for view, name in zip(self._views, names, strict=True):
            view.refresh(name, width, self._context.shows_odds)
        is_begun = any(part.result for part in rows)
        self._roll.rename(
            "Next check" if self._is_finished else "Roll the rest" if is_begun else "Roll"
        )
        self._roll.setEnabled(any(part.is_asked for part in rows))
        set_shown(self._clear, is_begun and not self._is_finished)
        set_shown(self._for_all, rows and self.check.prepared(rows[0])[1].skills)

    def _set_attempt(self, text: str) -> None:
        self.check.what = text
        if self._is_finished:
            self._clear_rows()
            self._refresh()

    def _set_difficulty(self, difficulty: int) -> None:
        if difficulty != self.check.difficulty:
            self.check.difficulty = difficulty
            # In the middle of a check this is a correction, so the dice need not be typed again.
            kept = {} if self._is_finished else {part: part.typed for part in self.check.rows}
            self._reopen_all()
            for part, typed in kept.items():
                part.typed = typed
            self._refresh()

    def _reopen_all(self) -> None:
        for part in self.check.rows:
            self.check.reopen(part)

    def _clear_rows(self) -> None:
        self._reopen_all()
        for part in self.check.rows:
            blank = CheckRow(part.person)
            part.typed, part.skill, part.adjust = blank.typed, blank.skill, blank.adjust

    def _begin_again(self) -> None:
        self.what.setFocus()
        self._clear_rows()
        self.check.what = ""
        self.what.show_text("")
        self._refresh()

    def _skills(self) -> list[MenuChoice]:
        prepared = (self.check.prepared(part)[1] for part in self.check.rows)
        names = dict.fromkeys(skill.name for each in prepared for skill in each.skills)
        return [(name, partial(self._use_skill, name)) for name in names]

    def _use_skill(self, name: str) -> None:
        self._reopen_all()
        for part in self.check.rows:
            roll = self.check.prepared(part)[1].offers[0].roll
            part.skill, part.adjust = name, part.adjust.switch(roll, SKILL_MODIFIER, True)
        self._refresh()
        self._focus_after(None)

    def _roll_the_rest(self) -> None:
        if self._is_finished:
            self._begin_again()
            return
        self.check.roll(self.check.waiting)
        self._refresh()
        QTimer.singleShot(0, self, self._footer.uncover)
        if bad := next((v for v in self._views if v.part.problem and v.part.typed), None):
            bad.dice.setFocus()

    def _focus_after(self, part: CheckRow | None) -> None:
        """Moves to the dice of the next one who is asked, or from the last to the button."""
        later = self._views[self.check.rows.index(part) + 1 :] if part else self._views
        boxes: list[QWidget] = [view.dice for view in later if view.part.is_asked]
        (boxes[0] if boxes else self._roll).setFocus()
        show_focus_soon(self.window())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif isinstance(self.focusWidget(), Button):
            self._roll.click()
        else:
            self._focus_after(None)  # from the attempt or the difficulty, which must not roll


class CheckForm(WidgetSlot):
    """Shows a check for some people under the rules in use, and follows the campaign's changes."""

    def __init__(
        self, context: Context, people: Callable[[], Sequence[Character]], title: str = ""
    ) -> None:
        super().__init__()
        self._context, self._people, self._title = context, people, title
        self._form: _Form | None = None
        # Not at once, since a change may come from the middle of a roll.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.refresh)
        listeners, listener = context.campaign.listeners, self._changed
        listeners.append(listener)

        def stop_listening() -> None:
            with suppress(ValueError):  # closing the campaign removes them all
                listeners.remove(listener)

        self.destroyed.connect(stop_listening)

    def refresh(self) -> None:
        campaign = self._context.campaign
        if self._changed not in campaign.listeners:  # it has been closed
            return
        key, people = party.rules_in_use(campaign).key, self._people()
        if not self._form or self._form.check.ruleset.key != key:
            what = self._form.check.what if self._form else ""
            self._form = _Form(self._context, key, self._title)
            self._form.check.what = what
            self._form.what.show_text(what)
            self.hold(self._form)
            self.setFocusProxy(self._form.what)
        self._form.ask(people)
        set_shown(self._form, people)

    def keep_typed(self) -> None:
        """Makes the check of everyone whose dice have been typed, before the form is closed."""
        for view in self.findChildren(CheckRowView):
            view.keep_typed()

    def _changed(self, notice: ChangeNotice) -> None:
        if self.isVisible():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()


def ask_for_check(parent: QWidget, context: Context, ids: Sequence[str]) -> None:
    """Opens the form in a window of its own, for those of the records that are characters."""
    campaign = context.campaign

    def people() -> list[Character]:
        entries = (campaign.index[key] for key in ids if key in campaign.index)
        found = campaign.readable(each for each in entries if not each.trashed)
        return [each for each in found if isinstance(each, Character)]

    form, shown = CheckForm(context, people), campaign.rulebook.shown
    rules: Bound[str] = Bound.draft(party.rules_in_use(campaign).key)
    rules.on_refresh(lambda: party.use_rules(campaign, rules.value))
    choice = segments(rules, {each.key: each.name for each in shown}) if shown[1:] else None
    content = column(
        row(choice, STRETCH) if choice else None, (scrolled(form, pad=(0, 0, 0, 0)), 1)
    )
    form.refresh()
    size = 1040, min(640, 240 + 60 * len(ids))
    Panel(parent, "Ask for a check", content, {}, size, "Close").finished.connect(form.keep_typed)
    form.setFocus()
