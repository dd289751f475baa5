"""Supplies small pieces of wording, and reads, matches and sorts typed or pasted text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\ufe58\ufe63\uff0d", "-")
# Controls, soft hyphens, spaces of no width, and marks of direction.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2064\u2066-\u2069\ufeff\ufffe\uffff]"
)
# Joiners can be seen only between emoji, or letters of scripts such as Persian.
_IDLE_JOINERS = re.compile("(?<![^\x00-\u05ff])[\u200c\u200d]+|[\u200c\u200d]+(?![^\x00-\u05ff])")
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_LOOK_ALIKE = re.compile("[\ufb00-\ufb06\u2010\u2011]")  # ligatures, and two more hyphens
# Letters that Unicode does not decompose into a base and an accent, and marks that look alike.
_UNDECOMPOSED = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | {"þ": "th", "’": "'", "‘": "'", "“": '"', "”": '"', "\u200c": "", "\u200d": ""}
    | _DASHES
)
_SAMPLE = 5000  # letters at the start of a text, among which most of its alphabet will be
_FEW_LETTERS = 40  # up to which replacing each in turn is quicker than str.translate
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_NUMBER = re.compile("[0-9]+")
_PLURALS = (
    (r"(?<=.)s$", ""),
    (r"(s|x|z|ch|sh|o)es$", r"\1"),
    (r"ies$", "y"),
    (r"ves$", "f"),
    (r"ves$", "fe"),
    (r"men$", "man"),
)
INEXACT = 4  # the distance of a name that is not the one typed, in any spelling
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # names, on Windows


def as_it_looks(text: str, lines: bool = False) -> str:
    """Cleans text from a PDF or a web page into what somebody would have typed.

    Unseen marks go, ligatures become their letters, and odd spaces become plain ones. Unless
    `lines` is given, it is also put on one line, with single spaces and none at either end.
    """
    if not (text.isascii() and text.isprintable()):
        text = re.sub("\xad\n", "", _LINE_BREAK.sub("\n", text))
        text = _IDLE_JOINERS.sub("", _ODD_SPACE.sub(" ", _UNSEEN.sub("", text)))
        text = _LOOK_ALIKE.sub(lambda found: fold(found[0]), text)
        text = unicodedata.normalize("NFC", text)
        if not lines:
            text = re.sub(r"(?<=\w-)\n(?=\w)", "", text)
    return text if lines else " ".join(text.split())


def as_figures(text: str) -> str:
    """Cleans a typed number, dice or range, with a hyphen for every kind of dash or minus."""
    text = as_it_looks(text)
    return text if text.isascii() else "".join(map(_plain_figure, text))


def _plain_figure(mark: str) -> str:
    is_wide = "\uff01" <= mark <= "\uff5e"
    return _DASHES.get(mark) or (unicodedata.normalize("NFKC", mark) if is_wide else mark)


def fold(text: str) -> str:
    """Returns text as searches compare it: with no case, accents, unseen marks or kinds of dash."""
    text = text.lower()
    if text.isascii():
        return text
    # A long note has few different letters that change, so each is looked up only once.
    changes = {old: new for old in _letters_of(text) if (new := _fold_letter(old)) != old}
    if len(changes) > _FEW_LETTERS:
        return text.translate(str.maketrans(changes))
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def _letters_of(text: str) -> set[str]:
    """Returns the different letters of a text. It may leave out those that are ASCII."""
    if len(text) <= _SAMPLE:
        return set(_NOT_ASCII.findall(text))
    first = set(text[:_SAMPLE])
    return first.union(re.findall(f"[^{re.escape(''.join(sorted(first)))}]", text))


@cache
def _fold_letter(letter: str) -> str:
    if letter.isascii():
        return letter
    parts = unicodedata.normalize("NFKD", _UNSEEN.sub("", letter)).casefold()
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_UNDECOMPOSED)


def name_key(name: str) -> str:
    """Names with the same key are the same name, whatever their case, accents and spacing."""
    return fold(as_it_looks(name))


def singulars(key: str) -> list[str]:
    """Returns what a folded name could be the English plural of."""
    forms = (re.sub(plural, singular, key) for plural, singular in _PLURALS)
    return [form for form in forms if form != key]


def name_distance(name: str, typed: str) -> int:
    """Says how far a name is from what was typed, from 0 for the very same to INEXACT.

    In between come another case, other accents, and the name of which a plural was typed.
    """
    name, typed = as_it_looks(name), as_it_looks(typed)
    if name.casefold() == typed.casefold():
        return 0 if name == typed else 1
    key, wanted = fold(name), fold(typed)
    if key == wanted:
        return 2
    return 3 if len(key) <= len(wanted) and key in singulars(wanted) else INEXACT


def name_order(name: str) -> str:
    """Returns the key for sorting names, which puts “Scene 2” before “Scene 10”."""
    return folded_order(fold(name))


def folded_order(folded: str) -> str:
    """Returns the key for sorting a name that has been folded already."""
    return _NUMBER.sub(_with_length, folded)


def _with_length(number: re.Match[str]) -> str:
    digits = number[0].lstrip("0")
    return f"{len(digits):03}{digits}"


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = [*words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def file_stem(name: str) -> str:
    stem = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", name).split())[:60].strip(" .") or "Card"
    return f"_{stem}" if _RESERVED.fullmatch(stem.partition(".")[0]) else stem


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def whole_number(text: str, low: int, high: int) -> int | None:
    """Returns the number typed, or None if it is not a whole number in range."""
    typed = as_figures(text).removesuffix(".0")
    if re.fullmatch(r"[+-]? ?(\d+|\d{1,3}( \d{3})+)", typed):  # as in “− 2” and “1 200”
        typed = typed.replace(" ", "")
    try:
        number = int(typed)
    except ValueError:
        return None
    return number if low <= number <= high else None


def pips(current: int, total: int) -> str:
    return f"{current}/{total}" if total > 10 else "●" * current + "○" * (total - current)
