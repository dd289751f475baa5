"""Keeps each campaign's unfinished character on this computer, and takes back changes to it."""

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.making.drafts import CharacterDraft, draft_text
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.inputs.text_boxes import NotesField, TextField

UNFINISHED = "unfinished_characters"


def kept_text(preferences: Preferences, key: str) -> str:
    return str(preferences.get(UNFINISHED, dict[str, str]()).get(key, ""))


def keep_text(preferences: Preferences, key: str, text: str) -> None:
    kept = preferences.get(UNFINISHED, dict[str, str]()) | {key: text}
    preferences.put(UNFINISHED, {key: text for key, text in kept.items() if text})


class KeptDraft:
    """Binds to a draft, which it keeps at every change. A run of typing is one step to undo."""

    def __init__(self, preferences: Preferences, key: str, draft: CharacterDraft) -> None:
        self._preferences, self._key, self._draft = preferences, key, draft
        self.earlier: list[CharacterDraft] = []
        self._undone: list[CharacterDraft] = []
        self._typed_in: QWidget | None = None
        self.bound = Bound(lambda: self._draft, self._write)

    def _write(self, new: CharacterDraft, _: str) -> None:
        if replace(new, step=self._draft.step) != self._draft:
            box = QApplication.focusWidget()
            # Until the draft has taken it, what was typed differs from what the box last showed.
            is_typing = (
                isinstance(box, TextField | NotesField) and box.typed_text() != box.bound_text.saved
            )
            if not (is_typing and box is self._typed_in):
                self.earlier.append(self._draft)
            self._typed_in = box if is_typing else None
            self._undone.clear()
        self._show(new)

    def step_back(self, redo: bool = False) -> None:
        source, target = (self._undone, self.earlier) if redo else (self.earlier, self._undone)
        if source:
            target.append(self._draft)
            self._typed_in = None
            self._show(source.pop())

    def _show(self, draft: CharacterDraft) -> None:
        self._draft = draft
        keep_text(self._preferences, self._key, draft_text(draft) if draft.is_begun else "")
        self.bound.refresh()

    def forget(self) -> None:
        keep_text(self._preferences, self._key, "")
