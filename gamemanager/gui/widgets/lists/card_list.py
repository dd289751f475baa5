"""Shows a card for each value in a list, and keeps the cards to show another record's list."""

from collections.abc import Callable
from itertools import takewhile
from operator import eq
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import set_shown
from gamemanager.gui.widgets.layout import FLUSH, TabOrderKeeper

T = TypeVar("T")


class _Card(NamedTuple):
    widget: QWidget
    refresh: Callable[[], None]
    close: Callable[[], None]


class CardList(TabOrderKeeper, Generic[T]):
    """Stacks the cards that `build` makes, given the list and a place in it.

    A card must watch whatever it shows. When an edit puts a value with another `key` at its place,
    it is built again with those after it, so that nothing unfolded or open passes to that value.
    """

    def __init__(
        self,
        values: Bound[tuple[T, ...]],
        build: Callable[[Bound[tuple[T, ...]], int], QWidget],
        key: Callable[[T], object],
    ) -> None:
        super().__init__()
        self._values, self._build, self._key = values, build, key
        self._cards: list[_Card] = []
        self._keys: list[object] = []
        self._subject = values.subject()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(*FLUSH)
        self._layout.setSpacing(8)
        values.on_refresh(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        old, self._keys = self._keys, [self._key(each) for each in self._values.value]
        was, self._subject = self._subject, self._values.subject()
        if was == self._subject and old != self._keys:
            self._drop_from(sum(takewhile(bool, map(eq, old, self._keys))))
        for index, card in enumerate(self._cards):
            if index < len(self._keys):
                card.refresh()
            set_shown(card.widget, index < len(self._keys))
        if len(self._cards) < len(self._keys):
            for index in range(len(self._cards), len(self._keys)):
                fork, close = self._values.fork()
                self._cards.append(_Card(self._build(fork, index), fork.refresh, close))
                self._layout.addWidget(self._cards[-1].widget)
                set_shown(self._cards[-1].widget, True)
            self.put_in_tab_order(
                w for card in self._cards for w in card.widget.findChildren(QWidget)
            )
        set_shown(self, self._keys)

    def _drop_from(self, index: int) -> None:
        going, self._cards = self._cards[index:], self._cards[:index]
        for card in going:
            card.close()
            self.keep_focus_from(card.widget)
            card.widget.hide()
            self._layout.removeWidget(card.widget)
            card.widget.deleteLater()
