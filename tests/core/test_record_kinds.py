"""Every kind of record, present or future, is run through all that the kinds share."""

import json
from typing import get_args, get_type_hints

import msgspec
import pytest
from msgspec.structs import replace

from gamemanager.app.library import record_edits, search
from gamemanager.core.records import player_visible
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import (
    Character,
    Encounter,
    Item,
    Named,
    Record,
    RosterEntry,
)

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def test_the_table_has_exactly_the_kinds_that_the_structs_allow():
    allowed = {
        (struct, key)
        for struct in get_args(Record)
        for key in get_args(get_type_hints(struct)["kind"])
    }
    assert {(kind.struct, kind.key) for kind in KINDS.values()} == allowed
    assert all(issubclass(struct, Named) for struct in get_args(Record))


@every_kind
def test_a_blank_one_is_of_its_kind_and_can_be_stored(kind):
    blank = kind.blank("violence")
    assert (type(blank), blank.kind, blank.name) == (kind.struct, kind.key, f"New {kind.name}")
    assert msgspec.json.decode(msgspec.json.encode(blank), type=Record) == blank
    assert blank.id != kind.blank("violence").id


@every_kind
def test_each_struct_meets_the_interface(kind):
    record = replace(kind.blank("violence"), name="Pier", tags=("wet",), notes="Tar", portrait="a1")
    assert {"Pier", "wet", "Tar"} <= set(record.searchable_text())
    assert record.pictures() == {"a1"}
    assert replace(record, portrait="").pictures() == set()
    assert record.references() == ()
    assert record.repointed({record.id: "another"}) == record
    assert {"Pier", "Tar"} <= set(record.details().values())
    assert json.loads(json.dumps(record.facts())).keys().isdisjoint({"name", "kind", "tags"})
    assert isinstance(record.summary_line(), str)


@every_kind
def test_an_entry_promises_only_what_its_struct_can_do(kind):
    assert kind.struct in (Character, Item) or not (kind.prints_as_card or kind.worksheet)
    assert kind.struct is Character or not kind.joins_fights
    assert kind.goes_to_players == (kind.struct in player_visible.FIELDS)


@every_kind
def test_it_is_searched_tagged_trashed_and_undone(campaign, kind):
    made = record_edits.create(campaign, kind.key)
    campaign.commit("Edit", [replace(made, notes="Xylophone")])
    record_edits.tag(campaign, [made.id], "Quokka")

    def found():
        entries = campaign.index.of_kinds(KINDS)
        return [each.id for each in search.matching(campaign, entries, "xylo quokka")]

    assert found() == [made.id]
    record_edits.trash(campaign, [made.id])
    assert found() == []
    campaign.undo()
    assert found() == [made.id]


def test_an_encounter_refers_to_each_of_its_records_once_and_can_be_repointed():
    roster = tuple(RosterEntry(record=key, side="Foes") for key in "aba")
    encounter = Encounter(name="Pier", ruleset="violence", roster=roster)
    assert encounter.references() == ("a", "b")
    moved = encounter.repointed({"a": "b", "b": "c", "unused": "d"})
    assert [entry.record for entry in moved.roster] == ["b", "c", "b"]
    assert [entry.id for entry in moved.roster] == [entry.id for entry in roster]
