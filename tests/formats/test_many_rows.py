"""Rows that are read together come out as each would alone, and as each column would set them."""

import csv
import re
import subprocess
import sys
from random import Random
from uuid import UUID

import pytest

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting, importing
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.core.columns.spreadsheet_columns import SpreadsheetColumn
from gamemanager.core.value import new_id
from gamemanager.formats.spreadsheet import record_builder
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.formats.transfer import bring, cells, send
from tests.support import record

ODD = ("", "-", "(none)", "#REF! (error in B2)", "99", "0", "2", "yes", "Knife; Blorp", "Pilot 2")


def planned(campaign, path):
    corrections = Corrections()
    corrections.in_window = True
    plan = importing.plan(campaign, [path], corrections=corrections)
    changes = [(each.status, each.theirs, each.remarks) for each in plan.changes]
    return re.sub(r"[0-9a-f-]{36}", "an id", repr(changes)), plan.faults


@pytest.mark.parametrize("seed", range(3))
def test_the_quick_way_reads_what_the_plain_way_does(example, tmp_path, monkeypatch, seed):
    chance = Random(seed)
    record_edits.roll_agents(example, 15, chance)
    with send(example, tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    rows = [list(row) for row in chance.choices(rows, k=150)]
    for row in rows:
        row[0] += chance.choice(["", " again", f" {chance.randrange(99)}"])
        for place in range(2, len(row)):
            row[place] = chance.choice(ODD) if row[place] and chance.random() < 0.05 else row[place]
    with (path := tmp_path / "odd.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    assert sum(bool(each.plain_field) for each in exporting.columns(example.rulebook).all) > 20
    quick = planned(example, path)
    monkeypatch.setattr(record_builder, "READ_TOGETHER", 1)
    monkeypatch.setattr(SpreadsheetColumn, "plain_field", None)
    assert planned(example, path) == quick
    assert quick[1] and "'new'" in quick[0] and "'changed'" in quick[0]


def test_rows_that_say_the_same_share_no_ids(campaign, give):
    row = "NPC,Knife; Knife,Cut (3 days)"
    give(f"Name,Kind,Gear,Injuries\nAnn,{row}\nBo,{row}")
    both = [record(campaign, name) for name in ("Ann", "Bo")]
    parts = [part for who in both for part in (who, *who.inventory, *SHEET.of(who).injuries)]
    assert len({part.id for part in parts}) == 8


def test_a_bad_row_among_new_ones_is_the_only_one_left_out(campaign, tmp_path):
    (path := tmp_path / "in.csv").write_text(
        "Name,Kind,Age,Power,Wits\nAnn,NPC,30,2,2\nBo,NPC,old,lots,2\nCy,NPC,,4,"
    )
    changes, faults = planned(campaign, path)
    assert [(fault.where, fault.header) for fault in faults] == [("row 3", "Age")]
    assert "'Ann'" in changes and "'Cy'" in changes and "'Bo'" not in changes


def test_two_files_that_each_have_part_of_a_new_record_make_one(campaign, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Kind,Age\nAnn,NPC,30")
    (tmp_path / "b.csv").write_text("Name,Kind,Role\nann,NPC,Cook")
    (change,) = bring(campaign, tmp_path / "a.csv", tmp_path / "b.csv").changes
    assert (change.title, change.theirs.age, change.theirs.role) == ("Ann", 30, "Cook")


def test_more_rows_than_one_statement_takes_are_all_stored_and_undone(campaign, give):
    before = len(campaign.index)
    give("Name,Kind,Age\n" + "".join(f"Guard {n},NPC,{n}\n" for n in range(1001)))
    assert [cells(campaign, f"Guard {n}")["Age"] for n in (0, 499, 500, 1000)] == [
        0,
        499,
        500,
        1000,
    ]
    campaign.undo()
    assert len(campaign.index) == before
    campaign.undo(redo=True)
    assert len(campaign.index) == before + 1001 and record(campaign, "Guard 777").age == 777


def test_an_id_is_a_random_uuid():
    ids = {new_id() for _ in range(1000)}
    assert len(ids) == 1000
    assert all(str(UUID(each)) == each and UUID(each).version == 4 for each in ids)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not fork")
def test_a_forked_process_makes_ids_of_its_own():
    code = (
        "import os; from gamemanager.core.value import new_id; "
        "os.fork() and os.wait(); print(new_id())"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert len(set(printed.split())) == 2
