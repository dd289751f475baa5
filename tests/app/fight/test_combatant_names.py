"""Everybody in a fight has a name of their own, and a number only if they need one."""

from msgspec.structs import replace

from gamemanager.app.library import roster
from gamemanager.app.printouts import run_sheets
from gamemanager.core.combat.commands import Correct
from gamemanager.core.value import document
from tests.app.builders import prepare, run
from tests.support import record


def names(fight):
    return [fighter.name for fighter in fight.state.fighters]


def add(fight, line):
    fight.do(roster.join(fight.campaign, roster.read_line(fight.campaign, line, improvising=True)))


def with_voll(example):
    encounter = prepare(example, *["Dock foreman"] * 3, "Mi-Go")
    voll = replace(record(example, "Dock foreman"), name="Sergeant Voll")
    return roster.change_one(example, encounter, 0, voll)


def test_two_improvised_foes_of_one_name_are_told_apart(example):
    fight = run(example, prepare(example))
    for line in ("Tallow clerk", "Tallow clerk", "2 tallow clerk"):
        add(fight, line)
    assert names(fight) == ["Tallow clerk", "Tallow clerk 2", "tallow clerk 3", "tallow clerk 4"]


def test_neither_a_renamed_copy_nor_a_lone_monster_is_numbered(example):
    fight = run(example, with_voll(example))
    assert names(fight) == ["Dock foreman 1", "Dock foreman 2", "Sergeant Voll", "Mi-Go"]
    assert not any(fighter.joined_as for fighter in fight.state.fighters)


def test_the_run_sheet_names_them_as_the_fight_does(example):
    encounter = with_voll(example)
    (grid,) = (
        s for s in run_sheets.run_sheet(example, encounter).sections() if s.heading == "Rounds"
    )
    assert [row[0].lead for row in grid.rows[1:]] == names(run(example, encounter))


def test_copies_on_separate_lines_are_numbered_from_one(example):
    encounter = roster.add(prepare(example, "Mi-Go"), record(example, "Mi-Go"), side="Third")
    assert names(run(example, encounter)) == ["Mi-Go 1", "Mi-Go 2"]


def test_a_newcomer_takes_no_name_that_the_gm_has_given_out(example):
    fight = run(example, prepare(example, "Mi-Go", "Legionary"))
    fight.do(Correct(1, document(replace(fight.state.fighters[1], name="Mi-Go 2"))))
    add(fight, "Mi-Go")
    assert names(fight) == ["Mi-Go", "Mi-Go 2", "Mi-Go 3"]
