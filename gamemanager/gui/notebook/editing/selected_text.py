"""Holds a text and its selection, which is what every formatting command takes and returns."""

import re
from typing import NamedTuple

LINE_START = re.compile(
    r"(?P<quote>(?: {0,3}> ?)*)(?P<indent>[ \t]*)"
    r"(?P<mark>(?P<heading>#{1,6} +)|(?P<bullet>[-*+] +|(?P<number>\d{1,9})[.)] +)"
    r"(?P<box>\[[ xX]\](?: +|$))?|(?P<callout>(?<=[> ])\[!(?P<type>[^\]]*)\][+-]? *))?"
)


def line_start(line: str) -> re.Match[str]:
    """Returns the marks that begin a line: its quote, indent, and heading, bullet or callout."""
    found = LINE_START.match(line)
    assert found  # every part of it is optional
    return found


class SelectedText(NamedTuple):
    text: str
    start: int  # a Python index, like `end`
    end: int

    @property
    def selected(self) -> str:
        return self.text[self.start : self.end]

    @property
    def line_span(self) -> tuple[int, int]:
        """The start and end of the lines that the selection touches."""
        last = self.end - 1 if self.selected.endswith("\n") else self.end
        end = self.text.find("\n", last)
        return self.text.rfind("\n", 0, self.start) + 1, len(self.text) if end < 0 else end

    @property
    def lines(self) -> list[str]:
        first, last = self.line_span
        return self.text[first:last].split("\n")

    def at(self, start: int, end: int | None = None) -> "SelectedText":
        return SelectedText(self.text, start, start if end is None else end)

    def replaced(self, start: int, end: int, new: str) -> "SelectedText":
        """Replaces one stretch, and keeps the selection on the same words."""

        def moved(place: int) -> int:
            return place if place < start else max(place, end) + len(new) - (end - start)

        text = self.text[:start] + new + self.text[end:]
        return SelectedText(text, moved(self.start), moved(self.end))

    def typed(self, before: str, selected: str = "", after: str = "") -> "SelectedText":
        """Replaces the selection with three pieces, and selects the middle one."""
        text = self.text[: self.start] + before + selected + after + self.text[self.end :]
        start = self.start + len(before)
        return SelectedText(text, start, start + len(selected))

    def typed_apart(self, before: str, selected: str = "", after: str = "") -> "SelectedText":
        """Does the same for a block, such as a table, which needs an empty line on each side."""
        above, below = self.text[: self.start][-2:], self.text[self.end :][:2]
        over = 2 - (len(above) - len(above.rstrip("\n"))) if above.strip("\n") else 0
        under = 2 - (len(below) - len(below.lstrip("\n"))) if below.strip("\n") else 0
        return self.typed("\n" * over + before, selected, after + "\n" * under)

    def grown_over(self, belongs: re.Pattern[str]) -> "SelectedText":
        """Selects whole lines, with all those above and below that match the pattern."""
        first, last = self.line_span
        while first and belongs.match(self.at(first - 1).lines[0]):
            first = self.at(first - 1).line_span[0]
        while last < len(self.text) and belongs.match(self.at(last + 1).lines[0]):
            last = self.at(last + 1).line_span[1]
        return self.at(first, last)
