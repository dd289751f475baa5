"""Small pieces of wording, and the folding that searches ignore case and accents by."""

import re
import unicodedata
from collections.abc import Iterable

# Letters that Unicode does not decompose into a base and an accent.
_UNDECOMPOSED = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | {"þ": "th", "’": "'", "‘": "'"}
)
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # names, on Windows


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_UNDECOMPOSED)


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
    return " · ".join(part for part in parts if part)


def whole_number(text: str, low: int, high: int) -> int | None:
    """The number typed, or None if it is not a whole number in range."""
    try:
        number = int(text.strip().replace("−", "-").removesuffix(".0"))
    except ValueError:
        return None
    return number if low <= number <= high else None


def pips(current: int, total: int) -> str:
    return f"{current}/{total}" if total > 10 else "●" * current + "○" * (total - current)
