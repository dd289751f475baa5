import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core import inventory
from gamemanager.core.errors import Problem
from gamemanager.core.patches import difference, patched
from gamemanager.core.records import Character, Item, Slot
from gamemanager.core.value import Value

KEYS = st.sampled_from("abc")
LEAVES = st.none() | st.integers(0, 2) | st.lists(st.integers(0, 2), max_size=2)
DOCUMENTS = st.dictionaries(
    KEYS, st.recursive(LEAVES, lambda inner: st.dictionaries(KEYS, inner), max_leaves=5)
)


class Profile(Value, frozen=True):
    nerve: int = 3


SLOT = Slot("test", Profile)


@given(DOCUMENTS, DOCUMENTS)
def test_a_difference_turns_one_document_into_the_other(before, after):
    assert patched(before, difference(before, after)) == after
    assert difference(after, after) == {}


def test_a_patch_leaves_later_edits_to_other_fields():
    patch = difference({"a": {"x": 1, "y": 1}}, {"a": {"x": 2, "y": 1}})
    assert patched({"a": {"x": 1, "y": 9}}, patch) == {"a": {"x": 2, "y": 9}}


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
