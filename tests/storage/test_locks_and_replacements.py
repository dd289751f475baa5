"""A campaign that another program locks, replaces or deletes while it is open."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import Remark
from gamemanager.core.errors import Problem
from gamemanager.storage import campaign_file
from tests.app.builders import enrol, run
from tests.formats.transfer import everything
from tests.storage.other_programs import delete, edit, locked, overwrite, rename_over
from tests.support import record, run_sql

DANA, ILYA = "Dana Okafor", "Ilya Brandt"
REPLACEMENTS = pytest.mark.parametrize("put", [rename_over, overwrite])


@pytest.fixture
def watched(example, monkeypatch):
    """As a window keeps it."""
    monkeypatch.setattr(campaign_file, "BRIEF_PATIENCE", 0.001)
    example.file.carries_on = True
    example.file.keep_spare()
    return example


@pytest.fixture
def laptop(example, opener, tmp_path):
    """Makes a copy as a sync program does, and edits it once."""

    def copy_and_edit():
        copy = Path(shutil.copy(example.file.path, tmp_path / "Laptop.campaign"))
        with closing(opener.open(copy)) as other:
            edit(other, ILYA, age=70)
        return copy

    return copy_and_edit


@REPLACEMENTS
@pytest.mark.parametrize(
    "notice",
    [lambda c: c.file.watch(), lambda c: edit(c, DANA, role="Chief")],
    ids=["while idle", "at a write"],
)
def test_a_version_that_lacks_an_edit_is_noticed_and_left_alone(watched, laptop, put, notice):
    copy = laptop()
    edit(watched, DANA, age=61)  # so both have had one write, and SQLite's counters agree
    theirs = copy.read_bytes()
    put(copy, watched.file.path)
    notice(watched)
    watched.refresh()
    assert watched.file.is_replaced and watched.file.unsaved
    assert record(watched, DANA).age == 61 and record(watched, ILYA).age != 70
    with pytest.raises(Problem, match="another version"):
        watched.file.try_again()
    assert watched.file.path.read_bytes() == theirs


@REPLACEMENTS
def test_a_version_that_has_every_edit_is_simply_taken_up(watched, laptop, put, reopen):
    edit(watched, DANA, age=61)
    put(laptop(), watched.file.path)
    edit(watched, DANA, role="Chief")
    assert not watched.file.unsaved
    again = reopen(watched)
    dana = record(again, DANA)
    assert (dana.age, dana.role, record(again, ILYA).age) == (61, "Chief", 70)


@REPLACEMENTS
def test_a_command_does_not_write_to_another_version(example, laptop, put):
    copy = laptop()
    edit(example, DANA, age=61)
    put(copy, example.file.path)
    with pytest.raises(Problem, match="another version"):
        edit(example, DANA, age=62)


def test_a_copy_can_be_saved_when_the_original_has_gone(watched, opener, tmp_path):
    edit(watched, DANA, age=61)
    delete(watched.file.path)
    watched.file.save_copy(copy := tmp_path / "Copy.campaign")
    with closing(opener.open(copy)) as saved:
        assert everything(saved) == everything(watched)
    assert not watched.file.path.exists()


@pytest.mark.parametrize("how", ["EXCLUSIVE", "IMMEDIATE", "DEFERRED"])
def test_every_kind_of_edit_outlasts_a_lock(watched, reopen, how):
    with locked(watched.file.path, how):
        watched.file.watch()
        assert not watched.file.unsaved
        edit(watched, DANA, age=61)
        fight = run(watched, record(watched, "Cold Storage"))
        fight.do(Remark("Under the lock"))
        digest = watched.keep_picture(b"\x89PNG")
        enrol(watched, "Bob")
        watched.undo()
        watched.file.watch()
        assert "busy" in watched.file.unsaved
    watched.file.watch()
    assert not watched.file.unsaved
    fight.do(Remark("After it"))
    again = reopen(watched)
    assert record(again, DANA).age == 61 and again.picture(digest) == b"\x89PNG"
    assert again.undoable() == "Note the start of Cold Storage"
    assert again.undoable(redo=True) == "Add Bob"
    assert LiveFight(again, fight.row.id, Random(1)).row.cursor == 2


@pytest.mark.parametrize("seed", range(6))
def test_edits_under_a_lock_join_those_of_its_holder_and_all_undo(watched, opener, reopen, seed):
    chance, start = Random(seed), everything(watched)
    names = chance.sample(sorted({row.name for row in watched.index.values()}), 12)
    edit(watched, names.pop(), notes="Before")

    def work(campaign, own):
        for number in range(6):
            edit(campaign, chance.choice(own), notes=f"Edit {number}")
            if chance.random() < 0.3:
                campaign.undo()
        run(campaign, record(campaign, "Cold Storage")).do(Remark("Played"))
        return {name: record(campaign, name) for name in own}

    with locked(watched.file.path):
        wanted = work(watched, names[:5])
    with closing(opener.open(watched.file.path)) as holder:
        wanted |= work(holder, names[5:])
    watched.file.watch()
    again = reopen(watched)
    assert {name: record(again, name) for name in wanted} == wanted
    assert [row.cursor for row in runs.every(again)] == [1, 1]
    while again.undoable():
        again.undo()
    assert everything(again) == start


def test_a_fight_played_on_both_sides_of_a_lock_is_not_mixed(watched, opener):
    fight = run(watched, record(watched, "Cold Storage"))
    with locked(watched.file.path):
        edit(watched, DANA, age=61)
        fight.do(Remark("Mine"))
    with closing(opener.open(watched.file.path)) as holder:
        LiveFight(holder, fight.row.id, Random(1)).do(Remark("Theirs"))
    theirs = watched.file.path.read_bytes()
    watched.file.watch()
    assert watched.file.is_replaced and watched.file.path.read_bytes() == theirs


def test_a_file_that_is_only_half_overwritten_is_waited_for(watched, laptop):
    whole = laptop().read_bytes()
    watched.file.path.write_bytes(whole[:50])
    edit(watched, DANA, age=61)
    assert "damaged" in watched.file.unsaved
    watched.file.path.write_bytes(whole)
    watched.file.watch()
    watched.refresh()
    assert not watched.file.unsaved
    assert (record(watched, DANA).age, record(watched, ILYA).age) == (61, 70)
    assert run_sql(watched.file.path, "PRAGMA integrity_check") == [("ok",)]
