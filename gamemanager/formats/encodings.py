"""Turns bytes into text, for files that do not say how they were saved."""

import codecs
import re
import unicodedata

from gamemanager.core.errors import Problem

AGAIN = "Save it again as UTF-8."
SAMPLE = 200_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WESTERN = {"cp1252": "", "mac_roman": "Mac Roman", "cp850": "DOS Western"}


class NotText(Problem):
    """The bytes are not text in any encoding."""


def decode(data: bytes) -> tuple[str, str]:
    """Returns the text, and the name of its encoding if that was a guess which could be wrong."""
    encoding, guess = _encoding(data)
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Problem(f"Line {line} is not valid {encoding.upper()} text. {AGAIN}") from error
    if "\0" in text:
        raise NotText("It is not text. Save it as CSV, XLSX or JSON.")
    return text, guess


def _encoding(data: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding, ""
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) / 8:
        return "utf-16-be" if even > odd else "utf-16-le", ""
    read = data.decode("utf-8", "replace")
    bad = read.count("\ufffd") - data.count("\ufffd".encode())
    good = len(read) - len(read.encode("ascii", "ignore")) - bad
    if bad <= good:  # with any of both it is a mixture, and decoding names the line
        return "utf-8", ""
    return _legacy(b"\n".join(re.findall(rb"(?m)^.*[\x80-\xff].*", data))[:SAMPLE])


def _legacy(sample: bytes) -> tuple[str, str]:
    """Guesses the encoding of text that is not Unicode.

    It prefers Windows-1252 unless that reads as nonsense, because detection is unreliable on a few
    short names.
    """
    best = min(_WESTERN, key=lambda encoding: _oddities(sample.decode(encoding, "replace")))
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(len(run) for run in runs if len(run) > 2) * 2 < sum(map(len, runs)):
        return best, _WESTERN[best]
    from charset_normalizer import from_bytes  # slow to load

    found = from_bytes(sample).best()
    return (found.encoding, found.encoding) if found else (best, best)


def _oddities(text: str) -> int:
    """Counts the signs of a wrong encoding: odd symbols after a letter, and capitals mid-word."""
    odd = text.count("\ufffd") * 5
    for before, mark in re.findall(r"(?<=([A-Za-z]))([^\x00-\x7f])", text):
        if unicodedata.category(mark).startswith("L"):
            odd += mark in "ƒˆ" or (mark.isupper() and before.islower())
        else:
            odd += mark not in "’”…–—»«“®™°²³·\xa0\xad"
    return odd
