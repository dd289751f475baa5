"""Defines what a fight stores about items that change hands, and what a rule system adds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from gamemanager.core.records.inventory import edited_copy
from gamemanager.core.records.record_types import Carried
from gamemanager.core.value import Value, replace

ItemAction = Literal["give", "drop", "pick up", "take"]
ItemMarks = dict[str, int]  # what only the fight knows of an item, such as that it is jammed
SceneT = TypeVar("SceneT")
StateT = TypeVar("StateT")
FighterT = TypeVar("FighterT")


class LooseItem(Value, frozen=True):
    """Holds an item that lies on the ground, or is on its way from one combatant to another."""

    copy: Carried
    holder: int  # who had it last
    marks: ItemMarks = {}


class ItemOrigin(Value, frozen=True):
    """Says whose item a moved copy first was. Copies of one monster share their items' ids."""

    owner: int
    item: str  # its id in that combatant's inventory
    is_part: bool = False  # it was split off a stack, whose ammunition stayed with the rest


def without_profiles(copy: Carried) -> Carried:
    return replace(copy, profiles={})


@dataclass(frozen=True)
class ItemRules(Generic[SceneT, StateT, FighterT]):
    """Holds what a rule system supplies so that items can change hands under it."""

    # Pays for the action, given its words after “is about to”. Returns whether it still happens.
    pay: Callable[[SceneT, int, ItemAction, str], bool]
    costs: Mapping[ItemAction, str]  # each in a sentence
    ammunition: Callable[[StateT, Carried, ItemMarks], str] = lambda state, copy, marks: ""
    is_loose: Callable[[Carried], bool] = lambda copy: True  # and not part of its owner
    can_wield: Callable[[StateT, FighterT, Carried], bool] = lambda state, fighter, copy: True
    # The ids of items that its own rules have put on the ground, and still list as theirs.
    dropped: Callable[[FighterT], tuple[str, ...]] = lambda fighter: ()
    marks: Callable[[FighterT, str], ItemMarks] = lambda fighter, item: {}
    released: Callable[[FighterT, str], FighterT] = lambda fighter, item: fighter
    received: Callable[[FighterT, str, ItemMarks], FighterT] = lambda fighter, item, marks: fighter
    # Returns a stack as a part that is taken off it would be, with none of its spare ammunition.
    split_off: Callable[[Carried], Carried] = without_profiles
    # Given a copy before the fight, after it and on the sheet now: the sheet's, and its changes.
    written: Callable[[Carried, Carried, Carried], tuple[Carried, list[str]]] = edited_copy
