"""Writes a log as text to post somewhere. Users' own words never turn into markup."""

import re
from collections.abc import Callable, Iterable, Sequence

from gamemanager.core.combat.logs.log import DICE, LogLine, Span, plain, spans

ASIDE = "aside"  # the tone of book-keeping that a transcript leaves out


def escaped(text: str) -> str:
    """Escapes text so that Markdown shows it as it was typed, on one line."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.splitlines()))


def line_start(text: str) -> str:
    # At the start of a line, these would open a list or draw a rule.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+]))", r"\1\\", text)


def _markdown(span: Span) -> str:
    text = escaped(span.text)
    if span.style in DICE:
        return f"`{text}` "
    return f"**{text.strip()}**" if span.style == "name" else text


def _bbcode(span: Span) -> str:
    # Forums share no way to escape a tag, but none reads one with a zero-width space in it.
    text = span.text.replace("[", "[\u200b")
    if span.style in DICE:
        return f"({text})"
    return f"[b]{text}[/b]" if span.style == "name" else text


def _markdown_line(line: LogLine) -> str:
    text = re.sub(" +", " ", "".join(map(_markdown, spans(line)))).strip()
    text = line_start(text)
    return f"\n### {text}\n" if line.tone == "heading" else f"- {text}"


def _bbcode_line(line: LogLine) -> str:
    text = "".join(map(_bbcode, spans(line)))
    return f"\n[b][u]{text}[/u][/b]" if line.tone == "heading" else text


FORMATS: dict[str, Callable[[LogLine], str]] = {
    "Text": lambda line: ("\n" if line.tone == "heading" else "") + plain(line),
    "Markdown": _markdown_line,
    "BBCode": _bbcode_line,
}


def transcript(lines: Iterable[LogLine], format: str) -> str:
    return "\n".join(FORMATS[format](line) for line in lines if line.tone != ASIDE).strip()


def last_round(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Returns the lines from the last round's heading on. Only such a heading has a number."""
    starts = (n for n, line in enumerate(lines) if line.tone == "heading" and line.parts)
    return lines[max(starts, default=0) :]
