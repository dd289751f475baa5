"""Defines what a section of the main window supplies when it is more than a list of records."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound


class SectionPage(NamedTuple):
    """Describes a page that is not a record's. It is built again only when its key changes."""

    key: object
    subject: Bound[Any]
    build: Callable[[Bound[Any]], QWidget]


class SectionView(QWidget):
    """Is a section's own middle column, or its whole width. It is built when first opened.

    Beside a middle column, the window shows `page()`, or else the page of `chosen_ids()`.
    """

    moved = Signal()  # something else has been chosen
    made = Signal(str, bool)  # a new record's id, and whether it still needs a name

    def enter(self, bookmark: Sequence[str]) -> None:
        """Is called each time that the section opens, with a `bookmark`, record ids or nothing."""
        self.reload()

    def reload(self) -> None:
        """Follows a change to the campaign. It is called only while the section is open."""

    def chosen_ids(self) -> list[str]:
        """Returns the records that the Record menu and Print apply to."""
        return []

    def print_scopes(self) -> dict[tuple[str, ...], str]:
        """Names the records that Print should offer, if they are not those of `chosen_ids`."""
        return {}

    def bookmark(self) -> list[str]:
        """Returns what `enter` needs to come back to the same place."""
        return self.chosen_ids()

    def page(self) -> SectionPage | None:
        return None

    def add_new(self) -> bool:
        """Does what New means here. Returns False to make the section's first kind of record."""
        return False

    def start_filtering(self) -> bool:
        """Puts the focus in the section's filter. Returns False if it has none."""
        return False
