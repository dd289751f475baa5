"""The commands make the default campaign from the example only on a first run."""

import shutil
from contextlib import closing

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.cli.main import main


def test_a_default_campaign_that_has_gone_is_reported_and_not_replaced(capsys):
    assert main(["list"]) == 0
    assert "Dana Okafor" in capsys.readouterr().out
    paths.default_campaign().unlink()
    assert main(["list"]) == 1
    out, err = capsys.readouterr()
    assert "My campaign.campaign”, is missing" in err and (out, err.count("\n")) == ("", 1)
    assert not paths.default_campaign().exists()


def test_a_backup_alone_shows_that_it_is_no_first_run(campaign, capsys):
    shutil.copy(campaign.file.path, paths.default_campaign())
    backups.back_up_file(paths.default_campaign())
    paths.default_campaign().unlink()
    assert main(["list"]) == 1
    assert "restore its backup" in capsys.readouterr().err


def test_another_campaign_s_backups_do_not(opener, tmp_path, capsys):
    with closing(opener.create(tmp_path / "My campaign.campaign")) as other:
        backups.back_up(other)
    assert main(["list"]) == 0
    assert "Dana Okafor" in capsys.readouterr().out
