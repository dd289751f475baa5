"""Backups, on real files."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.storage import backups
from tests.support import run_sql

FRIDAY = datetime(2027, 1, 29, 20, tzinfo=UTC)


def back_up(home, campaign, minutes=0):
    backups.make(home, campaign.file.path, FRIDAY + timedelta(minutes=minutes))
    return backups.found(backups.folder_for(home, campaign.file.path))


def test_only_a_changed_campaign_is_backed_up_and_each_copy_opens(campaign, home, opener):
    back_up(home, campaign)
    assert len(back_up(home, campaign, 15)) == 1
    campaign.commit("Add", [ann := Character(name="Ann", kind="agent")])
    held = []
    for backup in back_up(home, campaign, 30):
        with closing(opener.open(backup.path)) as copy:
            held.append(ann.id in copy.index)
    assert held == [True, False]


def test_a_damaged_campaign_leaves_the_good_backups_alone(campaign, home):
    good = back_up(home, campaign)
    campaign.commit("Add", [Character(name="Ann", kind="agent")])
    campaign.close()
    path = campaign.file.path
    path.write_bytes(cut := path.read_bytes()[:20000])
    with pytest.raises(Problem, match=r"Fresh\.campaign"):
        back_up(home, campaign, 15)
    assert list(good[0].path.parent.iterdir()) == [good[0].path]
    assert path.read_bytes() == cut


def test_a_copy_never_replaces_a_file(campaign, tmp_path):
    (taken := tmp_path / "Taken.campaign").write_text("mine")
    with pytest.raises(Problem, match="already exists"):
        backups.copy(campaign.file.path, taken)
    assert taken.read_text() == "mine"


def test_thinning_keeps_recent_daily_and_weekly():
    every = [backups.Backup(FRIDAY - timedelta(hours=n), Path(str(n)), "") for n in range(24 * 90)]
    kept = {int(each.path.name) for each in set(every) - set(backups.surplus(every))}
    evenings = {21 + 24 * day for day in range(6)}  # 23:00 on each of the six days before
    sundays = {21 + 24 * (4 + 7 * week) for week in range(7)}
    assert kept == {*range(6), *evenings, *sundays}


def test_the_last_backup_with_every_record_readable_is_never_thinned(campaign, home):
    (good,) = back_up(home, campaign)
    run_sql(campaign.file.path, "UPDATE record SET packed = x'00' WHERE name = 'Knife'")
    for minutes in range(1, 9):
        campaign.commit("Add", [Character(name="Ann", kind="agent")])
        kept = back_up(home, campaign, minutes)
    assert len(kept) == 7 and kept[-1] == good
