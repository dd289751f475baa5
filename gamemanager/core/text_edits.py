"""Groups edits to a text a few words at a time for undo, and merges them with somebody else's."""

from bisect import bisect_left
from typing import NamedTuple

MOST_WORDS, MOST_LETTERS = 3, 40  # in one step of undo
MOST_UNSPACED = 12  # the same, for scripts such as Chinese, which have no spaces
_FIRST_UNSPACED = "\u0e00"  # Thai


class TextEdit(NamedTuple):
    """Replaces one stretch of a text with another."""

    at: int
    removed: str
    inserted: str

    @staticmethod
    def between(before: str, after: str) -> "TextEdit":
        """Finds the shortest such edit. Slices are compared, since a text may be very long."""
        most = min(len(before), len(after))
        start = bisect_left(range(most), True, key=lambda n: not after.startswith(before[: n + 1]))
        end = bisect_left(
            range(most - start), True, key=lambda n: not after.endswith(before[-n - 1 :])
        )
        return TextEdit(start, before[start : len(before) - end], after[start : len(after) - end])

    @property
    def end(self) -> int:
        return self.at + len(self.removed)

    @property
    def size(self) -> int:
        return len(self.removed) + len(self.inserted)

    @property
    def inverse(self) -> "TextEdit":
        return TextEdit(self.at, self.inserted, self.removed)

    def applied_to(self, text: str) -> str:
        return text[: self.at] + self.inserted + text[self.end :]


class TypingRun:
    """Keeps what is typed into one box, as steps of a few words that can be undone and redone."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.applied = 0  # how many of the steps are not undone
        self._steps: list[TextEdit] = []
        self._letters: str | None = None  # of the last step, while it can still grow
        self._deleting = False

    def record(self, text: str) -> None:
        """Takes in what the box holds after a key, a paste or any other edit."""
        edit = TextEdit.between(self.text, text)
        if not edit.size:
            return
        self.drop_redo()
        if grown := self._grown(edit, text):
            self._steps[-1] = grown
            self._letters = f"{self._letters}{edit.inserted or edit.removed}"
        else:
            self._steps.append(edit)
            self._deleting = edit.size == 1 and not edit.inserted
            letters = edit.removed if self._deleting else edit.inserted
            self._letters = letters if len(letters) <= 1 else None
        self.text, self.applied = text, len(self._steps)

    def can_step(self, redo: bool = False) -> bool:
        return self.applied < len(self._steps) if redo else self.applied > 0

    def step(self, redo: bool = False) -> None:
        edit = self._steps[self.applied] if redo else self._steps[self.applied - 1].inverse
        self.text, self._letters = edit.applied_to(self.text), None
        self.applied += 1 if redo else -1

    def drop_redo(self) -> None:
        del self._steps[self.applied :]

    def _grown(self, edit: TextEdit, text: str) -> TextEdit | None:
        """Returns the last step with this key added to it, or None if the key begins another."""
        if self._letters is None or edit.size > 1 or self._deleting != bool(edit.removed):
            return None
        if _ends_step(self._letters, edit.inserted or edit.removed):
            return None
        last = self._steps[-1]
        grown = TextEdit.between(last.inverse.applied_to(self.text), text)
        return grown if grown.size <= last.size + 1 else None  # or the caret has been moved


def _ends_step(letters: str, letter: str) -> bool:
    if len(letters) >= (MOST_UNSPACED if letter >= _FIRST_UNSPACED else MOST_LETTERS):
        return True
    begins_word = letters[-1:].isspace() and not letter.isspace()
    return begins_word and (len(letters.split()) >= MOST_WORDS or "\n" in letters.lstrip())


def merged(base: str, mine: str, theirs: str) -> str:
    """Makes both edits to `base`. Where they overlap, what I wrote follows what they wrote."""
    my, their = TextEdit.between(base, mine), TextEdit.between(base, theirs)
    if my == their:
        return mine
    if my.end <= their.at and my.at < their.at:
        return my.applied_to(theirs)
    their_end = their.at + len(their.inserted)
    if my.at >= their.end:
        return my._replace(at=their_end + my.at - their.end).applied_to(theirs)
    return TextEdit(their_end, "", my.inserted).applied_to(theirs)
