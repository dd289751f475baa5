"""Defines what the print window needs from each sort of thing that it prints."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.printing.drawing import Drawable
from gamemanager.printing.paper_layout import PaperLayout

T = TypeVar("T")


class Counting(Protocol):
    """Passes items on one by one, and may show how far it has got."""

    def __call__(self, items: Iterable[T], /) -> Iterable[T]: ...


def uncounted(items: Iterable[T], /) -> Iterable[T]:
    return items


class FormJob(NamedTuple):
    page_size: tuple[float, float]  # in millimetres
    pdf: Callable[[str, Counting], bytes]  # given its title


class PrintJob(NamedTuple):
    size: int  # how many items `pages` and `save_pictures` pass through their counter
    pages: Callable[[Counting], Iterable[Drawable]]
    save_pictures: Callable[[Path, Counting], int]  # in a folder; it returns how many
    warnings: list[str]
    mark_printed: Callable[[], None] = lambda: None
    is_partial: bool = False  # it was cut short for the preview
    notices: Sequence[str] = ()  # which, unlike warnings, do not hold up the job
    form: FormJob | None = None  # for a fillable PDF, which can only be saved


class PrintChoices(Protocol):
    """Holds the left side of the print window, and makes the job that is chosen there."""

    panel: QWidget

    @property
    def layout(self) -> PaperLayout: ...

    @property
    def record_count(self) -> int: ...

    @property
    def file_name(self) -> str: ...

    def watch(self, changed: Callable[[], None]) -> None:
        """Calls a function now, and after each change of a choice."""

    def job(self, counting: Counting, most: int | None = None) -> PrintJob:
        """Gathers all, or enough to preview. With nothing to print, it raises a Problem."""
