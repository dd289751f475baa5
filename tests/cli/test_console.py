"""Output into files and pipes, and patterns that the terminal has left unexpanded."""

import errno
import io
import os
import subprocess
import sys

import pytest

from gamemanager.cli import console
from gamemanager.cli.main import main
from gamemanager.core.records.record_types import Character


def test_output_into_a_file_is_utf_8_whatever_the_code_page(campaign, tmp_path, monkeypatch):
    campaign.commit("Add", [Character(name="Łukasz −4", kind="npc")])
    with (tmp_path / "out").open("w", encoding="cp1252") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        patch.setattr(sys, "stderr", file)
        assert main(["--db", str(campaign.file.path), "list", "--kind", "npc"]) == 0
        assert main(["--db", str(campaign.file.path), "import", "Żuk.csv"]) == 1
    written = (tmp_path / "out").read_text(encoding="utf-8")
    assert "Łukasz −4" in written and "Żuk.csv" in written


def test_a_closed_pipe_ends_a_command_quietly(campaign):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "gamemanager", "--db", campaign.file.path, "list"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_only_the_pipes_own_invalid_argument_is_passed_over(tmp_path, monkeypatch):
    class WindowsPipe(io.FileIO):
        is_closed_by_reader = False

        def write(self, data):
            if self.is_closed_by_reader:
                raise OSError(errno.EINVAL, "Invalid argument")
            return super().write(data)

    pipe = WindowsPipe(tmp_path / "pipe", "w")
    with io.TextIOWrapper(pipe, "utf-8") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        with pytest.raises(OSError, match="other"), console.until_the_reader_leaves():
            raise OSError(errno.EINVAL, "Some other fault")
        pipe.is_closed_by_reader = True
        with console.until_the_reader_leaves():
            print("more")
        pipe.is_closed_by_reader = False


def test_import_expands_a_pattern(run, tmp_path):
    (folder := tmp_path / "NPCs [old]").mkdir()
    for file, name in {"a.csv": "Ann", "b.csv": "Bob", "c.tsv": "Cyd"}.items():
        (folder / file).write_text(f"name,kind\n{name},npc\n", encoding="utf-8")
    code, out, _ = run("import", folder / "*.csv")
    assert code == 0 and "Ann" in out and "Bob" in out and "Cyd" not in out
    code, _, err = run("import", folder / "*.xlsx")
    assert code == 1 and "No file matches" in err and "*.xlsx" in err
