"""Tries a built program: its commands and, given Xvfb and xdotool, its window."""

import argparse
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
SAMPLES, RELEASED = TESTS / "formats" / "samples", TESTS / "storage" / "released"
CAMPAIGN = "Smoke ø.campaign"
PATIENCE = 120  # seconds
OUR_FONT = re.compile(rb"(Source|Secour)SansPro")  # Windows embeds it under its private name


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED  {what}")
    print(f"ok      {what}", flush=True)


class Program:
    """Run in a scratch folder, with its data folder there too."""

    def __init__(
        self, command: list[str], scratch: Path, environment: Mapping[str, str] | None = None
    ) -> None:
        self.command, self.scratch = command, scratch
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONPATH")
        own = environment or {k: v for k, v in os.environ.items() if k not in unset}
        self.environment = {**own, "GAMEMANAGER_HOME": "home"}

    def run(self, *words: str, db: str = CAMPAIGN) -> bytes:
        done = subprocess.run(
            [*self.command, "--db", db, *words],
            cwd=self.scratch,
            env=self.environment,
            input=b"",
            capture_output=True,
            timeout=PATIENCE,
        )
        if done.returncode or b"Traceback" in done.stderr:
            sys.exit(f"FAILED  {' '.join(words)}\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    def names(self, db: str = CAMPAIGN) -> set[str]:
        return {record["name"] for record in json.loads(self.run("list", "--json", db=db))}


def try_commands(program: Program) -> None:
    built_ins = program.names()
    expect("a new campaign is stocked", "The Dead" in built_ins)
    program.run("generate", "--count", "3", "--seed", "1")
    rolled = program.names()
    expect("agents are rolled", len(rolled - built_ins) == 3)
    agent = min(rolled - built_ins)

    for sample in SAMPLES.glob("*.csv"):
        shutil.copy(sample, program.scratch)
        program.run("import", sample.name)
    expect("CSV files are imported", program.names() > rolled)
    (program.scratch / "old.csv").write_bytes("name,kind\nRenée Müller,npc\n".encode("cp1252"))
    program.run("import", "old.csv")
    expect("an old encoding is recognised", "Renée Müller" in program.names())
    expect("a list is written in UTF-8", "Renée Müller".encode() in program.run("list"))
    program.run("export", "agents.xlsx", "--kind", "agent")
    program.run("import", "agents.xlsx", db="other.campaign")
    expect("a workbook goes out and comes back", program.names("other.campaign") >= rolled)
    (program.scratch / "Dock.md").write_text("---\ntags: [wet]\n---\n# Dock", encoding="utf-8")
    program.run("import", "*.md")
    (page,) = json.loads(program.run("list", "--kind", "page", "--json"))
    expect("Markdown is imported by a pattern", page["tags"] == ["wet"])

    for rules in ("violence", "nights", "infinitas"):
        program.run("cards", f"{rules}.pdf", "--rules", rules, "--kind", "monster")
        pdf = (program.scratch / f"{rules}.pdf").read_bytes()
        expect(f"{rules} cards are printed, in our font", OUR_FONT.search(pdf))
        program.run("sheets", "sheet.pdf", "--rules", rules, "--kind", "agent")
        pdf = (program.scratch / "sheet.pdf").read_bytes()
        expect(f"{rules} sheets are printed", OUR_FONT.search(pdf))
        program.run("sheets", "form.pdf", "--rules", rules, "--name", agent, "--fillable")
        told = program.run("import", "form.pdf")
        expect(f"a fillable {rules} sheet is read back", b"0 changed, 1 the same" in told)
        sides = ("--side", "The Dead") * 2
        played = program.run("rehearse", "--rules", rules, *sides, "--fights", "2000", "--json")
        expect(f"{rules} is rehearsed in worker processes", json.loads(played)["fights"] == 2000)


@contextmanager
def virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def window(program: Program, display: str, file: str, title: str) -> Iterator[None]:
    """Opens a file as a file manager would, and afterwards quits as a user would."""
    environment = program.environment | {"DISPLAY": display}

    def xdotool(*words: str) -> str:
        command = ["xdotool", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    command = [*program.command, file]
    # Python under Wine cannot start if it inherits a file as a stream.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=program.scratch, env=environment, **pipes) as running:
        try:
            found, deadline = "", time.monotonic() + PATIENCE
            while not found and running.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
                found = xdotool("search", "--onlyvisible", "--name", f"{title}.* Game Manager")
            expect(f"the window opens on {file}", found)
            yield
            xdotool("windowfocus", "--sync", found.strip(), "sleep", "1", "key", "ctrl+q")
            expect("it quits cleanly", running.wait(PATIENCE) == 0)
        finally:
            running.kill()
            print(running.communicate()[0].decode(errors="replace"), end="")
    expect("no fault was logged", not (program.scratch / "home" / "errors.log").exists())


def try_windows(program: Program, windowed: Program, display: str) -> None:
    """On Windows, the commands and the window are two programs."""
    agent = json.loads(program.run("list", "--kind", "agent", "--json"))[0]["name"]
    program.run("export", "sheet.json", "--name", agent, "--for", "player")
    # This comes first, since whoever has opened a campaign is a GM, and would import the sheet.
    with window(windowed, display, "sheet.json", agent.split()[0]):
        pass
    with window(windowed, display, CAMPAIGN, "Smoke"):
        pass
    for old in sorted(RELEASED.glob("format-1*.campaign")):
        copy = Path(shutil.copyfile(old, program.scratch / old.name))
        with closing(sqlite3.connect(copy)) as file:
            before = set(file.execute("SELECT id FROM record"))
        with window(windowed, display, old.name, ""):
            pass
        with closing(sqlite3.connect(copy)) as file:
            is_upgraded = file.execute("PRAGMA user_version").fetchone() > (1,)
            is_whole = before <= set(file.execute("SELECT id FROM record"))
        expect(f"it is upgraded, with all {len(before)} records", is_upgraded and is_whole)
        kept = (program.scratch / "home").glob(f"**/{old.stem} */*.campaign")
        expect("a backup is still in format 1", any(f.read_bytes()[63] == 1 for f in kept))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="such as dist/gamemanager/gamemanager")
    parser.add_argument("--root", type=Path, help="a chroot in which the program is installed")
    arguments = parser.parse_args()
    root = arguments.root and arguments.root.resolve()
    with tempfile.TemporaryDirectory(dir=root and root / "tmp") as name:
        scratch = Path(name)
        if root:
            scratch.chmod(0o777)
            inside = ["env", "-C", f"/tmp/{scratch.name}", f"HOME=/tmp/{scratch.name}"]
            command = ["chroot", "--userspec=nobody:nogroup", str(root), *inside, arguments.program]
        elif found := shutil.which(arguments.program):
            command = [str(Path(found).absolute())]
        else:
            parser.error(f"{arguments.program} was not found")
        program = Program(command, scratch)
        try_commands(program)
        if shutil.which("Xvfb") and shutil.which("xdotool"):
            with virtual_display() as display:
                try_windows(program, program, display)
        else:
            print("skipped the window, which needs Xvfb and xdotool")


if __name__ == "__main__":
    main()
