"""An encounter's orders and last verdict."""

import pytest

from gamemanager.app.library import encounter_goals, roster
from gamemanager.app.rehearsal import remembered
from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.transfer import import_checks
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import SHEET, Injury
from tests.app.builders import house_rule, prepare
from tests.support import record

FLEEING = {"Opposition": Orders(flee_at=50)}


@pytest.fixture
def pier(example):
    prepared = PreparedEncounter(example, prepare(example, "Dana Okafor", "Black Hound").id)
    rehearsal = prepared.rehearsal()._replace(fights=5, seed="1")
    prepared.keep_verdict(rehearsal, rehearsal.played(), prepared.basis())
    return prepared


def is_stale(campaign):
    return remembered.last_verdict(campaign, record(campaign, "Pier")).is_stale


def wounded(who):
    return SHEET.put(who, replace(SHEET.of(who), injuries=(Injury("Limp"), Injury("Gash"))))


EDITS = {
    "roster": ("Pier", lambda it: roster.recount(it, 1, 2)),
    "arrival": ("Pier", lambda it: roster.with_arrival(it, it.roster[1].id, "", 2)),
    "system": ("Pier", lambda it: replace(it, ruleset="nights")),
    "surprise": ("Pier", lambda it: encounter_goals.with_surprise(it, "Agents", True)),
    "goals": ("Pier", lambda it: replace(it, goals=GoalSet(side="A", goals=(Goal(kind="hold"),)))),
    "wounds": ("Dana Okafor", wounded),
    "gear": ("Dana Okafor", lambda it: replace(it, inventory=it.inventory[1:])),
    "death": ("Dana Okafor", lambda it: replace(it, dead=True)),
    "trash": ("Black Hound", lambda it: replace(it, trashed=True)),
}


def test_it_is_stale_after_any_edit_that_it_rests_on_until_that_is_undone(example, pier):
    for what, (name, edit) in EDITS.items():
        example.commit("Edit", [edit(record(example, name))])
        assert is_stale(example), what
        example.undo()
        assert not is_stale(example), what
    pier.keep_orders(FLEEING)
    assert is_stale(example)
    pier.keep_orders({"Opposition": Orders()})
    assert not is_stale(example)
    figures = example.rulebook.rules(VIOLENCE).figures
    house_rule(example, VIOLENCE, figures=replace(figures, to_hit=figures.to_hit - 1))
    assert is_stale(example)


def test_notes_tags_and_other_records_are_no_part_of_it(example, pier):
    edited = [
        replace(record(example, n), notes="Cold", tags=("x",)) for n in ("Pier", "Dana Okafor")
    ]
    example.commit("Edit", [*edited, wounded(record(example, "Ilya Brandt"))])
    assert not is_stale(example)


def test_it_is_no_undo_step_keeps_redo_and_survives_reopening(example, pier, reopen):
    example.commit("Rename", [replace(pier.record, name="Quay")])
    example.undo()
    pier.keep_orders(FLEEING)
    pier.keep_verdict(pier.rehearsal(), pier.rehearsal()._replace(fights=7).played(), pier.basis())
    assert (example.undoable(), example.undoable(redo=True)) == ("Prepare", "Rename")
    import_checks.settings(example, {"rehearsals": example.setting("rehearsals", object)})
    encounter, again = pier.record, reopen(example)
    last = remembered.last_verdict(again, encounter)
    assert (last.saved.fights, last.is_stale) == (7, False) and "someone dead" in last.saved.brief
    assert remembered.orders_of(again, encounter) == FLEEING


def test_orders_follow_a_side_to_its_new_name(example, pier):
    pier.keep_orders(FLEEING)
    dana, hound = pier.record.roster
    example.commit("Edit", [replace(pier.record, roster=(dana, replace(hound, side="Pack")))])
    assert pier.rehearsal().orders == {"Pack": Orders(flee_at=50)}
