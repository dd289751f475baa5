from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core.records.patches import difference, patched

KEYS = st.sampled_from(["a", "b", "id", "name"])
LEAVES = st.none() | st.integers(0, 2) | st.sampled_from("xy")
DOCUMENTS = st.dictionaries(
    KEYS,
    st.recursive(
        LEAVES,
        lambda inner: st.dictionaries(KEYS, inner) | st.lists(inner, max_size=4),
        max_leaves=8,
    ),
)
ENTRIES = st.lists(st.sampled_from("abcdef"), unique=True)


@given(DOCUMENTS, DOCUMENTS)
def test_a_difference_turns_one_document_into_the_other(before, after):
    assert patched(before, difference(before, after)) == after
    assert difference(after, after) == {}


def test_a_patch_leaves_later_edits_to_other_fields():
    patch = difference({"a": {"x": 1, "y": 1}}, {"a": {"x": 2, "y": 1}})
    assert patched({"a": {"x": 1, "y": 9}}, patch) == {"a": {"x": 2, "y": 9}}


@given(ENTRIES, ENTRIES, ENTRIES)
def test_a_list_takes_both_sides_additions_and_removals(base, mine, theirs):
    merged = patched({"list": theirs}, difference({"list": base}, {"list": mine}))["list"]
    added, removed = ({*mine} | {*theirs}) - {*base}, {*base} - ({*mine} & {*theirs})
    assert sorted(merged) == sorted(({*base} | added) - removed)


def test_an_entry_takes_both_sides_edits_to_its_fields():
    def wounds(**fields):
        return {"wounds": [{"id": "1", "name": "Cut", "days": 9} | fields]}

    patch = difference(wounds(), wounds(name="Gash"))
    assert patched(wounds(days=6), patch) == wounds(name="Gash", days=6)
    assert patched({"wounds": []}, patch) == {"wounds": []}


def test_a_list_of_numbers_is_replaced_whole():
    assert patched({"rank": [1, 4]}, difference({"rank": [1, 2]}, {"rank": [1, 3]})) == {
        "rank": [1, 3]
    }


def test_a_list_that_format_1_stored_whole_still_replaces():
    assert patched({"traits": ["Bold"]}, {"traits": ["Shy"]}) == {"traits": ["Shy"]}
