"""Writes values into a spreadsheet's cells, and reads them back as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold, listed, shortened

T = TypeVar("T")
CellValue = str | int
MOST_ENTRIES = 1000
NOTHING = ("-", "–", "—", "n/a")  # typed where a number, a choice or a list does not apply

_DASHES = str.maketrans("−–—\u2010\u2011\u2012", "------")
_BRACKETS = r"\([^()\n;]*+\)"
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}|{_MONTH}[ -]\d{{1,4}}"
    rf"|\d\d?(?:-|\.? ){_MONTH}(?:[ -]\d{{2,4}})?)(?:[ T]00:00(?::00)?)?",
    re.IGNORECASE,
)
_YES = {"yes", "y", "true", "x", "1", "10", "trained", "✓", "✔"}
_NO = {"", "no", "n", "false", "0", "00", "none", "untrained"}


class CellFormat(NamedTuple):
    read: Callable[[str, Any], Any]  # given the text, and the value that it replaces
    show: Callable[[Any], CellValue]
    about: str = ""
    choices: tuple[str, ...] = ()  # all that a cell can say, if that is fixed
    is_simple: bool = False  # it holds one figure, choice or line, which its text alone decides


@lru_cache(8192)
def key(text: str) -> str:
    """Returns a key for a name that ignores case, accents, punctuation and US spelling."""
    plain = fold(text).replace("armor", "armour").replace("defense", "defence")
    return re.sub(r"[\W_]+", "", plain.replace("ization", "isation")) or plain.strip()


def spelt(text: str, names: Iterable[str]) -> str | None:
    """Returns whichever of the names the text means, or None if it means none of them."""
    known = list(names)
    wanted = key(text)
    return text if text in known else next((name for name in known if key(name) == wanted), None)


@lru_cache(1024)
def whole(text: str, low: int, high: int) -> int:
    typed = unicodedata.normalize("NFKC", text).translate(_DASHES).strip()
    # Not “1,000” or “1.000”, which are a thousand to some and one to others.
    found = re.fullmatch(r"([+-]?)\s*(\d{1,12})(?:[.,]00?)?", typed)
    if not found or not low <= int(found[1] + found[2]) <= high:
        raise Problem(f"“{shortened(text)}” is not a whole number from {low} to {high}.")
    return int(found[1] + found[2])


def number(low: int, high: int, optional: bool = False) -> CellFormat:
    return CellFormat(
        lambda text, _: None if optional and not text else whole(text, low, high),
        lambda value: "" if value is None else value,
        f"A whole number from {low} to {high}",
        is_simple=True,
    )


def one_of(text: str, options: Mapping[T, str], also: Mapping[str, T] | None = None) -> T:
    """Returns the option that the text names, by its label or by its stored value."""
    wanted = key(text)
    for value, name in options.items():
        if wanted in (key(name), key(str(value))):
            return value
    if also and wanted in also:
        return also[wanted]
    names = listed((name for name in options.values() if name), "or")
    raise Problem(f"“{shortened(text)}” is not {names}.")


def choice(options: Mapping[T, str], also: Mapping[str, T] | None = None) -> CellFormat:
    return CellFormat(
        lambda text, _: one_of(text, options, also),
        lambda value: options.get(value, ""),
        listed((name for name in options.values() if name), "or"),
        tuple(options.values()),
        is_simple=True,
    )


def flag(yes: str = "Yes", no: str = "") -> CellFormat:
    def read(text: str, _: object) -> bool:
        word = key(text)
        if word not in _YES and word not in _NO:
            raise Problem(f"“{shortened(text)}” is not {yes} or {no or 'No'}.")
        return word in _YES

    about = f"{yes} or {no or 'No'}"
    return CellFormat(read, lambda on: yes if on else no, about, (no, yes), is_simple=True)


def is_date(text: str) -> bool:
    """Says whether the text is a date, as spreadsheet programs write one."""
    return bool(_DATE.fullmatch(text))


def checked_dice(text: str) -> str:
    if is_date(text):
        raise Problem(
            f"The spreadsheet turned this cell into a date, “{text}”. "
            "Write it as dice, such as d3, and not as 1-3."
        )
    if as_dice := dice.for_range(text):
        return as_dice
    typed = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    typed = re.sub(r"(?<=\d)[.,]00?$", "", typed)
    dice.parse(typed)
    return re.sub(r"\s+", "", typed)


def split(text: str, separators: str = ";,") -> list[str]:
    """Splits a list into its entries. Quotation marks or brackets keep a separator inside one."""
    is_short = len(text) <= MOST_ENTRIES
    if is_short and separators == ";," and not ("," in text or '"' in text or "\n" in text):
        return [*filter(None, map(str.strip, text.split(";")))]
    entry = rf'[^\S\n]*+"((?:[^"]|"")*+)"[^\S\n]*(?=[{separators}\n]|\Z)'
    entry += rf"|((?:{_BRACKETS}|[^{separators}\n])++)"
    found = [
        (plain or quoted.replace('""', '"')).strip() for quoted, plain in re.findall(entry, text)
    ]
    if len(found) > MOST_ENTRIES:
        raise Problem(f"A list holds at most {MOST_ENTRIES:,} entries.")
    return [*filter(None, found)]


def quoted(text: str, separators: str) -> str:
    bare = re.sub(_BRACKETS, "", text) if "(" in text else text
    needed = text.startswith('"') or any(map(bare.__contains__, separators + "\n"))
    needed = needed or text.lower() in NOTHING
    return '"' + text.replace('"', '""') + '"' if needed else text


def join(entries: Iterable[str], separators: str = ";,") -> str:
    return "; ".join([quoted(entry.strip(), separators) for entry in entries])


def entries(
    read: Callable[[str], T | None], show: Callable[[T], str], about: str, separators: str = ";,"
) -> CellFormat:
    """Makes the format of a list. An entry whose words are unchanged keeps its whole old value."""

    def read_all(text: str, before: tuple[T, ...]) -> tuple[T, ...]:
        if not before:
            return tuple([each for each in map(read, split(text, separators)) if each is not None])
        known: dict[str, list[T]] = {}
        for each in reversed(before):
            known.setdefault(show(each).strip(), []).append(each)
        found = (known[t].pop() if known.get(t) else read(t) for t in split(text, separators))
        return tuple(each for each in found if each is not None)

    def show_all(values: tuple[T, ...]) -> str:
        return join(map(show, values), separators) if values else ""

    return CellFormat(read_all, show_all, about)


def marked(text: str, mark: str) -> tuple[str, bool]:
    """Splits text such as “Latin (in training)” into its name and whether it has that mark."""
    has = text.endswith(")") and text.lower().endswith(f"({mark})")
    return (text[: -len(mark) - 2].strip() if has else text), has


def rated(text: str, low: int, high: int) -> tuple[str, int]:
    """Splits text such as “Pilot 2” into its name and its rating."""
    name, _, rating = text.replace("\xa0", " ").rpartition(" ")
    if not name.strip(" :"):
        raise Problem(f"“{shortened(text)}” needs a name and then a number, as in “Pilot 2”.")
    return name.strip().removesuffix(":"), whole(rating, low, high)


def _line(text: str, _: object) -> str:
    return " ".join(text.split())


TEXT = CellFormat(lambda text, _: text, str, "Text")
LINE = CellFormat(_line, str, "Text", is_simple=True)
WORDS = entries(str, str, "A list")
DICE = CellFormat(lambda text, _: checked_dice(text), str, "Dice, such as 2d6+1")
ANY_DICE = CellFormat(lambda text, _: text and checked_dice(text), str, DICE.about)
