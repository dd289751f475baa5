import pytest

from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.value import Value


class Profile(Value, frozen=True):
    nerve: int = 3


SLOT = ProfileSlot("test", Profile)


def test_a_missing_profile_is_the_default_and_other_profiles_are_kept():
    agent = Character(name="Ada", kind="agent", profiles={"other": {"x": 1}})
    assert (SLOT.filled(agent), SLOT.of(agent)) == (False, Profile(3))
    steadier = SLOT.put(agent, Profile(5))
    assert (SLOT.of(steadier), steadier.profiles["other"]) == (Profile(5), {"x": 1})


@pytest.mark.parametrize(
    ("stored", "reason"), [({"version": 2}, "newer"), ({"nerve": "lots"}, "unreadable")]
)
def test_a_profile_that_cannot_be_read_is_a_problem(stored, reason):
    with pytest.raises(Problem, match=reason):
        SLOT.of(Character(name="Ada", kind="agent", profiles={"test": stored}))


def carrying():
    agent = Character(name="Ada", kind="agent")
    for kind in ("weapon", "weapon", "armour", "gear"):
        agent = inventory.give(agent, Item(name=kind, kind=kind))
    return agent.inventory


def in_use(copies):
    return [copy.equipped for copy in copies]


def test_one_item_of_a_kind_is_in_use():
    copies = carrying()
    assert in_use(copies) == [True, False, True, False]
    assert in_use(inventory.equip(copies, copies[1].id)) == [False, True, True, False]


def test_putting_one_thing_away_leaves_the_rest():
    copies = carrying()
    assert in_use(inventory.equip(copies, copies[0].id, False)) == [False, False, True, False]
    assert inventory.equip(copies, copies[1].id, False) == copies
