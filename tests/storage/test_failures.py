"""Kills, failing drives, damage and migrations, on real files."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.campaign import backups
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import record_edits
from gamemanager.core.combat.commands import Next, Remark
from gamemanager.core.errors import Problem
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.infinitas.sheet import InfinitasSheet
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import Damaged, NotSaved
from gamemanager.storage.migrations import MIGRATIONS, newest
from tests.app.builders import enrol, run
from tests.formats.transfer import bring, everything, send
from tests.storage.kills import WORK, kill_once
from tests.storage.other_programs import delete
from tests.support import record, run_sql, scribble


@pytest.mark.parametrize("kind", WORK)
def test_a_kill_loses_nothing_that_was_saved(example, kind):
    example.close()
    assert kill_once(kind, example.file.path, 0, Random(1)).saved


def full(file):
    file.connection.execute("PRAGMA max_page_count = 1")  # no more than it has now
    return lambda: None


def read_only(file):
    file.connection.execute("PRAGMA query_only = ON")  # permissions do not bind root
    return lambda: None


def pulled_out(file):
    """Neither its name nor the open file leads to it any more."""
    kept = file.path.read_bytes()
    file.path.write_bytes(b"\xff" * 8192)
    delete(file.path)
    return lambda: file.path.write_bytes(kept)


@pytest.fixture
def watched(example):
    """As a window keeps it."""
    example.file.carries_on = True
    example.file.keep_spare()
    return example


@pytest.mark.parametrize(
    ("fail", "why"), [(full, "full"), (read_only, "read-only"), (pulled_out, "")]
)
@pytest.mark.parametrize("mend", ["again", "elsewhere"])
def test_work_carries_on_when_the_file_fails(watched, opener, tmp_path, fail, why, mend):
    fight = run(watched, record(watched, "Cold Storage"))
    fight.do(Remark("Before"))
    put_right = fail(watched.file)
    watched.commit(
        "Add", [ann := Character(name="Ann", kind="npc", notes=Random(1).randbytes(30_000).hex())]
    )
    fight.do(Remark("After"))
    enrol(watched, "Bob")
    watched.undo()
    assert watched.file.unsaved and why in watched.file.unsaved
    path = watched.file.path if mend == "again" else tmp_path / "Copy.campaign"
    if mend == "again":
        put_right()
        watched.file.try_again()
        assert not watched.file.unsaved
    else:
        watched.file.save_copy(path)
    with closing(opener.open(path)) as saved:
        assert everything(saved) == everything(watched) and saved.get(ann.id) == ann
        assert saved.undoable(redo=True) == "Add Bob"
        assert LiveFight(saved, fight.row.id, Random(1)).row.cursor == 2


def test_trying_again_neither_makes_a_file_nor_overwrites_a_changed_one(watched, opener):
    put_back = pulled_out(watched.file)
    watched.commit("Edit", [replace(record(watched, "Dana Okafor"), age=61)])
    with pytest.raises(NotSaved, match="Still not saved"):
        watched.file.try_again()
    assert not watched.file.path.exists()
    put_back()
    with closing(opener.open(watched.file.path)) as elsewhere:
        elsewhere.commit("Edit", [replace(record(elsewhere, "Dana Okafor"), age=62)])
    changed = watched.file.path.read_bytes()
    with pytest.raises(NotSaved, match="changed meanwhile"):
        watched.file.try_again()
    assert watched.file.path.read_bytes() == changed and watched.file.unsaved


def test_a_command_is_only_told_that_the_disk_is_full(campaign):
    full(campaign.file)
    with pytest.raises(NotSaved, match="the disk is full"):
        record_edits.roll_agents(campaign, 50, Random(1))
    assert not campaign.index.of_kinds(["agent"])


def test_a_fight_replayed_in_another_window_is_not_overwritten(example, opener):
    mine = run(example, record(example, "Cold Storage"))
    mine.do(Remark("First"))
    with closing(opener.open(example.file.path)) as second:
        theirs = LiveFight(second, mine.row.id, Random(1))
        theirs.undo()
        theirs.do(Next())
    with pytest.raises(Problem, match="Another window"):
        mine.do(Remark("Second"))
    assert mine.state == theirs.state


@pytest.mark.parametrize("garbled", ["packed = x'00'", "packed = 7, name = CAST(x'ff' AS TEXT)"])
def test_one_unreadable_record_leaves_the_rest_working(example, reopen, tmp_path, garbled):
    knife = record(example, "Knife").id
    run_sql(example.file.path, f"UPDATE record SET {garbled} WHERE id = '{knife}'")
    campaign = reopen(example)
    assert campaign.get(knife) is None
    assert len(record_edits.roll_agents(campaign, 3, Random(1))) == 3
    assert "Dana Okafor" in send(campaign, tmp_path / "all.json").read_text(encoding="utf-8")
    record_edits.purge(campaign, [knife])
    campaign.undo()
    assert campaign.index[knife].trashed


def test_a_spreadsheet_row_can_replace_an_unreadable_record(example, reopen, tmp_path):
    path = send(example, tmp_path / "a.csv", "Knife")
    knife = record(example, "Knife")
    run_sql(example.file.path, "UPDATE record SET packed = x'00' WHERE name = 'Knife'")
    bring(campaign := reopen(example), path)
    assert campaign.get(knife.id).notes == knife.notes


def test_damage_that_opening_misses_is_found_before_any_write(example, reopen):
    scribble(example.file.path, "change")
    damaged, campaign = example.file.path.read_bytes(), reopen(example)
    with pytest.raises(Damaged):
        enrol(campaign)
    assert campaign.file.path.read_bytes() == damaged


@pytest.mark.parametrize("cut", [False, True])
def test_what_can_be_read_is_rescued_and_the_file_kept(example, opener, cut):
    record_edits.roll_agents(example, 200, Random(1))
    whole, path = everything(example), example.file.path
    example.close()
    data = path.read_bytes()
    at = len(data) // 4096 // 3 * 4096
    path.write_bytes(
        damaged := data[:at] if cut else data[:at] + b"\xff" * 4096 + data[at + 4096 :]
    )
    with pytest.raises(Damaged):
        opener.open(path)
    told = backups.replace_damaged(path, None, lambda: None)
    (aside,) = path.parent.glob("*(damaged*")
    assert aside.read_bytes() == damaged and aside.name in told and "is missing" in told
    with closing(opener.open(path)) as rescued:
        found = everything(rescued)
    assert len(found) > (60 if cut else len(whole) - 20)
    assert all(whole[key] == each for key, each in found.items())


def test_a_rescue_takes_what_it_cannot_read_from_the_backup(example, opener):
    record_edits.roll_agents(example, 200, Random(1))
    fight = run(example, record(example, "Cold Storage"))
    backups.back_up(example)
    enrol(example, "Later")
    fight.do(Remark("Later"))
    whole, path = everything(example), example.file.path
    example.close()
    scribble(path, "step")
    data = path.read_bytes()
    at = len(data) // 4096 // 3 * 4096
    path.write_bytes(data[:at] + b"\xff" * 4096 + data[at + 4096 :])
    told = backups.replace_damaged(path, None, lambda: None)
    assert "the backup gave" in told and "1 fight could not be read whole" in told
    with closing(opener.open(path)) as rescued:
        assert everything(rescued) == whole
        assert LiveFight(rescued, fight.row.id, Random(1)).row.cursor == 0


def whole_records(records):
    listed = list(records.listed())
    return listed, records.bodies(row[0] for row in listed)


def add_column(db):
    db.execute_sql("ALTER TABLE record ADD COLUMN colour TEXT DEFAULT 'red'")


def repaint(db):
    db.execute_sql("UPDATE record SET colour = 'blue'")


def test_migrations_run_in_order_once_after_a_backup(example):
    path, before = example.file.path, example.file.read(whole_records)
    for migrations in ((add_column,), (add_column, repaint), (add_column, repaint)):
        with closing(
            CampaignFile.open(path, backups.back_up_file, MIGRATIONS + migrations)
        ) as file:
            assert file.read(whole_records) == before
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT DISTINCT colour FROM record").fetchall() == [("blue",)]
    kept = [int.from_bytes(each.path.read_bytes()[60:64]) for each in backups.every()]
    assert kept == [newest() + 1, newest()]


def orphan(db):
    db.execute_sql("CREATE TABLE child (parent TEXT REFERENCES record (id))")
    db.execute_sql("INSERT INTO child VALUES ('nobody')")


def refuse(path):
    raise Problem("No backup was made.")


@pytest.mark.parametrize(
    ("back_up", "second"),
    [(backups.back_up_file, add_column), (backups.back_up_file, orphan), (refuse, repaint)],
)
def test_a_failing_migration_leaves_the_file_as_it_was(example, back_up, second):
    before = example.file.path.read_bytes()
    with pytest.raises(Problem, match="could not be brought up to date, and is as it was"):
        CampaignFile.open(example.file.path, back_up, (*MIGRATIONS, add_column, second))
    assert example.file.path.read_bytes() == before


def test_an_older_profile_is_upgraded_as_it_is_read():
    slot = ProfileSlot("infinitas", InfinitasSheet, (lambda old: {"points": old["vigour"]},))
    old = Character(name="Ann", kind="npc", profiles={"infinitas": {"version": 1, "vigour": 5}})
    assert slot.of(old).points == 5
    assert slot.of(slot.put(old, replace(slot.of(old), points=6))).points == 6
