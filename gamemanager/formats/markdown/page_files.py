"""Reads the text of a page's file, and marks the files that are not the GM's own pages."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import front_matter, outline
from gamemanager.core.markdown import limits as page_limits
from gamemanager.core.markdown.parser import parse_from
from gamemanager.formats import encodings, file_reading, limits

# Each is a line of front matter.
STAT_BLOCK, PLAYERS_COPY = "gamemanager: stat block", "gamemanager: copy for players"
MOST_UNCLOSED = 5_000  # brackets; the parser slows down badly on many more
_DEEP_LINE = re.compile(rf"^[ \t>*+\d.)-]{{{page_limits.DEEPEST_NESTING // 2}}}", re.M)


class PageText(NamedTuple):
    text: str
    has_crlf: bool  # every line of the file ended as it does on Windows
    decoded: encodings.DecodedText


def read(place: str, encoding: str = "") -> PageText:
    """Reads a page. A folder may be mixed, so `encoding` is only for one that is not Unicode."""
    data = file_reading.read(Path(place), limits.PAGE_BYTES)
    try:
        decoded = encodings.decode(data, encoding, spares_unicode=True)
    except encodings.NotText as problem:
        raise Problem(
            "It is damaged, or is not text: it has bytes that are no letter."
        ) from problem
    text = decoded.text
    has_crlf = "\r" in text and text.count("\r\n") == text.count("\n") == text.count("\r")
    text = with_plain_line_ends(text)
    page_limits.check_length(text)
    if max(text.count("[") - text.count("]"), text.count("](") - text.count(")")) > MOST_UNCLOSED:
        raise Problem(f"It has over {MOST_UNCLOSED:,} brackets that are never closed.")
    if _DEEP_LINE.search(text):
        for stretch in filter(_DEEP_LINE.search, outline.stretches(text)):
            parse_from(stretch)  # which refuses what is nested too deeply
    return PageText(text, has_crlf, decoded)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def digest(content: str | bytes) -> str:
    """Returns a short digest. That of a text is the same however its lines end."""
    if isinstance(content, str):
        content = with_plain_line_ends(content).encode(errors="replace")
    return blake2b(content, digest_size=8).hexdigest()


def marked(text: str, mark: str) -> str:
    return f"---\n{mark}\n---\n{text}"


def has_mark(text: str, mark: str) -> bool:
    return mark in text and mark in text[: front_matter.fenced_end(text)].splitlines()
