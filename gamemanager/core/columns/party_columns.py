"""Defines what a rule system shows of each member of the party, and how it resupplies them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from gamemanager.core.combat.state import Badge, R
from gamemanager.core.records.record_types import Carried, Character


class Phrase(NamedTuple):
    """Holds words that stay together on a line."""

    text: str
    tone: str = ""
    skill: str = ""  # the name of the skill that it stands for, if any
    record: str = ""  # the id of the record that it names, if any


class PartyCell(NamedTuple):
    phrases: tuple[Phrase, ...] = ()
    badges: tuple[Badge, ...] = ()
    boxes: tuple[str, ...] = ()  # each one's tone, or "" for an empty box
    explained: str = ""  # shown when it is pointed at, and read out in place of the boxes

    @property
    def text(self) -> str:
        words = " ".join(phrase.text for phrase in self.phrases)
        said = ", ".join(filter(None, (words, *(badge.text for badge in self.badges))))
        return said or self.explained.partition("\n")[0]


class PartyColumn(NamedTuple):
    title: str
    cell: Callable[[Character], PartyCell]


class Resupplied(NamedTuple):
    character: Character
    reloaded: tuple[str, ...] = ()  # the names of the weapons
    short: tuple[str, ...] = ()  # each weapon that could not be filled, with what it holds


@dataclass(frozen=True)
class PartyRules(Generic[R]):
    columns: Callable[[R], list[PartyColumn]]
    # A system that keeps no count of ammunition between fights has nothing to do.
    resupply: Callable[[Character, R], Resupplied] | None = None
    # Names each wound that a character has, with that character as they would be without it.
    without_each_wound: Callable[[Character], Iterable[tuple[str, Character]]] = lambda who: ()


WELL = PartyCell((Phrase("Well", "muted"),))
NO_WEAPON = PartyCell((Phrase("Nothing", "muted"),))


def with_commas(phrases: Iterable[Phrase], when_empty: str = "None") -> PartyCell:
    """Makes a cell that lists the phrases."""
    *first, last = [*phrases] or [Phrase(when_empty, "muted")]
    return PartyCell((*(each._replace(text=f"{each.text},") for each in first), last))


def equipped(character: Character, kind: str) -> Carried | None:
    """Returns the item of that kind that is in hand or worn."""
    in_use = (copy for copy in character.inventory if copy.equipped and copy.count)
    return next((copy for copy in in_use if copy.item.kind == kind), None)
