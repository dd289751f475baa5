"""Finds the items in a fight and moves them, so that none is ever made or lost."""

from gamemanager.core.combat.item_rules import ItemOrigin, LooseItem
from gamemanager.core.combat.state import PRISONERS, CombatRules, F, S, Scene
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import MOST_OF_ONE, Carried
from gamemanager.core.value import replace


def origin_of(state: S, holder: int, item: str) -> ItemOrigin:
    return state.origins.get(item) or ItemOrigin(holder, item)


def _all_of(combat: CombatRules[S, F], fighter: F) -> list[LooseItem]:
    rules = combat.items
    copies = (c for c in fighter.as_record().inventory if c.count and rules.is_loose(c))
    return [LooseItem(copy, fighter.id, rules.marks(fighter, copy.id)) for copy in copies]


def held_by(combat: CombatRules[S, F], fighter: F) -> list[LooseItem]:
    """Lists what a combatant could part with: what is in hand first, and what is worn last."""
    dropped = combat.items.dropped(fighter)
    held = [each for each in _all_of(combat, fighter) if each.copy.id not in dropped]
    return sorted(held, key=lambda each: (each.copy.item.kind == "armour", not each.copy.equipped))


def on_the_ground(combat: CombatRules[S, F], state: S) -> list[LooseItem]:
    lying = list(state.ground)
    for fighter in combat.fighters(state):
        if dropped := combat.items.dropped(fighter):
            lying += [each for each in _all_of(combat, fighter) if each.copy.id in dropped]
    return lying


def can_be_searched(combat: CombatRules[S, F], state: S, fighter: F) -> bool:
    """Says whether a combatant is a prisoner, or has fallen and still lies there."""
    if fighter.left:
        return fighter.way_out in PRISONERS
    return not (combat.is_standing(state, fighter) or combat.goals.has_got_away(fighter))


def described(
    combat: CombatRules[S, F], state: S, item: LooseItem, count: int | None = None
) -> str:
    """Names an item with its number and its ammunition."""
    ammunition = combat.items.ammunition(state, item.copy, item.marks)
    return f"{inventory.titled(item.copy, count)} {ammunition}".strip()


def in_hand(combat: CombatRules[S, F], fighter: F, kind: str) -> Carried | None:
    copies = (each.copy for each in held_by(combat, fighter))
    return next((copy for copy in copies if copy.equipped and copy.item.kind == kind), None)


def can_be_held(combat: CombatRules[S, F], state: S, fighter: F, copy: Carried) -> bool:
    """House: a weapon or shield goes straight into the hand, but armour is only carried."""
    return copy.item.kind in ("weapon", "shield") and combat.items.can_wield(state, fighter, copy)


def _with_inventory(fighter: F, copies: inventory.Inventory) -> F:
    return fighter.with_record(replace(fighter.as_record(), inventory=copies))


def _is_same(one: LooseItem, other: LooseItem) -> bool:
    return (one.holder, one.copy.id) == (other.holder, other.copy.id)


def lift(scene: Scene[S, F], item: LooseItem, count: int) -> LooseItem:
    """Takes some or all of an item from where it is. The caller must then put that somewhere."""
    rules, copy, left = scene.combat.items, item.copy, item.copy.count - count
    rest = (replace(copy, count=left),) if left else ()
    if any(_is_same(each, item) for each in scene.state.ground):
        ground: list[LooseItem] = []
        for each in scene.state.ground:
            ground += [replace(each, copy=c) for c in rest] if _is_same(each, item) else [each]
        scene.state = replace(scene.state, ground=tuple(ground))
    else:
        holder = scene[item.holder]
        copies = holder.as_record().inventory
        kept = tuple(c for each in copies for c in (rest if each.id == copy.id else (each,)))
        holder = _with_inventory(holder, kept)
        scene.put(holder if left else rules.released(holder, copy.id))
    origin = origin_of(scene.state, item.holder, copy.id)
    if left:
        copy, origin = rules.split_off(copy), replace(origin, is_part=True)
    if left or copy.id not in scene.state.origins:
        copy = replace(copy, id=scene.fresh_id())
        scene.state = replace(scene.state, origins=scene.state.origins | {copy.id: origin})
    moved = replace(copy, count=count, equipped=False)
    return LooseItem(moved, item.holder, {} if left else item.marks)


def _stacked(scene: Scene[S, F], one: LooseItem, other: LooseItem) -> LooseItem | None:
    """Puts two pieces of one stack together again, unless that would lose anything."""
    state, count = scene.state, one.copy.count + other.copy.count
    first, second = (origin_of(state, each.holder, each.copy.id) for each in (one, other))
    if (first.owner, first.item, one.copy.item) != (second.owner, second.item, other.copy.item):
        return None
    stack, part = (one, other) if second.is_part else (other, one)
    is_plain = not part.marks and scene.combat.items.split_off(part.copy) == part.copy
    if not (is_plain and (first.is_part or second.is_part)) or count > MOST_OF_ONE:
        return None
    return replace(stack, copy=replace(stack.copy, count=count, equipped=one.copy.equipped))


def put_down(scene: Scene[S, F], item: LooseItem) -> None:
    ground = list(scene.state.ground)
    for place, each in enumerate(ground):
        if each.holder == item.holder and (stack := _stacked(scene, each, item)):
            ground[place] = stack
            break
    else:
        ground.append(item)
    scene.state = replace(scene.state, ground=tuple(ground))


def hand_to(scene: Scene[S, F], who: int, item: LooseItem, wield: bool | None = None) -> None:
    """Gives a combatant a lifted item. Unless told, they take it in hand if that hand is free."""
    combat, fighter = scene.combat, scene[who]
    copies, item = list(fighter.as_record().inventory), replace(item, holder=who)
    place = len(copies)
    for each in held_by(combat, fighter):
        if stack := _stacked(scene, each, item):
            place, item = copies.index(each.copy), stack
            del copies[place]
            break
    copy, origin = item.copy, origin_of(scene.state, who, item.copy.id)
    if origin.owner == who and not origin.is_part and all(c.id != origin.item for c in copies):
        copy = replace(copy, id=origin.item)
    if wield is None:
        is_free = not in_hand(combat, fighter, copy.item.kind)
        wield = is_free and can_be_held(combat, scene.state, fighter, copy)
    carried = (*copies[:place], copy, *copies[place:])
    fighter = _with_inventory(fighter, inventory.equip(carried, copy.id) if wield else carried)
    scene.put(combat.items.received(fighter, copy.id, item.marks))
