"""Processes that work on a campaign until they are killed, and the checks of what they left.

A worker reports a change once the window would show it as saved. It keeps a spare of the file, as
a window does. Its first round of work is timed, and the kill falls anywhere in as long again.
"""

import multiprocessing
import shutil
import time
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from gamemanager.app.campaign import backups
from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.transfer import import_plan, importing
from gamemanager.app.transfer.sheet_files import replay, review
from gamemanager.app.transfer.trip_settings import ANSWERS, SheetAnswers
from gamemanager.cli import main
from gamemanager.core.combat.commands import Remark
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.own_fields import OWN_FIELDS
from gamemanager.core.records.record_types import Page
from gamemanager.core.value import replace
from gamemanager.formats import sheet_file
from tests.formats.sheet_files.trips import CASH, paid
from tests.formats.transfer import everything
from tests.support import record, run_sql

BATCH, KEYS = 12, 3
DANA = "Dana Okafor"
RELEASED = Path(__file__).with_name("released") / "format-1.campaign"
opener = cache(main.opener)


class Killed(NamedTuple):
    saved: int  # how many changes had been reported
    mid_write: bool


def _opened(path):
    campaign = opener().open(path)
    campaign.file.carries_on = True
    return campaign


def _saved(campaign, report):
    assert not campaign.file.unsaved
    return report


def _note(campaign, mark):
    dana = record(campaign, DANA)
    campaign.commit("Edit", [replace(dana, notes=dana.notes + mark)])


def playing(path, run):
    campaign, sheet = _opened(path), path.with_suffix(".csv")
    fight = LiveFight(campaign, start(campaign, record(campaign, "Cold Storage")), Random(1))
    yield None
    for number in count():
        mark = f"<{run}/{number}>"
        if number % 5 == 0:
            rows = "".join(f"{mark}{n},NPC,{mark}\n" for n in range(BATCH))
            sheet.write_text(f"Name,Kind,Tags\n{rows}")
            import_plan.carry_out(campaign, importing.plan(campaign, [sheet]), {})
        elif number % 2:
            _note(campaign, mark)
        else:
            fight.do(Remark(f"Note {mark}"))
        yield _saved(campaign, mark)


def check_playing(campaign, run, saved):
    batches = Counter(tag for row in campaign.index.values() for tag in row.tags if tag[0] == "<")
    fight = LiveFight(campaign, runs.every(campaign)[0].id, Random(1))
    log = [plain(line) for step in fight.log(0, fight.row.cursor) for line in step]
    kept = " ".join((record(campaign, DANA).notes, *batches, *log))
    assert [mark for mark in saved if mark not in kept] == []
    assert set(batches.values()) == {BATCH}, "an import was left half done"


def _after_keys(run, keys):
    """Returns a page's name and text. Runs of typing go into the one and the other by turns."""
    typed = ["", ""]
    for key in range(keys):
        typed[key // KEYS % 2] += "aéz"[key % KEYS]
    return f"Run {run} x{typed[0]}", typed[1]


def typing(path, run):
    campaign, page = _opened(path), Page(id=f"typed {run}", name=_after_keys(run, 0)[0])
    linking = Page(id=f"linking {run}", name=f"From {run}", notes=f"[[{page.name}]]")
    campaign.commit("Add", [page, linking])
    yield None
    for key in count():
        name, notes = _after_keys(run, key + 1)
        campaign.commit("Type", [replace(page, name=name, notes=notes)], typing=f"{key // KEYS}")
        yield _saved(campaign, key + 1)


def check_typing(campaign, run, saved):
    def as_it_stands():
        page = campaign.read(f"typed {run}")
        assert campaign.read(f"linking {run}").notes == f"[[{page.name}]]", "a link was left behind"
        return page.name, page.notes

    keys = saved[-1] + (as_it_stands() != _after_keys(run, saved[-1]))
    assert as_it_stands() == _after_keys(run, keys)
    campaign.undo()
    assert as_it_stands() == _after_keys(run, (keys - 1) // KEYS * KEYS), "undo is out of step"


def _old_file(path, run, number):
    return path.with_name(f"Old {run}-{number}.campaign")


def migrating(path, run):
    yield None
    for number in count():
        old = Path(shutil.copy(RELEASED, path.with_name("copying")))
        with closing(_opened(old.replace(_old_file(path, run, number)))) as campaign:
            _note(campaign, "<migrated>")
            yield _saved(campaign, number)


def _contents(campaign):
    records, fights = everything(campaign), campaign.file.fights
    dana = record(campaign, DANA)
    records[dana.id] = replace(dana, notes=dana.notes.removesuffix("<migrated>"))
    return records, [fights.whole(row.id) for row in fights.all()]


@cache
def _released_contents(folder):
    with closing(opener().open(Path(shutil.copy(RELEASED, folder)))) as campaign:
        return _contents(campaign)


def check_migrating(campaign, run, saved):
    assert _contents(campaign) == _released_contents(campaign.file.path.parent)
    if int(campaign.file.path.stem.rpartition("-")[2]) in saved:
        assert record(campaign, DANA).notes.endswith("<migrated>")
    backup = backups.last_good(campaign.file.path).path
    assert run_sql(backup, "PRAGMA user_version") == [(1,)]
    assert run_sql(backup, "SELECT * FROM record") == run_sql(RELEASED, "SELECT * FROM record")


def _merge(campaign):
    returned = review.returned_among([campaign.file.path.with_suffix(sheet_file.ENDING)])
    (found,) = review.of_sheets(campaign, returned)
    review.accept(campaign, [(found, found.safest)])
    return own_fields.value_of(found.proposed, CASH)


def merging(path, run):
    campaign = _opened(path)
    campaign.commit("Add a field", settings={OWN_FIELDS: [CASH]})
    yield None
    while True:
        before = player_visible.for_a_player(record(campaign, DANA))
        after = paid(before, 1)
        edit = sheet_file.SheetEdit(replay.edit_id(before, after), before, after)
        sheet = sheet_file.write(sheet_file.SheetForGm(character=after, edits=(edit,)))
        (draft := path.with_name("sending")).write_bytes(sheet)
        draft.replace(path.with_suffix(sheet_file.ENDING))
        yield _saved(campaign, _merge(campaign))


def check_merging(campaign, run, saved):
    def cash():
        dana = record(campaign, DANA)
        answered = campaign.setting(ANSWERS, dict[str, SheetAnswers])[dana.id].reviewed
        assert own_fields.value_of(dana, CASH) == len(answered), "a merge was left half done"
        return len(answered)

    assert cash() - saved[-1] in (0, 1)
    backup = backups.last_good(campaign.file.path).path
    assert run_sql(backup, "PRAGMA integrity_check") == [("ok",)]
    sheet = sheet_file.read(campaign.file.path.with_suffix(sheet_file.ENDING).read_bytes())
    _merge(campaign)
    assert cash() == own_fields.value_of(sheet.character, CASH), "it was lost, or counted twice"


# Each kind of work, with how many changes make a round of it, and its check.
WORK = {
    "playing": (playing, 5, check_playing),
    "typing": (typing, 2 * KEYS, check_typing),
    "migrating": (migrating, 1, check_migrating),
    "merging": (merging, 1, check_merging),
}


def _work(kind, path, run, pipe):
    for report in WORK[kind][0](path, run):
        pipe.send((time.perf_counter(), report))


def kill_once(kind, path, run, chance, start_method="spawn"):
    """Kills a worker on the example campaign at `path`, which nothing else may have open."""
    _, in_a_round, check = WORK[kind]
    context = multiprocessing.get_context(start_method)
    reading, writing = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(kind, path, run, writing))
    process.start()
    writing.close()
    with reading:
        try:
            heard = [reading.recv() for _ in range(1 + in_a_round)]
            time.sleep(chance.uniform(0, heard[-1][0] - heard[0][0]))
            assert process.is_alive(), "it stopped by itself"
        finally:
            process.kill()
            process.join()
        with suppress(EOFError, OSError):
            while True:
                heard.append(reading.recv())
    saved = [report for _, report in heard[1:]]
    paths = [path]
    if kind == "migrating":
        paths = list(path.parent.glob(_old_file(path, run, "*").name))
        assert len(paths) - len(saved) in (0, 1)
    mid_write = any(each.with_name(f"{each.name}-journal").exists() for each in paths)
    for each in paths:
        with closing(opener().open(each)) as campaign:
            check(campaign, run, saved)
        assert run_sql(each, "PRAGMA integrity_check") == [("ok",)]
    return Killed(len(saved), mid_write)
