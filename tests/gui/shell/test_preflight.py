"""Saying what a Linux machine lacks, where Qt would abort."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLibraryInfo

from gamemanager.core.errors import Problem
from gamemanager.gui import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")
# Python itself cannot run without these.
ALWAYS_THERE = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so")


def test_no_display_is_said_plainly():
    with pytest.raises(Problem, match="There is no display"):
        preflight.check({})


def test_a_missing_library_names_its_package(monkeypatch):
    monkeypatch.setattr(preflight, "_loads", lambda name: name != "libxcb-cursor.so.0")
    monkeypatch.setattr(preflight, "_answers", lambda display: True)
    with pytest.raises(Problem, match=r"apt install libxcb-cursor0”.*dnf install xcb-util-cursor”"):
        preflight.check({"DISPLAY": "made-up"})
    preflight.check({"QT_QPA_PLATFORM": "offscreen"})


def test_a_display_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(preflight, "_loads", lambda name: True)
    monkeypatch.setattr(preflight, "_answers", lambda display: False)
    with pytest.raises(Problem, match="The display made-up does not answer"):
        preflight.check({"DISPLAY": "made-up"})


@pytest.mark.skipif(not shutil.which("readelf"), reason="needs binutils")
def test_the_lists_cover_what_the_x11_plugin_links_to():
    bundled = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.LibrariesPath))
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    waiting, seen = [plugins / "platforms" / "libqxcb.so"], set()
    while waiting:
        header = subprocess.check_output(["readelf", "-d", waiting.pop()], text=True)
        needed = set(re.findall(r"\(NEEDED\).*\[(.+)\]", header)) - seen
        seen |= needed
        waiting += [bundled / name for name in needed if (bundled / name).exists()]
    outside = {n for n in seen if not (bundled / n).exists() and not ALWAYS_THERE.match(n)}
    assert "libxcb-cursor.so.0" in outside
    assert outside - set(preflight.FOR_QT | preflight.FOR_X11) == set()
