"""Defines the lines of a fight's log.

A line is a fixed template and its parts. It is put into words only when somebody reads it, and
an old fight reads the same whatever has since become of the rules.
"""

from collections.abc import Iterator
from string import Formatter
from typing import NamedTuple

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.text import signed
from gamemanager.core.value import Value


class Rolled(Value, frozen=True):
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    lit: int = 0  # faces from this up are successes


LogPart = str | int | Rolled | tuple[Modifier, ...]


class LogLine(Value, frozen=True):
    """In a template, {:+} is a bonus, and {:name}, {:good}, {:bad} or {:muted} sets a style."""

    template: str
    parts: tuple[LogPart, ...] = ()
    tone: str = ""  # a style for the whole line, or "heading"
    by: int | None = None  # the combatant whose own dice these are


DICE = ("die", "success")


class Span(NamedTuple):
    text: str
    style: str = ""  # also one of DICE


def spans(line: LogLine) -> Iterator[Span]:
    parts = iter(line.parts)
    for literal, field, style, _ in Formatter().parse(line.template):
        if literal:
            yield Span(literal, line.tone)
        if field is None:
            continue
        part = next(parts)
        if isinstance(part, Rolled):
            for face in part.faces:
                yield Span(str(face), "success" if 0 < part.lit <= face else "die")
        elif isinstance(part, tuple):
            if part:
                yield Span(f" ({', '.join(m.text for m in part)})", "muted")
        elif isinstance(part, int) and style == "+":
            if part:
                yield Span(f" {signed(part)[0]} {abs(part)}", line.tone)
        else:
            text = str(part).replace("-", "−") if isinstance(part, int) else part
            yield Span(text, style or line.tone)


def plain(line: LogLine) -> str:
    return "".join(f"[{s.text}]" if s.style in DICE else s.text for s in spans(line))
