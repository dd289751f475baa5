"""What the random fights of every rule system share about items that change hands."""

from collections import Counter

from gamemanager.core.combat.items import moving
from gamemanager.core.combat.items.commands import Drop, Give, PickUp, Take

ITEM_COMMANDS = (Give, Drop, PickUp, Take)


def item_candidates(combat, state, actor, chance):
    def some(item):
        return item.copy.id, chance.randint(1, item.copy.count)

    found, fighters = [], state.fighters
    if held := moving.held_by(combat, fighters[actor]):
        other = chance.choice(fighters).id
        found.append(Give(actor, other, *some(chance.choice(held)), chance.random() < 0.5))
        found.append(Drop(actor, *some(chance.choice(held))))
    if lying := moving.on_the_ground(combat, state):
        item = chance.choice(lying)
        found.append(PickUp(actor, item.holder, *some(item), chance.random() < 0.5))
    fallen = [f for f in fighters if moving.can_be_searched(combat, state, f)]
    if loot := [item for fighter in fallen for item in moving.held_by(combat, fighter)]:
        item = chance.choice(loot)
        found.append(Take(actor, item.holder, *some(item)))
    return found


def stock(state, joined):
    """Counts each kind of item on the ground and on the first so many combatants."""
    copies = [c for f in state.fighters[:joined] for c in f.as_record().inventory]
    counts = Counter()
    for copy in (*copies, *(each.copy for each in state.ground)):
        counts[copy.item.id] += copy.count
    return counts


def assert_items_conserved(before, after, may_use_up=False):
    """Nothing is ever made. Only a command that throws something may leave less."""
    was, now = (stock(state, len(before.fighters)) for state in (before, after))
    assert now <= was if may_use_up else now == was
    assert all(each.copy.count > 0 and not each.copy.equipped for each in after.ground)
    for fighter in after.fighters:
        ids = [copy.id for copy in fighter.record.inventory]
        assert len(set(ids)) == len(ids)
