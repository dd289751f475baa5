import shutil
from contextlib import closing

import pytest

from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import NotSaved
from gamemanager.storage.migrations import newest
from tests.support import run_sql


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def newer(path, good):
    path.write_bytes(good)
    run_sql(path, f"PRAGMA user_version = {newest() + 1}")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path, good: path.write_bytes(b""), "is empty"),
        (lambda path, good: path.write_text("Dear diary"), "not a Game Manager campaign"),
        (lambda path, good: run_sql(path, "CREATE TABLE t (x)"), "not a Game Manager campaign"),
        (lambda path, good: path.write_bytes(good[:5000]), "could not be read"),
        (newer, "newer Game Manager"),
    ],
    ids=["empty", "text", "another database", "cut short", "newer"],
)
def test_a_file_that_is_not_a_campaign_is_refused_untouched(
    opener, campaign, tmp_path, make, reason
):
    path = tmp_path / "other.campaign"
    make(path, campaign.file.path.read_bytes())
    before = contents(tmp_path)
    with pytest.raises(Problem, match=reason) as refused:
        opener.open_or_create(path)
    assert "other.campaign" in str(refused.value)
    assert contents(tmp_path) == before


def test_opening_a_missing_file_or_a_folder_creates_nothing(opener, tmp_path):
    for path in (tmp_path / "missing.campaign", tmp_path):
        with pytest.raises(Problem, match="could not be opened"):
            opener.open(path)
    assert contents(tmp_path) == {}


def test_creating_never_replaces_a_file(opener, tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(Problem, match="already exists"):
        opener.create(tmp_path / "taken")
    with pytest.raises(Problem, match="could not be created"):
        opener.create(tmp_path / "taken" / "inside.campaign")
    assert contents(tmp_path) == {"taken": b"mine"}


def test_a_failed_creation_leaves_nothing(tmp_path):
    def fill(file):
        raise OSError(28, "No space left on device")

    with pytest.raises(Problem, match="No space left"):
        CampaignFile.create(tmp_path / "new.campaign", fill)
    assert contents(tmp_path) == {}


def test_the_one_file_is_the_whole_campaign_while_open(opener, campaign, tmp_path):
    agent = record_edits.create(campaign, "agent")
    assert list(contents(tmp_path)) == [campaign.file.path.name]
    with closing(opener.open(shutil.copy(campaign.file.path, tmp_path / "stick"))) as copy:
        assert copy.get(agent.id) == agent


def test_opening_writes_nothing(campaign, reopen, tmp_path):
    before = contents(tmp_path)
    reopen(campaign)
    assert contents(tmp_path) == before


def test_a_write_that_fails_half_way_changes_nothing(campaign, reopen):
    run_sql(
        campaign.file.path,
        "CREATE TRIGGER full BEFORE INSERT ON change BEGIN SELECT RAISE(ABORT, 'disk full'); END",
    )
    before = dict(campaign.index)
    with pytest.raises(NotSaved, match="disk full"):
        record_edits.create(campaign, "agent")
    assert campaign.index == reopen(campaign).index == before


def test_a_picture_is_stored_once_and_outlives_a_restart(campaign, reopen):
    digest = campaign.keep_picture(b"\x89PNG\0")
    assert campaign.keep_picture(b"\x89PNG\0") == digest
    again = reopen(campaign)
    assert (again.picture(digest), again.picture("unknown")) == (b"\x89PNG\0", b"")
