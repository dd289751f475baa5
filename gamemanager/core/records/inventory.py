"""Changes what a character carries, wears and wields."""

from collections.abc import Iterable

import msgspec

from gamemanager.core.records.patches import difference, patched
from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.value import document, replace

Inventory = tuple[Carried, ...]


def is_free(inventory: Iterable[Carried], kind: str) -> bool:
    """Says whether an item of that kind could be put to use without putting another away."""
    return kind != "gear" and not any(c.equipped and c.item.kind == kind for c in inventory)


def give(character: Character, item: Item, count: int = 1) -> Character:
    """Adds a copy of an item. The first weapon, armour or shield is taken in hand or put on."""
    copy = Carried(item=item, count=count, equipped=is_free(character.inventory, item.kind))
    return replace(character, inventory=(*character.inventory, copy))


def equip(inventory: Inventory, copy_id: str, equipped: bool = True) -> Inventory:
    """Puts a copy to use, in place of any other of its kind, or puts it away."""
    kind = next(c.item.kind for c in inventory if c.id == copy_id)
    return tuple(
        replace(c, equipped=equipped and c.id == copy_id)
        if c.id == copy_id or (equipped and c.item.kind == kind)
        else c
        for c in inventory
    )


def is_outdated(copy: Carried, source: Item) -> bool:
    mine = copy.item
    return mine.id == source.id and (mine.name, mine.notes, mine.profiles) != (
        source.name,
        source.notes,
        source.profiles,
    )


def updated(character: Character, source: Item) -> Character:
    copies = (replace(c, item=source) if is_outdated(c, source) else c for c in character.inventory)
    return replace(character, inventory=tuple(copies))


def titled(copy: Carried, count: int | None = None) -> str:
    """Names a copy, with its number if that is not one."""
    count = copy.count if count is None else count
    return copy.item.title + (f" ×{count}" if count != 1 else "")


def edited_copy(before: Carried, after: Carried, live: Carried) -> tuple[Carried, list[str]]:
    """Makes on `live` the edits that turned `before` into `after`, and lists them in words.

    The number is left alone, and so is what is in hand, which changes from turn to turn.
    """
    is_worn = after.equipped if after.item.kind == "armour" else before.equipped
    after = replace(after, id=before.id, count=before.count, equipped=is_worn)
    if after == before:
        return live, []
    edits = difference(document(before), document(after))
    edited = msgspec.convert(patched(document(live), edits), Carried)
    told = []
    if edited.equipped != live.equipped:
        told.append(f"{edited.item.title}: {'put on' if edited.equipped else 'taken off'}")
    if replace(edited, equipped=live.equipped) != live:
        renamed = edited.item.title != live.item.title
        told.append(f"{live.item.title}: {f'now {edited.item.title}' if renamed else 'altered'}")
    return edited, told
