"""The migration from format 1, identities, and journals that a crash has left."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gamemanager.app.campaign import backups
from gamemanager.storage import backups as stored_backups
from gamemanager.storage import database
from gamemanager.storage.failures import NotSaved
from tests.app.builders import enrol
from tests.formats.transfer import bring, everything, send
from tests.storage.other_programs import crash_in_a_write, edit
from tests.support import record, run_sql

RELEASED = Path(__file__).with_name("released") / "format-1.campaign"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copyfile(RELEASED, tmp_path / "Old.campaign"))


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


def identity(path):
    ((found,),) = run_sql(path, "SELECT id FROM identity")
    return found


def test_format_1_is_backed_up_and_then_gets_the_tables_of_a_new_file(old, opener, campaign):
    opener.open(old).close()
    (backup,) = backups.every()
    assert (format_of(backup.path), format_of(old)) == (1, 2)
    schema = "SELECT name, sql FROM sqlite_master ORDER BY 1"
    assert run_sql(old, schema) == run_sql(campaign.file.path, schema)


def test_a_migration_that_was_cut_short_is_made_again(old, opener):
    crash_in_a_write(old)
    with old.open("r+b") as file:  # the new header is written before the journal is deleted
        journal = old.with_name("Old.campaign-journal")
        data = journal.read_bytes()
        nonce, sector = int.from_bytes(data[12:16]), int.from_bytes(data[20:24])
        page = file.read(4096)
        checksum = (nonce + sum(page[4096 - 200 :: -200])) % 2**32
        first = (1).to_bytes(4) + page + checksum.to_bytes(4)
        count = (1).to_bytes(4)
        # One more journal segment, in SQLite's documented format, holds the old header's page.
        segment = (data[:8] + count + data[12:28]).ljust(sector, b"\0") + first
        journal.write_bytes(segment.ljust(-(-len(segment) // sector) * sector, b"\0") + data)
        file.seek(60)
        file.write((2).to_bytes(4))
    with closing(opener.open(old)) as campaign:
        enrol(campaign, "Ann")
    assert format_of(old) == 2 and run_sql(old, "PRAGMA integrity_check") == [("ok",)]


@pytest.fixture
def read_only(old, monkeypatch):
    """SQLite opens it as it does a file without write permission, which does not bind root."""
    uri = database._uri
    monkeypatch.setattr(database, "_uri", lambda p, mode: uri(p, "ro" if p == old else mode))
    return lambda: monkeypatch.setattr(database, "_uri", uri)


def test_a_read_only_format_1_file_opens_untouched(old, read_only, opener, tmp_path):
    with closing(opener.open(old)) as campaign:
        assert record(campaign, "Zoë Marsh").notes and not campaign.file.unsaved
        with pytest.raises(NotSaved, match="read-only"):
            enrol(campaign)
        campaign.file.save_copy(copy := tmp_path / "Copy.campaign")
        with closing(opener.open(copy)) as saved:
            assert everything(saved) == everything(campaign)
    assert old.read_bytes() == RELEASED.read_bytes()


def test_edits_to_it_are_saved_once_it_can_be_written(old, read_only, opener, reopen):
    campaign = opener.open(old)
    campaign.file.carries_on = True
    edit(campaign, "Zoë Marsh", age=61)
    assert "read-only" in campaign.file.unsaved
    read_only()
    campaign.file.try_again()
    zoe = record(reopen(campaign), "Zoë Marsh")
    assert (zoe.age, format_of(old), format_of(backups.every()[0].path)) == (61, 2, 1)


def test_a_backup_that_format_1_kept_by_path_is_listed_and_restored(old, home, opener, tmp_path):
    place = stored_backups._place(old)
    (folder := home / "backups" / f"Old {place}").mkdir(parents=True)
    kept = Path(shutil.copyfile(old, folder / "2026-01-02T030405.000000Z 0000002a-1.campaign"))
    old.unlink()
    (backup,) = backups.every()
    assert backups.last_good(old) == backup
    assert backup.campaign == "Old" and "3 encounters" in backups.summary(backup)
    backups.restore(backup, restored := tmp_path / "Restored.campaign")
    with closing(opener.open(restored)) as campaign:
        assert record(campaign, "Zoë Marsh")
    assert kept.read_bytes() == RELEASED.read_bytes()


def test_another_campaign_at_the_same_path_pushes_out_no_backup(example, opener):
    backups.back_up(example)
    (real,), path = backups.every(), example.file.path
    example.close()
    path.unlink()
    with closing(opener.create(path)) as usurper:
        assert backups.last_good(path) is None
        for number in range(8):
            enrol(usurper, f"Ann {number}")
            backups.back_up(usurper)
    assert real in backups.every() and len(backups.every()) == 7


def test_a_campaign_that_has_moved_still_has_its_backups(example, tmp_path):
    backups.back_up(example)
    example.close()
    moved = example.file.path.rename(tmp_path / "Moved.campaign")
    assert [backups.last_good(moved)] == backups.every()


def test_copies_get_their_own_identity_and_exports_carry_none(example, campaign, tmp_path):
    backups.back_up(example)
    example.file.save_copy(saved := tmp_path / "Saved.campaign")
    backups.restore(backups.every()[0], restored := tmp_path / "Restored.campaign")
    paths = (example.file.path, campaign.file.path, saved, restored)
    before = list(map(identity, paths))
    bring(campaign, export := send(example, tmp_path / "all.json"))
    assert identity(campaign.file.path) == before[1]
    campaign.undo()
    assert len(set(before)) == 4 and list(map(identity, paths)) == before
    assert before[0].encode() not in export.read_bytes()


@pytest.fixture(params=["created", "copied", "restored"])
def make(request, campaign, opener):
    backups.back_up(campaign)
    return {
        "created": lambda path: opener.create(path).close(),
        "copied": campaign.file.save_copy,
        "restored": lambda path: backups.restore(backups.every()[0], path),
    }[request.param]


def test_a_journal_left_by_another_file_of_that_name_does_no_harm(old, make, opener, campaign):
    crash_in_a_write(old)
    old.unlink()
    make(old)
    with closing(opener.open(old)) as made:
        assert everything(made) == everything(campaign)
    with closing(sqlite3.connect(old)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be synced there")
def test_the_folder_is_synced_once_the_file_has_its_name(make, tmp_path, monkeypatch):
    path, synced = tmp_path / "New.campaign", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    make(path)
    assert (tmp_path.stat().st_ino, True) in synced


def test_a_commit_is_as_durable_as_sqlite_can_make_it(campaign):
    ask = campaign.file.connection.execute
    assert [ask(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [3, 1]
