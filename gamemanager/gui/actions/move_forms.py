"""Shows the form of the chosen move, and keeps the forms that are reused."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.state import Command
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Move, ReusedForm
from gamemanager.gui.widgets.layout import WidgetSlot


class _Form:
    def __init__(self, move: Move, edited: Callable[["_Form"], None]) -> None:
        self._move, self.command = move, Bound.draft(move.command)
        self.widget: QWidget | None = (
            move.form.build(self.command, self._facts)
            if isinstance(move.form, ReusedForm)
            else move.form(self.command)
        )
        self.command.on_refresh(lambda: edited(self))

    def turn_to(self, move: Move) -> None:
        self._move = move
        self.command.set(move.command)

    def _facts(self) -> object:
        assert isinstance(self._move.form, ReusedForm)
        return self._move.form.facts


class MoveFormSlot(WidgetSlot):
    """Shows one move's form, and calls `edited` whenever that form changes its command."""

    def __init__(self, edited: Callable[[], None]) -> None:
        super().__init__()
        self._edited = edited
        self._shown: _Form | None = None
        self._kept: dict[object, _Form] = {}

    def show_for(self, move: Move) -> Bound[Command]:
        self.leave()
        key = move.form.build if isinstance(move.form, ReusedForm) else None
        if form := self._kept.get(key):
            form.turn_to(move)
        else:
            form = _Form(move, self._heard)
        if key:
            self._kept[key] = form
        self.hold(form.widget, lasting=bool(key))
        self._shown = form
        return form.command

    def leave(self) -> None:
        """Takes the focus from the form, so that half-typed text cannot reach the next move."""
        self._shown = None
        if self.content:
            self.keep_focus_from(self.content)

    def _heard(self, form: _Form) -> None:
        if form is self._shown:
            self._edited()
