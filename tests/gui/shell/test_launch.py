"""Being started by a desktop: with a file, and without a terminal."""

import sys

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from gamemanager.cli import main
from gamemanager.core.errors import Problem
from gamemanager.gui import launch


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(main, "_open_window", lambda path: paths.append(path) or 0)
    return paths


def test_a_double_clicked_file_opens_in_the_window(opened, tmp_path):
    path = tmp_path / "No suffix ø"
    path.touch()
    assert main.main([str(path)]) == 0
    assert opened == [path]


def test_a_file_named_like_a_command_does_not_hide_it(opened, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list").touch()
    assert main.main(["list"]) == 0
    assert "The Dead" in capsys.readouterr().out
    assert not opened


def test_a_mistyped_path_makes_no_campaign(opened, tmp_path):
    with pytest.raises(SystemExit):
        main.main([str(tmp_path / "Typo.campaign")])
    assert not opened


def test_commands_run_without_a_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main.main(["list"]) == 0
    assert main.main(["import", "missing.csv"]) == 1


def test_a_failure_to_start_is_shown(qapp, monkeypatch):
    class Stuck:
        def start(self, path):
            raise Problem("The disk is full.")

    shown = []
    monkeypatch.setattr(QApplication, "platformName", lambda: "windows")
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    with pytest.raises(Problem):
        launch.start_or_say_why(Stuck(), None)
    assert shown == ["The disk is full."]


def test_a_file_from_the_finder_is_opened_once(qapp, program, library, campaign):
    campaign.close()
    finder = launch.FinderFiles(qapp, program.start_up)
    try:
        qapp.sendEvent(qapp, QFileOpenEvent(str(campaign.file.path)))
        window = program.workspace.window
        assert window.campaign.file.path == campaign.file.path
        qapp.sendEvent(qapp, QFileOpenEvent(str(campaign.file.path)))
        assert program.workspace.window is window
    finally:
        qapp.removeEventFilter(finder)
