"""The index of records agrees with the records, whether or not it has been loaded."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from gamemanager.app.campaign.indexing import record_index, record_rows
from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.storage import campaign_file
from tests.formats.transfer import everything
from tests.storage.other_programs import delete, edit, locked
from tests.support import record, run_sql

DANA = "Dana Okafor"
NAMES = ("Guard 10", "guard 2", "Émile", "Zed", "Eve", "Guard 2")


@pytest.fixture
def large(monkeypatch):
    """Every campaign opened from now on counts as too large to load at once."""
    monkeypatch.setattr(record_index, "LOADED_AT_ONCE", 0)


def names(entries):
    return [entry.name for entry in entries]


def test_entries_are_found_by_kind_name_tag_and_word(campaign):
    people = [Character(name=name, kind="npc") for name in NAMES]
    people[3] = replace(people[3], tags=("Café",), notes="Keeps a PYTHON")
    campaign.commit("Add", people)
    record_edits.trash(campaign, [people[4].id])
    index, npcs = campaign.index, campaign.index.of_kinds(["npc"])
    assert names(npcs) == ["Émile", "guard 2", "Guard 2", "Guard 10", "Zed"]
    assert names(index.in_trash()) == ["Eve"] and not index.named("Eve")
    assert names(index.named(" EMILE")) == ["Émile"]
    assert names(index.tagged("cafe")) == ["Zed"] and "Café" in index.tags()
    assert names(index.with_words("python keeps", npcs)) == ["Zed"]
    assert not index.with_words("python " * 1500 + "\ud800%", npcs)


def test_the_holders_of_an_item_are_those_who_carry_a_copy(example):
    item = record(example, DANA).inventory[0].item
    people = [each for each in everything(example).values() if isinstance(each, Character)]
    wanted = {who.id for who in people if item.id in [copy.item.id for copy in who.inventory]}
    assert {entry.id for entry in example.index.holders_of(item.id)} == wanted


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_index_is_what_a_fresh_one_would_be(campaign, reopen, large, seed):
    chance, ids = Random(seed), [f"id{number}" for number in range(12)]
    campaign.file.carries_on = True
    for _ in range(25):
        key, tags = chance.choice(ids), tuple(chance.sample(["a", "b"], chance.randrange(3)))
        new = Character(
            id=key, name=chance.choice(NAMES), kind="npc", tags=tags, trashed=chance.random() < 0.2
        )
        campaign.commit("Edit", *chance.choice([([new], []), ([new], []), ([], [key])]))
        if chance.random() < 0.3:
            campaign.undo()
        npcs = campaign.index.of_kinds(["npc"])
        found = campaign.index.with_words("guard", npcs)
        assert found == [each for each in npcs if "uard" in each.name]
    fresh = reopen(campaign).index
    first, counts = fresh.first_of_kinds(["npc", "monster"], 9), fresh.counts()
    assert not fresh.is_loaded
    assert first == fresh.of_kinds(["npc", "monster"])[:9]
    assert counts == Counter((e.kind, e.trashed, e.ailing, e.tags) for e in fresh.values())
    assert dict(fresh) == dict(campaign.index)


def test_many_records_are_read_in_the_order_asked_for(campaign):
    people = [Character(name=f"Extra {number}", kind="npc") for number in range(510)]
    campaign.commit("Add", people)
    Random(1).shuffle(people)
    assert campaign.read_many(each.id for each in people) == people
    with pytest.raises(Problem, match="deleted"):
        campaign.read_many([people[0].id, "nobody"])


@pytest.mark.parametrize("mishap", ["locked", "deleted", "overwritten"])
def test_a_window_reads_without_touching_its_file(example, reopen, large, monkeypatch, mishap):
    wanted, campaign = everything(example), reopen(example)
    campaign.file.carries_on = True
    campaign.file.keep_spare()
    monkeypatch.setattr(campaign.file, "reading", None)  # which is what could wait, or fail

    def check():
        assert everything(campaign) == wanted
        assert names(campaign.index.with_words("okafor", campaign.index.of_kinds(["agent"])))

    if mishap == "locked":
        with locked(campaign.file.path, "EXCLUSIVE"):
            check()
    else:
        path = campaign.file.path
        delete(path) if mishap == "deleted" else path.write_bytes(b"Something else")
        check()


def test_a_window_reads_what_another_has_written_once_it_has_heard_of_it(example, opener):
    example.file.carries_on = True
    example.file.keep_spare()
    revision, dana = example.revision, record(example, DANA)
    with closing(opener.open(example.file.path)) as other:
        edit(other, DANA, age=70)
    assert example.read(dana.id) == dana
    example.refresh()
    assert example.read(dana.id).age == 70
    assert example.changed_since(revision).records == (dana.id,)


def test_an_edit_from_an_outdated_copy_is_refused_before_the_index_is_loaded(
    example, reopen, large
):
    mine = reopen(example)
    dana = mine.read(record(example, DANA).id)
    edit(example, DANA, age=70)
    with pytest.raises(Problem, match="Another window"):
        mine.commit("Edit", [replace(dana, role="Chief")])
    assert mine.read(dana.id).age == 70


def test_an_entry_changes_with_each_write_even_if_the_clock_stands_still(example, monkeypatch):
    monkeypatch.setattr(record_rows.time, "time", lambda: 1000.0)
    seen = set()
    for age in range(50, 54):
        edit(example, DANA, age=age)
        seen |= set(example.index.named(DANA))
    assert len(seen) == 4


def finds_dana(campaign):
    return DANA in names(campaign.index.with_words("okafor", campaign.index.of_kinds(["agent"])))


def test_search_columns_of_an_older_rule_are_rebuilt_once_and_not_as_an_edit(example, opener):
    edit(example, DANA, age=61)
    path, label, entries = example.file.path, example.undoable(), dict(example.index)
    run_sql(path, "UPDATE record SET words = '', sort_key = '', search_rule = search_rule - 1")
    run_sql(path, "UPDATE record SET packed = x'00' WHERE name = 'Knife'")
    writes = run_sql(path, "SELECT * FROM writer")
    with closing(opener.open(path)) as again:
        assert finds_dana(again) and again.undoable() == label
        assert [e.name for key, e in again.index.items() if e != entries[key]] == ["Knife"]
    assert run_sql(path, "SELECT * FROM writer") == writes
    rebuilt = path.read_bytes()
    opener.open(path).close()
    assert path.read_bytes() == rebuilt


def test_a_file_that_cannot_be_written_opens_and_is_rebuilt_later(example, opener, monkeypatch):
    path = example.file.path
    run_sql(path, "UPDATE record SET words = '', search_rule = 0")
    with monkeypatch.context() as patch, locked(path, "IMMEDIATE"):
        patch.setattr(campaign_file.Database.__init__, "__defaults__", (False, 0.001))
        with closing(opener.open(path)) as again:
            assert record(again, DANA) and not finds_dana(again) and not again.file.unsaved
    with closing(opener.open(path)) as again:
        assert finds_dana(again)
