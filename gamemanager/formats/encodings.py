"""Turns bytes into text, for files that do not say how they were saved."""

import codecs
import locale
import re
from itertools import islice
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened

# What the GM can choose from: each title, by the name of its Python codec.
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac Roman)",
    "cp850": "Western European (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
}
MOST_ACCENTED = 5
_NOT_TEXT = "It is not text. Save it as CSV, XLSX or JSON."
# chardet has a name for each form, with and without a byte order mark.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ACCENTED = re.compile(r"[^\x00-\x7f]")
_CELL_EDGE = re.compile(r'[,;|"\t\r\n]')


class NotText(Problem):
    """The bytes are not text in any encoding."""


class WrongEncoding(Problem):
    """The bytes are not text in the encoding that was guessed or chosen. Another may read them."""


class DecodedText(NamedTuple):
    text: str
    encoding: str  # the name of the codec that read it

    @property
    def is_doubtful(self) -> bool:
        """Says whether another encoding might be the right one, as it cannot be for Unicode."""
        return not (self.encoding.startswith("utf") or self.text.isascii())

    @property
    def accented(self) -> tuple[str, ...]:
        """Returns the first few names, or other short runs of text, that depend on the encoding."""
        found: dict[str, None] = {}
        for letter in islice(_ACCENTED.finditer(self.text), 2000):
            at = letter.start()
            before = _CELL_EDGE.split(self.text[max(0, at - 25) : at])[-1]
            after = _CELL_EDGE.split(self.text[at : at + 35])[0]
            if not _ACCENTED.search(before):
                found[shortened((before + after).strip())] = None
        return (*islice(filter(None, found), MOST_ACCENTED),)

    @property
    def remarks(self) -> list[str]:
        """Says what the text was read as, if that could be wrong."""
        if not self.is_doubtful:
            return []
        names = listed(f"“{each}”" for each in self.accented) or "only spaces"
        return [f"Read as {title(self.encoding)}, which gives {names}."]


def title(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.upper())


def codec_name(typed: str) -> str:
    """Returns the codec's own name for an encoding, such as `cp1250` for `Windows-1250`."""
    try:
        "a".encode(typed)  # which refuses codecs that are not for text, too
    except (LookupError, ValueError) as error:
        raise Problem(
            f"“{shortened(typed)}” is not an encoding. Some that are: utf-8, windows-1252, "
            "windows-1250, windows-1251, windows-1254 and mac-roman."
        ) from error
    return codecs.lookup(typed).name


def decode(data: bytes, chosen: str = "", spares_unicode: bool = False) -> DecodedText:
    """Reads the bytes in the chosen encoding, or else in the likeliest one.

    `spares_unicode` is for a choice that was made for many files, some of which may not need it.
    """
    likeliest = _likeliest(data) if spares_unicode or not chosen else ""
    encoding = codec_name(likeliest if likeliest.startswith("utf") else chosen or likeliest)
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise WrongEncoding(
            f"Line {line} is not {title(encoding)} text. Choose its encoding, or save it as UTF-8."
        ) from error
    if "\0" in text:
        raise NotText(_NOT_TEXT)
    return DecodedText(text, encoding)


def _likeliest(data: bytes) -> str:
    import chardet  # slow to load

    # With more candidates than these, short files in Windows-1252 are misread.
    candidates = (*_UNICODE, "cp1252", locale.getencoding())
    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=candidates, compat_names=False
    )
    if not found["encoding"]:
        raise NotText(_NOT_TEXT)
    return found["encoding"]
