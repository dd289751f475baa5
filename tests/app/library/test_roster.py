import pytest
from msgspec.structs import replace

from gamemanager.app.fight.live_fight import opening_state
from gamemanager.app.library import record_edits, roster
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.support import record

EMPTY = Encounter(name="Test", ruleset="violence")


def read(campaign, text):
    wanted = roster.read_line(campaign, text)
    return wanted.number, wanted.character.name


def with_block(monster, **fields):
    sheet = SHEET.of(monster)
    return SHEET.put(monster, replace(sheet, block=replace(sheet.block, **fields)))


@pytest.mark.parametrize(
    ("text", "number", "name"),
    [
        ("6 hound", "6", "Black Hound"),
        ("2d6 hound", "2d6", "Black Hound"),
        ("  3x  HOUNDS ", "3", "Black Hound"),
        ("d4 + 1 black hounds", "d4 + 1", "Black Hound"),
        ("1d6-4 entropy", "1d6-4", "Entropy Survivor"),
        ("2 The Dead", "2", "The Dead"),
        ("2 dead", "2", "The Dead"),
        ("mi-go", "1", "Mi-Go"),
        ("zoe", "1", "Zoë Marsh"),
        ("dock foreman", "1", "Dock foreman"),
    ],
)
def test_a_typed_line(example, text, number, name):
    assert read(example, text) == (number, name)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 hound", "at least one"),
        ("-2 hound", "at least one"),
        ("2d hound", "not dice"),
        ("1.5 hound", "not dice"),
        ("500d6 hound", "1 to 100 dice"),
        ("2 huond", "Did you mean Black Hound"),
        ("", "Nothing is called"),
    ],
)
def test_a_bad_line(campaign, text, reason):
    with pytest.raises(Problem, match=reason):
        read(campaign, text)


def test_an_ambiguous_name_lists_the_choices_and_a_whole_name_or_a_pick_settles_it(campaign):
    (copy,) = record_edits.duplicate(campaign, [record(campaign, "Black Hound").id])
    with pytest.raises(Problem, match=r"Black Hound or Black Hound \(copy\)"):
        read(campaign, "6 hound")
    assert read(campaign, "6 black hound") == ("6", "Black Hound")
    assert read(campaign, f"6 {copy.name}") == ("6", copy.name)


def test_a_name_may_begin_with_a_number(campaign):
    campaign.commit("Add", [Character(name=n, kind="npc") for n in ("7 Sisters", "3rd Mate")])
    assert read(campaign, "7 sisters") == ("1", "7 Sisters")
    assert read(campaign, "2 7 sisters") == ("2", "7 Sisters")
    assert read(campaign, "3rd mate") == ("1", "3rd Mate")


def test_adding_more_joins_the_same_line_up_to_the_limit(campaign):
    hound = record(campaign, "Black Hound")
    encounter = roster.add(roster.add(EMPTY, hound, 2), hound, 3)
    assert [(entry.side, entry.count) for entry in encounter.roster] == [("Opposition", 5)]
    with pytest.raises(Problem, match="at most 200"):
        roster.add(encounter, hound, 196)


def test_an_agent_is_added_once(example):
    with pytest.raises(Problem, match="only one Dana"):
        roster.add(record(example, "Cold Storage"), record(example, "Dana Okafor"))


def test_one_copy_is_changed_for_this_encounter_only(campaign, reopen):
    hound = record(campaign, "Black Hound")
    alpha = with_block(hound, melee="3d8", harm={})
    campaign.commit("Prepare", [roster.change_one(campaign, roster.add(EMPTY, hound, 3), 0, alpha)])
    campaign = reopen(campaign)
    state, _ = opening_state(campaign, record(campaign, "Test"))
    assert [f.block for f in state.fighters] == [SHEET.of(c).block for c in (hound, hound, alpha)]
    assert record(campaign, "Black Hound") == hound


def test_a_changed_copy_still_follows_the_library_in_everything_else(campaign):
    hound = record(campaign, "Black Hound")
    changed = roster.change_one(
        campaign, roster.add(EMPTY, hound), 0, with_block(hound, melee="d4")
    )
    campaign.commit("Edit", [with_block(hound, evasion=1)])
    block = opening_state(campaign, changed)[0].fighters[0].block
    assert (block.melee, block.evasion) == ("d4", 1)


def test_trashed_and_deleted_records_stay_out_of_the_fight(example):
    record_edits.trash(example, [record(example, "Black Hound").id])
    record_edits.purge(example, [record(example, "The Dead").id])
    state, _ = opening_state(example, record(example, "Cold Storage"))
    assert {fighter.side for fighter in state.fighters} == {"Agents"}


def test_adding_someone_broken_down_warns(example):
    dana = record(example, "Dana Okafor")
    example.commit("Edit", [SHEET.put(dana, replace(SHEET.of(dana), breakdown="The pier"))])
    _, lines = opening_state(example, record(example, "Cold Storage"))
    (warning,) = [plain(line) for line in lines if line.tone == "warning"]
    assert warning.startswith("Dana Okafor has broken down")
