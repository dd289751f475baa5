"""Files that another program has open, as Excel, a virus scanner or OneDrive would."""

from datetime import UTC, datetime, timedelta

import pytest

from gamemanager.core import held_files, output_files
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.storage import backups
from gamemanager.storage.campaign_file import CampaignFile
from tests.holder import Holder

MAKERS = pytest.mark.parametrize(
    ("name", "make"),
    [
        ("out.csv", lambda campaign, path: output_files.write(path, b"new")),
        ("copy.campaign", lambda campaign, path: backups.copy(campaign.file.path, path)),
        ("new.campaign", lambda campaign, path: CampaignFile.create(path, lambda file: None)),
    ],
    ids=["output", "copy", "new campaign"],
)


def test_a_file_that_is_open_is_named_with_a_free_name_and_nothing_is_written(home, monkeypatch):
    for name in ("Gear.xlsx", "Gear (2).xlsx"):
        (home / name).write_bytes(b"old")
    (excel := Holder(monkeypatch)).hold(home / "Gear.xlsx")
    with pytest.raises(Problem, match=r"“Gear.xlsx” is open .* Close it .* “Gear \(3\).xlsx”"):
        output_files.write_all([(home / "First.xlsx", b"new"), (home / "Gear.xlsx", b"new")])
    assert [each.read_bytes() for each in home.iterdir()] == [b"old", b"old"]
    excel.let_go()
    output_files.write(home / "Gear.xlsx", b"new")
    assert (home / "Gear.xlsx").read_bytes() == b"new"


def test_a_file_that_is_opened_during_the_writing_is_named_too(home, monkeypatch):
    (pdf := home / "Cards.pdf").write_bytes(b"old")
    reader = Holder(monkeypatch)
    with pytest.raises(Problem, match=r"“Cards\.pdf” is open in another program"):
        output_files.write(pdf, lambda draft: reader.hold(pdf))
    reader.let_go()
    assert [each.read_bytes() for each in home.iterdir()] == [b"old"]


@MAKERS
def test_a_draft_that_is_held_for_a_moment_is_waited_for(campaign, home, monkeypatch, name, make):
    scanner = Holder(monkeypatch, for_pauses=3, holds_drafts=True)
    (home / "made").mkdir()
    make(campaign, path := home / "made" / name)
    assert len(scanner.waited) == 3 and list(path.parent.iterdir()) == [path]


@MAKERS
@pytest.mark.parametrize("pauses", [8, None], ids=["until the failure", "until the end"])
def test_one_held_for_longer_is_explained_and_removed(
    campaign, home, monkeypatch, name, make, pauses
):
    at_exit = []
    monkeypatch.setattr(held_files.atexit, "register", lambda *call: at_exit.append(call))
    scanner = Holder(monkeypatch, pauses, holds_drafts=True)
    (folder := home / "made").mkdir()
    with pytest.raises(Problem, match="such as a virus scanner or a sync program, is holding it"):
        make(campaign, folder / name)
    scanner.let_go()
    for call, draft in at_exit:
        call(draft)
    assert sum(scanner.waited) < 3 and not list(folder.iterdir())


def test_an_old_backup_that_is_open_is_pruned_another_time(campaign, home, monkeypatch):
    def back_up(minute):
        campaign.commit("Add", [Character(name=f"Guard {minute}", kind="npc")])
        now = datetime(2027, 1, 29, tzinfo=UTC) + timedelta(minutes=minute)
        backups.make(home, campaign.file.path, now)
        return [each.made.minute for each in backups.made_at(home, campaign.file.path)]

    for minute in range(6):
        back_up(minute)
    (viewer := Holder(monkeypatch)).hold(backups.made_at(home, campaign.file.path)[-1].path)
    assert back_up(6) == [6, 5, 4, 3, 2, 1, 0]
    assert back_up(7) == [7, 6, 5, 4, 3, 2, 0]
    viewer.let_go()
    assert back_up(8) == [8, 7, 6, 5, 4, 3]
