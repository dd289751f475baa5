"""A long write pauses for the window, which may read the campaign or stop the write."""

from itertools import count
from threading import Event

import pytest

from gamemanager.app.campaign import backups, undo_history
from gamemanager.app.campaign.undo_history import UndoSide
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace
from gamemanager.storage import database
from gamemanager.storage.failures import NotSaved
from gamemanager.storage.stores import record_reader
from tests.formats.transfer import everything
from tests.storage.other_programs import locked
from tests.support import record

GUARDS = [Character(name=f"Guard {number}", kind="npc") for number in range(7)]


class Listener:
    def __init__(self, act):
        self._act = act

    def pulse(self):
        pass

    def pause(self, can_stop, at_once):
        self._act(can_stop)


@pytest.fixture
def windowed(campaign, monkeypatch):
    """A campaign with a spare, as a window has it, in which three records are a whole batch."""
    monkeypatch.setattr(record_reader, "_BATCH", 3)
    campaign.file.carries_on = True
    campaign.file.keep_spare()
    return campaign


def change(campaign, act):
    axe, knife = record(campaign, "Axe"), record(campaign, "Knife")
    with campaign.file.pulsing(Listener(act)):
        campaign.commit("Many", [replace(axe, notes="Blunt"), *GUARDS], [knife.id], {"name": "New"})


def test_a_write_that_is_stopped_at_any_pause_leaves_nothing_behind(windowed, reopen):
    before, stored = everything(windowed), database.fingerprint(windowed.file.connection)
    stopped_in_transaction = 0
    for last in count():
        pauses = count()

        def stop(can_stop, last=last, pauses=pauses):
            if can_stop and next(pauses) == last:
                raise Problem(str(windowed.file.connection.in_transaction))

        try:
            change(windowed, stop)
            break
        except Problem as problem:
            stopped_in_transaction += str(problem) == "True"
        assert database.fingerprint(windowed.file.connection) == stored
        assert windowed.name != "New" and not windowed.undoable()
        assert everything(windowed) == before
    assert stopped_in_transaction > 3
    after = everything(windowed)
    assert all(after[guard.id] == guard for guard in GUARDS) and len(after) == len(before) + 6
    assert everything(reopen(windowed)) == after


def test_a_pause_shows_nothing_that_could_still_be_taken_back_and_takes_no_write(windowed):
    axe, seen = record(windowed, "Axe"), set()

    def look(can_stop):
        if windowed.file.connection.in_transaction:
            seen.add(windowed.get(axe.id).notes)
        with pytest.raises(NotSaved, match="another change is being saved"):
            windowed.set_without_undo("marks", 1)

    change(windowed, look)
    assert seen == {axe.notes} and record(windowed, "Axe").notes == "Blunt"
    assert "marks" not in windowed.setting_keys


def test_a_write_cannot_be_stopped_once_it_is_in_the_file(windowed):
    seen = set()

    def look(can_stop):
        connection = windowed.file.connection
        is_there = connection.execute("SELECT 1 FROM record WHERE name = 'Guard 0'").fetchall()
        seen.add((bool(is_there) and not connection.in_transaction, can_stop))

    change(windowed, look)
    assert seen == {(False, True), (True, False)}


def test_without_a_spare_a_transaction_does_not_pause(campaign):
    seen = set()
    change(campaign, lambda _: seen.add(campaign.file.connection.in_transaction))
    assert seen == {False}


def test_a_backup_is_made_while_the_window_answers_but_cannot_be_stopped(windowed, monkeypatch):
    answered, seen, make = Event(), [], backups.backups.make
    monkeypatch.setattr(backups.backups, "make", lambda *a: answered.wait(60) and make(*a))
    with windowed.file.pulsing(Listener(lambda can_stop: (seen.append(can_stop), answered.set()))):
        backups.back_up(windowed)
        windowed.file.pulse()
    assert seen[-1] and set(seen[:-1]) == {False} and backups.last_good(windowed.file.path)


def test_a_picture_can_be_shown_though_the_file_is_locked_just_after_the_commit(windowed):
    digest, seen = windowed.keep_picture(b"a face"), set()

    def look(can_stop):
        if not can_stop:
            with locked(windowed.file.path):
                seen.add(windowed.picture(digest))

    change(windowed, look)
    assert seen == {b"a face"}


@pytest.mark.parametrize("size", [0, 1, 2, 16, 300])
def test_an_undo_step_comes_back_whole_however_many_pieces_it_had(windowed, size):
    records = {f"id {n}": b"\x80" * n or None for n in range(size)}
    before, after = UndoSide({}, {"a": b"\x80"}), UndoSide(records, {}, {"fight": None})
    file = windowed.file
    number = file.write(lambda: undo_history.add(file, "Step", before, after))
    assert [undo_history.side(file, number, side) for side in (False, True)] == [before, after]
