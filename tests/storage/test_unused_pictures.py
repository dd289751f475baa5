"""Pictures that nothing refers to are reclaimed, and no other ever is."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.campaign.picture_space import reclaim_pictures
from gamemanager.app.fight import aftermath, runs
from gamemanager.app.library import record_edits
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Item
from gamemanager.storage import campaign_file
from gamemanager.storage.stores import unused_pictures
from gamemanager.storage.tables import CONTENT_TABLES
from tests.app.builders import run
from tests.storage.other_programs import edit, locked
from tests.support import record, run_sql

DANA = "Dana Okafor"


def stored(campaign):
    with campaign.file.reading():
        return campaign.file.records.digests()


def left_after_reclaiming(campaign):
    reclaim_pictures(campaign.file)
    return stored(campaign)


def forget_history(campaign):
    run_sql(campaign.file.path, "DELETE FROM change")


def test_undo_and_redo_keep_a_picture_until_they_can_no_longer_show_it(example):
    first, second = example.keep_picture(b"first"), example.keep_picture(b"second")
    edit(example, DANA, portrait=f"{first}#0,0,2")
    edit(example, DANA, portrait=second)
    assert left_after_reclaiming(example) == {first, second}
    example.undo()
    assert left_after_reclaiming(example) == {first, second}
    edit(example, DANA, age=50)
    assert left_after_reclaiming(example) == {first}


def test_the_trash_carried_items_notes_and_settings_keep_theirs(example):
    trashed, carried, noted, setting, _ = (example.keep_picture(b"%d" % n) for n in range(5))
    edit(example, "Rope", portrait=trashed)
    record_edits.trash(example, [record(example, "Rope").id])
    dana = inventory.give(record(example, DANA), Item(name="Lamp", kind="gear", portrait=carried))
    example.commit("Edit", [replace(dana, notes=f"abc{noted}def")], settings={"map": setting})
    forget_history(example)
    assert left_after_reclaiming(example) == {trashed, carried, noted, setting}


def test_a_fight_keeps_its_pictures_until_it_and_its_undo_are_gone(example):
    digest = example.keep_picture(b"face")
    edit(example, DANA, portrait=digest)
    fight = run(example, record(example, "Cold Storage"))
    edit(example, DANA, portrait="")
    forget_history(example)
    assert left_after_reclaiming(example) == {digest}
    aftermath.discard(example, runs.every(example)[0])
    assert left_after_reclaiming(example) == {digest}
    example.file.write(lambda: example.file.fights.put_whole(fight.row.id, None))
    forget_history(example)
    assert not left_after_reclaiming(example)


def test_an_undo_step_keeps_the_pictures_of_a_fight_that_it_holds(example):
    digest = example.keep_picture(b"face")
    edit(example, DANA, portrait=digest)
    key = run(example, record(example, "Cold Storage")).row.id
    edit(example, DANA, portrait="")
    whole = example.file.fights.whole(key)
    example.file.write(lambda: example.file.fights.put_whole(key, None))
    forget_history(example)
    example.commit("Import", fights={key: whole})
    example.undo()
    assert left_after_reclaiming(example) == {digest}


def test_a_picture_outlasts_another_window_closing_before_it_is_used(example, opener, reopen):
    digest = example.keep_picture(b"face")
    with closing(opener.open(example.file.path)) as other:
        assert reclaim_pictures(other.file) == 1
    assert example.picture(digest) == b"face"
    edit(example, DANA, portrait=digest)
    assert reopen(example).picture(digest) == b"face"


def test_a_picture_used_while_the_file_is_locked_is_saved_again(
    example, opener, reopen, monkeypatch
):
    digest = example.keep_picture(b"face")
    monkeypatch.setattr(campaign_file, "BRIEF_PATIENCE", 0.001)
    example.file.carries_on = True
    example.file.keep_spare()
    with locked(example.file.path, "EXCLUSIVE"):
        assert reclaim_pictures(example.file) == 0
        edit(example, DANA, portrait=digest)
    with closing(opener.open(example.file.path)) as other:
        assert reclaim_pictures(other.file) == 1
    example.file.try_again()
    assert reopen(example).picture(digest) == b"face"


@pytest.mark.parametrize("where", ["record SET packed", "change SET before"])
def test_nothing_is_reclaimed_if_something_cannot_be_searched(example, where):
    digest = example.keep_picture(b"face")
    edit(example, DANA, age=50)
    run_sql(example.file.path, f"UPDATE {where} = x'00' WHERE rowid = 1")
    assert left_after_reclaiming(example) == {digest}


def test_the_room_is_used_again(example, reopen):
    sizes, chance = [], Random(1)
    for _ in range(4):
        example.keep_picture(chance.randbytes(500_000))
        assert reclaim_pictures(example.file) == 1
        example = reopen(example)
        sizes.append(example.file.path.stat().st_size)
    assert sizes[-1] - sizes[0] < 50_000


def test_every_column_of_content_is_searched():
    blobs = {
        (table._meta.table_name, name)
        for table in CONTENT_TABLES
        for name, field in table._meta.fields.items()
        if field.field_type == "BLOB"
    }
    apart = {("picture", "data"), ("piece", "digest"), ("piece", "body"), ("step", "pieces")}
    assert blobs - apart == {(table, column) for table, column, _ in unused_pictures.SEARCHED}
