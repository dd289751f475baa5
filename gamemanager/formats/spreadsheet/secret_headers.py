"""Tells which of a spreadsheet's headers plainly say that a column is not for players."""

import re

from gamemanager.core import spreadsheet_cells
from gamemanager.core.text import fold

LONGEST = 60
_KEEPERS = "gm|dm|keeper|handler|referee|warden|storyteller|game ?master|dungeon ?master"
_SECRET = re.compile(
    rf"\b(secrets?|spoilers?|truths?|private|confidential|not for players)\b"
    rf"|\b({_KEEPERS})s? ?(notes?|only|info|information|eyes)\b|^(gm|dm)s?\b|\bhidden \w"
)


def is_the_secret(header: str) -> bool:
    """Says whether it is another name for the GM's secret, which its cells then replace."""
    key = spreadsheet_cells.key(header)
    return len(key) < 30 and bool(re.search("secrets?$|^(gm|handlers?)(notes?|only)$", key))


def is_secret(header: str) -> bool:
    """Says whether its cells belong in the secret, as those of “Keeper notes” or “gm_truth” do."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header[:LONGEST])
    words = " ".join(re.findall(r"[^\W_]+", fold(spaced).replace("'", "")))
    return is_the_secret(header) or bool(_SECRET.search(words))
