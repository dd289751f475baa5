from random import Random

import pytest

from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.app.library import record_edits
from gamemanager.app.library.table import edits
from gamemanager.app.library.table.columns import cell_values, offered_columns, usual_columns
from gamemanager.app.library.table.edits import CellEdit
from gamemanager.app.library.table.order import RowOrder
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import Character
from gamemanager.formats.clipboard_cells import read_block, write_block
from tests.support import record


def column(campaign, title, *kinds):
    return next(c for c in offered_columns(campaign, kinds or KINDS) if c.title == title)


def cell(campaign, name, title):
    found = record(campaign, name)
    return cell_values(found, [column(campaign, title, found.kind)])[0]


def edit(campaign, name, title, text, is_typed=False):
    return CellEdit(record(campaign, name).id, column(campaign, title), text, is_typed)


def usual(campaign, *kinds):
    return [c.title for c in usual_columns(offered_columns(campaign, kinds), kinds)]


def test_each_kind_starts_with_its_own_figures(example):
    assert {"Stress reduction", "Injury reduction"} < {*usual(example, "armour", "shield")}
    assert "Features" in usual(example, "weapon")
    assert "Evasion" in usual(example, "monster")
    assert usual(example, "encounter") == ["Name", "Rule system", "Combatants", "Roster", "Tags"]
    assert usual(example, *KINDS) == ["Name", "Kind", "Summary", "Tags"]


def test_only_columns_that_apply_are_offered(example):
    example.commit("Hide", settings={HIDDEN: ["violence"]})
    titles = {c.title for c in offered_columns(example, ["weapon"])}
    assert "Features" in titles
    assert not titles & {"Magazine", "Evasion", "Stress reduction", "Age", "Kind", "Roster"}


def test_figures_sort_as_figures_and_names_naturally_with_empty_cells_last(campaign):
    people = [("Ann", 9, "Cell 10"), ("Bob", None, ""), ("Cy", 10, "cell 2"), ("Di", 0, "Éa")]
    campaign.commit("Add", [Character(name=n, kind="agent", age=a, role=r) for n, a, r in people])

    def order(title, backwards):
        rows = campaign.index.of_kinds(["agent"])
        return [r.name for r in RowOrder(campaign, column(campaign, title), backwards).sorted(rows)]

    assert order("Age", False) == ["Di", "Ann", "Cy", "Bob"]
    assert order("Age", True) == ["Cy", "Ann", "Di", "Bob"]
    assert order("Role", False) == ["Cy", "Ann", "Di", "Bob"]


def test_a_whole_table_pasted_over_itself_changes_nothing(example):
    record_edits.roll_agents(example, 5, Random(1))
    columns, ids = offered_columns(example, KINDS), list(example.index)
    cells = (cell_values(each, columns) for each in example.read_many(ids))
    text = write_block([["" if value is None else value for value in row] for row in cells])
    assert edits.set_cells(example, edits.pasted(read_block(text), ids, columns)) == 0


@pytest.mark.parametrize(
    ("name", "title", "text", "cause"),
    [
        ("Carbine", "Magazine", "lots", "“lots” is not a whole number"),
        ("Axe", "Magazine", "3", "does not shoot"),
        ("Axe", "Violence class", "Hardsuit", "not a class for weapons"),
        ("Axe", "Technology", "Accelerator", "cannot take the Accelerator"),
        ("Axe", "Features", "Heavy; Shiny", "does not know “Shiny”"),
        ("Axe", "Features", "Oxygen Supply", "does not fit a melee weapon"),
        ("Axe", "Evasion", "2", "does not apply to weapons"),
        ("Axe", "Name", " ", "needs a name"),
        ("Accelerator Nestera Parox Rifle", "Form", "Melee", "comes from its base"),
        ("Dana Okafor", "Experiences", "", "Open the record"),
        ("Dana Okafor", "Gear", "Moon rock", "does not know “Moon rock”"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_changes(example, name, title, text, cause):
    revision = example.revision
    changes = [edit(example, "Knife", "Notes", "Sharp"), edit(example, name, title, text)]
    with pytest.raises(Problem, match=f"^{title} of “{name}”: .*{cause}.*Nothing was changed"):
        edits.set_cells(example, changes)
    assert example.revision == revision


def test_a_block_that_runs_off_the_table_is_refused(example):
    with pytest.raises(Problem, match="has 2 rows, and from that cell there is room for only 1"):
        edits.pasted([["a"], ["b"]], ["id"], [column(example, "Notes")])


def test_an_edit_writes_the_same_history_as_the_sheet(example):
    edits.set_cells(example, [edit(example, "Ilya Brandt", "Dead", "Yes")])
    assert record(example, "Ilya Brandt").history[-1].text == "Died"


def test_features_are_all_that_a_weapon_has_and_its_bases_can_be_taken_away(example):
    rifle = "Accelerator Nestera Parox Rifle"
    assert cell(example, rifle, "Features") == "Armour Piercing 2; Extreme Range; Silent"
    edits.set_cells(example, [edit(example, rifle, "Features", "armor piercing 3, heavy")])
    assert cell(example, rifle, "Features") == "Armour Piercing 3; Heavy"
    assert cell(example, rifle, "Base") == "Rifle"


def test_a_signed_figure_is_added_to_a_counter_only_when_it_is_typed(example):
    example.commit("Fields", settings={OWN_FIELDS: [OwnField(id="c", name="Cash", counter=True)]})
    assert "Cash" in usual(example, "agent")
    for text, is_typed, total in (("+4", True, 4), ("-5", False, -5), ("-5", True, -10)):
        edits.set_cells(example, [edit(example, "Ilya Brandt", "Cash", text, is_typed)])
        assert cell(example, "Ilya Brandt", "Cash") == total


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("a\tb\r\n\t2\r\n", [["a", "b"], ["", "2"]]),
        ('"two\nlines, ""so"""\tx\n', [['two\nlines, "so"', "x"]]),
        ('"Mad" Jack\t12" gun\n"Slim"\t"', [['"Mad" Jack', '12" gun'], ['"Slim"', '"']]),
        ("\r\n", [[""]]),
    ],
)
def test_cells_are_read_as_spreadsheets_copy_them(text, block):
    assert read_block(text) == block


def test_any_text_survives_the_clipboard_and_none_goes_out_as_a_formula():
    assert write_block([["=1+1", -2, "@x"]]) == "'=1+1\t-2\t'@x\n"
    chance = Random(1)
    for _ in range(2000):
        width = chance.randint(1, 3)
        block = [
            ["".join(chance.choices("a\t\n\"'=- é", k=chance.randint(0, 4))) for _ in range(width)]
            for _ in range(chance.randint(1, 3))
        ]
        assert read_block(write_block(block)) == block


def test_bulk_work_that_is_cancelled_changes_nothing(example):
    ids = [row.id for row in example.index.of_kinds(["weapon"])]

    def cancel(done, total):
        if done == total - 1:
            raise Problem("Cancelled.")

    with pytest.raises(Problem, match="Cancelled"):
        record_edits.trash(example, ids, progress=cancel)
    assert not example.index.in_trash()
    record_edits.trash(example, ids)
    with pytest.raises(Problem, match="Cancelled"):
        example.undo(progress=cancel)
    assert len(example.index.in_trash()) == len(ids)
    example.undo()
    assert not example.index.in_trash()
