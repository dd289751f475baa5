"""Keeps widgets to use again, because building them afresh would make a fight's keys slow."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QLayout, QMenu, QVBoxLayout, QWidget

from gamemanager.gui.widgets.basics import Button, Callback, caption, restyle, set_shown, tipped
from gamemanager.gui.widgets.flow_layout import FlowLayout
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import FLUSH, TabOrderKeeper

W = TypeVar("W", bound=QWidget)


class WidgetPool(TabOrderKeeper, Generic[W]):
    """Stacks widgets of one kind from the top down, and hides those that are not needed now."""

    def __init__(self, make: Callable[[], W], gap: int = 8) -> None:
        super().__init__()
        self._make, self._layout = make, self._arranged(gap)
        self._made: list[W] = []
        self._in_use = 0

    def _arranged(self, gap: int) -> QLayout:
        layout = QVBoxLayout(self)
        layout.setSpacing(gap)
        layout.setContentsMargins(*FLUSH)
        return layout

    def take(self, count: int) -> list[W]:
        if count > len(self._made):
            while count > len(self._made):
                self._made.append(self._make())
                self._layout.addWidget(self._made[-1])
            self.put_in_tab_order(self.findChildren(QWidget))
        for spare in self._made[count : self._in_use]:
            self.keep_focus_from(spare)
            spare.hide()
        for needed in self._made[self._in_use : count]:
            set_shown(needed, True)
        self._in_use = count
        set_shown(self, count)
        return self._made[:count]


class ButtonSpec(NamedTuple):
    """Describes how one button of a `ButtonPool` looks."""

    text: str
    look: str = ""
    key: str = ""
    on: bool | None = None  # None for one that is not a switch
    tip: str = ""
    name: str = ""  # its accessible name, if that is not its text
    about: str = ""
    radio: bool = False  # it is one of a single choice


class _Reused(Button):
    def __init__(self) -> None:
        super().__init__("", self._pressed)
        self.callback: Callback = lambda: None
        self._spec = ButtonSpec("")

    def _pressed(self) -> None:
        self.show_checked(bool(self._spec.on))  # until the callback has changed it
        if isinstance(menu := self.callback(), QMenu):
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def apply_spec(self, spec: ButtonSpec) -> None:
        was, self._spec = self._spec, spec
        if spec == was:
            return
        self.rekey(spec.key)
        if spec.look != was.look:
            self.setText("")  # only new text makes Qt work out the size again
        self.rename(spec.text)
        self.setAccessibleName(spec.name or spec.text)
        self.setAccessibleDescription(spec.about or spec.tip)
        is_ticked_chip = spec.look == "chip" and spec.on is not None
        self.wordings = (caption(f"✓ {spec.text.removeprefix('✓ ')}"),) if is_ticked_chip else ()
        self.setAutoExclusive(spec.radio)
        self.setCheckable(spec.on is not None)
        self.show_checked(bool(spec.on))
        restyle(tipped(self, spec.tip), look=spec.look)


class ButtonPool(WidgetPool[_Reused]):
    """Lays out reused buttons like words. A button's callback may return a menu to drop down."""

    def __init__(self, gap: int = 8) -> None:
        super().__init__(_Reused, gap)
        key_group(self)

    def _arranged(self, gap: int) -> QLayout:
        self.flow = FlowLayout(self, gap)
        return self.flow

    def offer(self, choices: Sequence[tuple[ButtonSpec, Callback]]) -> Sequence[Button]:
        buttons = self.take(len(choices))
        for button, (spec, callback) in zip(buttons, choices, strict=True):
            button.apply_spec(spec)
            button.callback = callback
        return buttons
