"""Tries the Windows build under Wine: the installer, the program, the zip and then the tests."""

import argparse
import filecmp
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from zipfile import ZipFile

import smoke
import wine
from build_windows import DIST, FOLDER, files_in
from smoke import Program, expect

SUITES = ("tests/storage", "tests/formats", "tests/app", "tests/cli")
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\GameManager"
CLASSES = r"HKCU\Software\Classes"
ENDINGS = ("campaign", "gmsheet")
IN_USE = 32  # as in installer.nsi


class Installation:
    def __init__(self, windows: wine.Wine) -> None:
        self.windows = windows
        (self.installer,) = DIST.glob("*-setup.exe")
        (app_data,) = wine.PREFIX.glob("drive_c/users/*/AppData")
        self.folder = app_data / "Local/Programs/Game Manager"
        self.data = app_data / "Local/gamemanager"
        self.shortcut = app_data / "Roaming/Microsoft/Windows/Start Menu/Programs/Game Manager.lnk"

    def install(self) -> int:
        return self.windows.run("wine", self.installer, "/S", check=False)

    def uninstall(self) -> None:
        """The uninstaller hands its work to a copy of itself, and ends before that has begun."""
        self.windows.run("wine", self.folder / "Uninstall.exe", "/S")
        deadline = time.monotonic() + smoke.PATIENCE
        while (self.folder / "Uninstall.exe").exists() and time.monotonic() < deadline:
            time.sleep(0.2)

    def registry(self, key: str) -> str:
        command, environment = ["wine", "reg", "query", key, "/s"], self.windows.environment
        found = subprocess.run(command, env=environment, capture_output=True, errors="replace")
        return "" if found.returncode else found.stdout

    def is_whole(self) -> bool:
        _, differing, missing = filecmp.cmpfiles(FOLDER, self.folder, files_in(FOLDER), False)
        return not differing and not missing


def try_installing(place: Installation) -> None:
    for left in (place.folder, place.data):  # by an earlier check
        shutil.rmtree(left, ignore_errors=True)
    expect("every file is installed", place.install() == 0 and place.is_whole())
    expect("it is in the Start menu", place.shortcut.exists())
    version = place.installer.name.split("-")[1]
    expect("it is among the installed programs", version in place.registry(LISTING))
    for ending in ENDINGS:
        kind = f"GameManager.{ending}"
        is_named = kind in place.registry(rf"{CLASSES}\.{ending}")
        opens = 'Game Manager.exe" "%1"' in place.registry(rf"{CLASSES}\{kind}\shell\open")
        expect(f"it opens .{ending} files", is_named and opens)
    for program in (place.installer, *place.folder.glob("[Gg]ame*.exe")):
        label = f"ProductVersion\0{version}\0".encode("utf-16-le")
        expect(f"{program.name} gives its version", label in program.read_bytes())


def try_replacing(place: Installation, windowed: Program, display: str) -> None:
    windows, folder = place.windows, place.folder
    windows.run("wine", folder / "gamemanager.exe", "list")  # makes the default campaign
    for unwise in (folder, folder / "_internal"):
        shutil.copy(windowed.scratch / smoke.CAMPAIGN, unwise)
    campaigns = [*place.data.glob("*.campaign"), *folder.glob("**/*.campaign")]
    contents = [each.read_bytes() for each in campaigns]

    def are_kept() -> bool:
        return len(campaigns) == 3 and [f.read_bytes() for f in campaigns if f.exists()] == contents

    (folder / "licences" / "README.txt").write_text("An earlier version's", encoding="utf-8")
    with smoke.window(windowed, display, smoke.CAMPAIGN, "Smoke"):
        expect("no upgrade while it runs", place.install() == IN_USE and not place.is_whole())
        # In place, so that its exit code can be had. The folder must not be put in quotes.
        here = f"_?={wine.windows_path(folder)}".split(" ")
        code = windows.run("wine", folder / "Uninstall.exe", "/S", *here, check=False)
        expect("no removal while it runs", code == IN_USE and (folder / "licences").exists())
    expect("it is upgraded in place", place.install() == 0 and place.is_whole())
    expect("upgrading keeps every campaign", are_kept() and place.shortcut.exists())

    place.uninstall()
    left = [file.name for file in files_in(folder)]
    expect("uninstalling leaves only the campaigns", left == [smoke.CAMPAIGN] * 2 and are_kept())
    keys = [LISTING, *(rf"{CLASSES}\{n}.{e}" for n in ("", "GameManager") for e in ENDINGS)]
    is_listed = place.shortcut.exists() or any(map(place.registry, keys))
    expect("its menu entry and file types are gone", not is_listed)


def try_the_build(windows: wine.Wine, scratch: Path) -> None:
    def program(file: Path) -> Program:
        return Program(["wine", str(file)], scratch, windows.environment)

    place, display = Installation(windows), windows.environment["DISPLAY"]
    try_installing(place)
    console, windowed = (
        program(place.folder / f"{n}.exe") for n in ("gamemanager", "Game Manager")
    )
    smoke.try_commands(console)
    smoke.try_windows(console, windowed, display)
    try_replacing(place, windowed, display)

    with ZipFile(next(DIST.glob("*-portable.zip"))) as portable:
        portable.extractall(scratch / "unzipped ø")
    unzipped = scratch / "unzipped ø" / "Game Manager"
    expect("the zip holds every file", files_in(unzipped) == files_in(FOLDER))
    with smoke.window(program(unzipped / "Game Manager.exe"), display, smoke.CAMPAIGN, "Smoke"):
        pass


def run_the_tests(windows: wine.Wine, words: list[str]) -> None:
    """Runs them from the checkout, in an environment that later checks use again."""
    python = wine.CACHE / "tests" / "Scripts" / "python.exe"
    if not python.exists():
        windows.python("-m", "venv", python.parents[1])
    wanted = (*wine.project()["run"], *wine.project()["test"])
    windows.python("-m", "pip", "install", "-q", "-c", wine.LOCK, *wanted, program=python)
    options = ("-q", "--tb=short", "-p", "no:cacheprovider")
    windows.python("-m", "pytest", *options, *(words or SUITES), program=python)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_mutually_exclusive_group()
    parts.add_argument("--no-tests", action="store_true", help="try only the build")
    parts.add_argument("--tests", nargs=argparse.REMAINDER, help="run only these tests")
    arguments = parser.parse_args()
    if arguments.tests is None and not any(DIST.glob("*-portable.zip")):
        parser.error(f"{os.path.relpath(DIST)} holds no build. Run build_windows.py first.")
    with wine.started() as windows, tempfile.TemporaryDirectory() as scratch:
        if arguments.tests is None:
            try_the_build(windows, Path(scratch))
        if not arguments.no_tests:
            run_the_tests(windows, arguments.tests or [])


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"FAILED  {' '.join(map(str, error.cmd[:4]))}")
