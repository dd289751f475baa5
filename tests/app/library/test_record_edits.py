from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.library import record_edits, search
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import GEAR, SHEET, ViolenceGear, ViolenceSheet
from tests.support import record


def bodies(campaign):
    return dict(campaign.json_of(campaign.index))


def found(campaign, text):
    return [
        row.name
        for row in search.matching(campaign, campaign.index.of_kinds(CHARACTER_KINDS), text)
    ]


def test_only_the_example_has_people_and_an_encounter(campaign, example):
    assert len(example.index.of_kinds(["agent"])) == 4
    assert len(example.index.of_kinds(["encounter"])) == 3
    assert campaign.index.of_kinds(["agent", "npc", "encounter"]) == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_record_is_saved_at_once(campaign, reopen, kind):
    created = record_edits.create(campaign, kind)
    assert created.kind == kind
    assert reopen(campaign).get(created.id) == created


@pytest.mark.parametrize("name", ["Dana Okafor", "Black Hound"])
def test_editing_a_duplicate_leaves_the_original_alone(example, reopen, name):
    original = record(example, name)
    (copy,) = record_edits.duplicate(example, [original.id])
    edited = SHEET.put(
        replace(copy, inventory=(), notes="Changed"), ViolenceSheet(traits=("Copy",))
    )
    example.commit("Edit", [edited])
    assert record(example, name) == original
    again = reopen(example)
    assert (record(again, name), record(again, f"{name} (copy)")) == (original, edited)


def test_duplicates_get_names_of_their_own(campaign):
    knife = record(campaign, "Knife").id
    names = [record_edits.duplicate(campaign, [knife])[0].name for _ in range(2)]
    assert names == ["Knife (copy)", "Knife (copy 2)"]


def test_every_kind_of_change_undoes_and_redoes_across_restarts(example, reopen):
    dana, knife = record(example, "Dana Okafor"), record(example, "Knife")
    changes = [
        lambda: record_edits.roll_agents(example, 3, Random(1)),
        lambda: record_edits.duplicate(example, [dana.id, knife.id]),
        lambda: record_edits.tag(example, [dana.id, knife.id], "evidence"),
        lambda: example.commit("Edit", [replace(knife, notes="Blunt")]),
        lambda: record_edits.update_copies(example, record(example, "Knife")),
        lambda: record_edits.reset(example, [knife.id]),
        lambda: record_edits.trash(example, [knife.id]),
        lambda: record_edits.purge(example, [knife.id]),
        lambda: record_edits.restock(example),
    ]
    seen = [bodies(example)]
    for change in changes:
        change()
        assert bodies(example) != seen[-1]
        seen.append(bodies(example))
    for redo, expected in ((False, seen[-2::-1]), (True, seen[1:])):
        for state in expected:
            example = reopen(example)
            example.undo(redo)
            assert bodies(example) == state
        assert example.undoable(redo) == ""


def test_a_new_change_ends_redo_and_a_non_change_does_not(campaign):
    record_edits.create(campaign, "agent")
    campaign.undo()
    campaign.commit("Nothing", [record(campaign, "Knife")])
    assert campaign.undoable(redo=True) == "New agent"
    record_edits.create(campaign, "npc")
    assert campaign.undoable(redo=True) == ""


def test_typing_in_one_field_undoes_as_one(campaign):
    knife = record(campaign, "Knife")
    for text in ("B", "Bl", "Blunt"):
        campaign.commit("Edit", [replace(knife, notes=text)], typing="notes")
    campaign.undo()
    assert campaign.get(knife.id) == knife
    campaign.undo(redo=True)
    assert campaign.get(knife.id).notes == "Blunt"


def test_typing_in_the_same_field_of_two_records_is_two_steps(campaign):
    before = bodies(campaign)
    for name in ("Knife", "Axe"):
        campaign.commit("Edit", [replace(record(campaign, name), notes="Blunt")], typing="notes")
    campaign.undo()
    assert record(campaign, "Knife").notes == "Blunt"
    campaign.undo()
    assert bodies(campaign) == before


def test_one_change_is_one_notice(campaign):
    notices = []
    campaign.listeners.append(notices.append)
    agents = record_edits.roll_agents(campaign, 3, Random(1))
    assert [notice.records for notice in notices] == [tuple(agent.id for agent in agents)]


def test_agents_rolled_one_by_one_share_no_name(campaign):
    for _ in range(4):  # from the same dice, which would give the same agent each time
        campaign.commit("Roll", [record_edits.newcomer(campaign, Random(1))])
    words = [word for row in campaign.index.of_kinds(["agent"]) for word in row.name.split()]
    assert len(set(words)) == len(words) >= 8


def test_tags_ignore_case_and_are_never_blank(campaign):
    knife = record(campaign, "Knife").id
    for name in ("Evidence", " evidence\n", "  "):
        record_edits.tag(campaign, [knife], name)
    assert campaign.get(knife).tags == ("evidence",)
    record_edits.tag(campaign, [knife], "EVIDENCE", on=False)
    assert campaign.get(knife).tags == ()


def test_trash_and_restore(example):
    dana = record(example, "Dana Okafor")
    record_edits.trash(example, [dana.id])
    assert found(example, "dana") == []
    record_edits.trash(example, [dana.id], trashed=False)
    assert example.get(dana.id) == dana


def test_a_built_in_record_is_reset_but_keeps_its_tags(campaign):
    hound = record(campaign, "Black Hound")
    campaign.commit("Edit", [replace(hound, name="Puppy", profiles={}, tags=("pet",))])
    record_edits.reset(campaign, [hound.id])
    assert campaign.get(hound.id) == replace(hound, tags=("pet",))


def test_changing_an_item_changes_no_sheet_until_the_copies_are_updated(example):
    dana = record(example, "Dana Okafor")
    knife = GEAR.put(record(example, "Knife"), ViolenceGear("large"))
    example.commit("Edit", [knife])
    assert record_edits.outdated_holders(example, knife) == [dana]
    record_edits.update_copies(example, knife)
    record_edits.purge(example, [knife.id])
    assert GEAR.of(example.get(dana.id).inventory[1].item).kind == "large"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ZOE", ["Zoë Marsh"]),
        ("ökafor dan", ["Dana Okafor"]),
        ("latin", ["Dana Okafor"]),
        ("cult", ["Dock foreman", "Legionary"]),
        ("postcards", []),  # only in a Handler's secret
        ("%", []),
    ],
)
def test_search(example, text, names):
    assert found(example, text) == names


def test_the_settings_default_as_the_rules_say_and_are_kept_per_campaign(campaign, example, reopen):
    rules = campaign.rulebook.rules(VIOLENCE)
    assert (rules.down_on, rules.injuries_stack, rules.experience_slots) == (10, True, 5)
    changed = replace(rules, down_on=16, pace="pulp", surnames=("Only",))
    campaign.commit("Rules", settings=campaign.rulebook.as_settings(VIOLENCE, changed))
    campaign = reopen(campaign)
    assert campaign.rulebook.rules(VIOLENCE) == changed
    assert record_edits.rolled_agents(campaign, 1, Random(1))[0].name.endswith(" Only")
    assert example.rulebook.rules(VIOLENCE) == rules
    campaign.undo()
    assert campaign.rulebook.rules(VIOLENCE) == rules


def test_another_windows_change_is_never_overwritten(campaign, opener):
    knife = record(campaign, "Knife")
    with closing(opener.open(campaign.file.path)) as other:
        other.commit("Edit", [replace(knife, notes="Theirs")])
    with pytest.raises(Problem, match="Another window"):
        campaign.commit("Edit", [replace(knife, notes="Mine")])
    assert campaign.get(knife.id).notes == "Theirs"
