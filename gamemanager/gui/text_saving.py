"""Says what a text box and the object that saves its typing need of each other."""

from typing import Protocol

from PySide6.QtWidgets import QWidget


class TypedText(Protocol):
    """Describes a text box, as its saver uses it."""

    saved: str

    def is_cut_off(self) -> bool: ...

    def write(self, text: str, typing: str) -> None: ...

    def move_to_twin(self, page: QWidget, text: str) -> bool: ...


class TextSaver(Protocol):
    """Describes a saver, as a text box uses it. `shell.typing_saver` has the real one."""

    def waits_on(self, box: TypedText) -> bool: ...

    def typed(self, box: TypedText, before: str, after: str) -> None: ...

    def start_afresh(self, box: TypedText, text: str) -> None: ...

    def save(self) -> bool: ...
