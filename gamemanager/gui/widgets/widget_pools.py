"""Widgets that are used again. In a fight, building them afresh would be most of a key press."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QLayout, QMenu, QVBoxLayout, QWidget

from gamemanager.gui.widgets.basics import Button, Callback, restyle, set_shown, tipped
from gamemanager.gui.widgets.flow_layout import FlowLayout
from gamemanager.gui.widgets.layout import FLUSH, Changing

W = TypeVar("W", bound=QWidget)


class WidgetPool(Changing, Generic[W]):
    """Widgets of one kind, from the top down. Those that are not needed now are hidden."""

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
            self.lead(self.findChildren(QWidget))
        for spare in self._made[count : self._in_use]:
            self.keep_focus_from(spare)
            spare.hide()
        for needed in self._made[self._in_use : count]:
            set_shown(needed, True)
        self._in_use = count
        set_shown(self, count)
        return self._made[:count]


class ButtonSpec(NamedTuple):
    """How one of the `ButtonPool` looks."""

    text: str
    look: str = ""
    key: str = ""
    on: bool | None = None  # None for one that is not a switch
    tip: str = ""
    name: str = ""  # its accessible name, if that is not its text
    about: str = ""


class _Reused(Button):
    def __init__(self) -> None:
        super().__init__("", self._pressed)
        self.callback: Callback = lambda: None
        self._face = ButtonSpec("")

    def _pressed(self) -> None:
        self.setChecked(bool(self._face.on))  # until the deed has changed it
        if isinstance(menu := self.callback(), QMenu):
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def wear(self, face: ButtonSpec) -> None:
        was, self._face = self._face, face
        if face == was:
            return
        self.rekey(face.key)
        if face.look != was.look:
            self.setText("")  # only new text makes Qt work out the size again
        self.rename(face.text)
        self.setAccessibleName(face.name or face.text)
        self.setAccessibleDescription(face.about)
        self.setCheckable(face.on is not None)
        self.setChecked(bool(face.on))
        restyle(tipped(self, face.tip), look=face.look)


class ButtonPool(WidgetPool[_Reused]):
    """Left to right, wrapping like words. A deed may return a menu, to drop down."""

    def __init__(self, gap: int = 8) -> None:
        super().__init__(_Reused, gap)

    def _arranged(self, gap: int) -> QLayout:
        self.flow = FlowLayout(self, gap)
        return self.flow

    def offer(self, choices: Sequence[tuple[ButtonSpec, Callback]]) -> Sequence[Button]:
        buttons = self.take(len(choices))
        for button, (face, callback) in zip(buttons, choices, strict=True):
            button.wear(face)
            button.callback = callback
        return buttons
