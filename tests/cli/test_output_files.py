"""No output is written over a campaign, and a file that is replaced stays what it was."""

import os
import sys

import pytest

from gamemanager.cli.main import main
from gamemanager.core.card_content import Card
from gamemanager.core.errors import Problem
from gamemanager.printing import output
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout

COMMANDS = pytest.mark.parametrize(
    "command", [("cards", "--name", "Knife"), ("export", "--format", "json")], ids=lambda c: c[0]
)


@COMMANDS
@pytest.mark.parametrize(
    ("name", "damaged"),
    [("other.campaign", False), ("renamed.pdf", False), ("damaged.campaign", True)],
)
def test_another_campaign_is_never_overwritten(qapp, campaign, capsys, command, name, damaged):
    data = b"ruined" if damaged else campaign.file.path.read_bytes()
    (other := campaign.file.path.with_name(name)).write_bytes(data)
    assert main(["--db", str(campaign.file.path), *command, str(other)]) == 1
    assert f"“{name}” is a campaign file" in capsys.readouterr().err
    assert other.read_bytes() == data


def test_no_picture_is_written_if_one_would_replace_a_campaign(qapp, campaign, tmp_path):
    (folder := tmp_path / "cards").mkdir()
    (other := folder / "Second.png").write_bytes(data := campaign.file.path.read_bytes())
    with pytest.raises(Problem, match="is a campaign file"):
        output.write_pngs(
            folder, PageBuilder(PaperLayout(), campaign.picture), [Card("First"), Card("Second")]
        )
    assert list(folder.iterdir()) == [other] and other.read_bytes() == data


@COMMANDS
@pytest.mark.skipif(sys.platform == "win32", reason="links and modes differ there")
def test_a_link_and_a_private_file_stay_so(qapp, campaign, tmp_path, command):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    assert main(["--db", str(campaign.file.path), *command, str(link)]) == 0
    assert link.is_symlink() and real.stat().st_size and real.stat().st_mode & 0o777 == 0o600


@COMMANDS
@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be synced there")
def test_the_file_and_then_its_folder_are_synced(qapp, campaign, tmp_path, monkeypatch, command):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    assert main(["--db", str(campaign.file.path), *command, str(out := tmp_path / "out")]) == 0
    assert synced == [out.stat().st_ino, tmp_path.stat().st_ino]
