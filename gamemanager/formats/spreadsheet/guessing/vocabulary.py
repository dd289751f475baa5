"""Lists the words that other people use for our columns and for our kinds of record."""

import re
from functools import lru_cache

from gamemanager.core import spreadsheet_cells
from gamemanager.core.text import fold, singulars
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES

LONGEST_HEADER = 80
# Players may see what these columns hold, so each word must plainly mean that column.
_SYNONYMS = {
    KIND: "type category recordtype itemtype charactertype",
    "Role": "occupation profession job career",
    "Agency": "organisation employer",
    "Gear": "inventory possessions belongings",
    "Tags": "keywords labels",
    "Magazine": "magazinesize mag",
    NOTES: "description desc",
}
_HEADER_FOR = {word: header for header, words in _SYNONYMS.items() for word in words.split()}
_KIND_WORDS = {
    "agent": "agent pc investigator party",
    "npc": "npc villager townsfolk contact suspect",
    "monster": "monster creature beast bestiary enemy foe adversary",
    "weapon": "weapon gun firearm pistol rifle grenade armoury armory arsenal",
    "armour": "armour",
    "shield": "shield",
    "gear": "gear item equipment tool loot",
}
_KIND_FOR = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_NAME_WORDS = ("character", "person", "who", "title", "nom", "nombre", "nome", "naam", "nazwa")
_OTHERS_NAMES = {"player", "user", "file", "last", "sur", "nick", "family", "real", "true", "code"}
# Many games have figures with these headers, and mean other things by them.
_COMMON_TO_GAMES = (
    "melee ranged shooting evasion class weapon unarmed power wits empathy coordination points "
    "tier defence cover form technology base wounds injuries resilience fortitude skill skills "
    "effectiveness magazine talents features"
)


def words_of(text: str) -> list[str]:
    """Splits “display_name”, “DisplayName” and “Display name” alike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:LONGEST_HEADER])
    return re.findall(r"[^\W\d_]+", fold(spaced).replace("armor", "armour").replace("oury", "ory"))


def synonym(header: str) -> str:
    """Returns the header of ours that this one is another word for, or else an empty text."""
    if name_rank(header):
        return NAME
    return _HEADER_FOR.get(spreadsheet_cells.key(header[:LONGEST_HEADER]), "")


def name_rank(header: str) -> int:
    """Says how surely a column with that header holds the names: from 0, not at all, to 3."""
    *first, last = words_of(header) or [""]
    if last in ("name", "names") and not _OTHERS_NAMES.intersection(first):
        is_plain = all(w in ("display", "full", "char", *_NAME_WORDS) or _kind(w) for w in first)
        return 3 if is_plain else 1
    if first[:1] == ["name"] and first[1:2] in ([], ["of"]):
        return 3
    if _kind(last) and first in ([], ["melee"], ["ranged"], ["magic"]):
        return 2
    return 2 if not first and last in _NAME_WORDS else 0


def kind_in(text: str) -> str:
    """Returns the one kind that a title such as “Melee weapons v2” speaks of, if there is one."""
    words = words_of(text)
    if "non" in words and "player" in words:
        return "npc"
    kinds = list(dict.fromkeys(filter(None, map(_kind, words))))
    if kinds == ["armour", "shield"]:
        return "armour"
    return kinds[0] if len(kinds) == 1 else ""


@lru_cache(4096)
def _kind(word: str) -> str:
    return next((_KIND_FOR[each] for each in (word, *singulars(word)) if each in _KIND_FOR), "")


def is_common_to_games(header: str) -> bool:
    return spreadsheet_cells.key(header) in _COMMON_TO_GAMES.split()


def is_figure(cell: str) -> bool:
    """Says whether a cell is a number, dice, a range or a sum of money, and not words."""
    return bool(re.fullmatch(r"\W{0,2}d?\d[\d\Wd]*", cell[:LONGEST_HEADER]))


def is_amount(cell: str) -> bool:
    """Says whether a cell is a figure, with or without a unit, as “15 m” is."""
    number, _, unit = cell.rpartition(" ")
    return is_figure(cell) or (is_figure(number) and len(unit) < 4)
