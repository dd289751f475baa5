"""Splits a typed list at its commas."""

import re
from collections.abc import Iterable

from gamemanager.core.text import name_key

# An entry runs to the next comma that is outside brackets and quotation marks, and not in a number.
_ENTRY = re.compile(r'(?:\([^()]*\)|"[^"]*"|“[^”]*”|(?<=\d),(?=\d{3}(?!\d))|[^,])+')
_QUOTED = re.compile(r'["“]([^"“”]*,[^"“”]*)["”]')


def split_list(text: str, known: Iterable[str] = ()) -> list[str]:
    """Returns the entries of “Firearms, Breaching”.

    An entry keeps a comma that is in brackets, in quotation marks, in a number such as 1,000, or
    in one of the `known` entries.
    """
    with_commas = {name_key(each): each.count(",") for each in known if "," in each}
    parts = [part.strip() for part in _ENTRY.findall(text) if part.strip()]
    entries = []
    while parts:
        sizes = range(min(len(parts), 1 + max(with_commas.values(), default=0)), 1, -1)
        size = next((n for n in sizes if name_key(", ".join(parts[:n])) in with_commas), 1)
        entry = ", ".join(parts[:size])
        entries.append(quoted[1].strip() if (quoted := _QUOTED.fullmatch(entry)) else entry)
        del parts[:size]
    return entries
