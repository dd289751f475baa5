"""Tries a built program: its commands and, given Xvfb and xdotool, its window."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "formats" / "samples"
CAMPAIGN = "Smoke ø.campaign"
PATIENCE = 120  # seconds


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED  {what}")
    print(f"ok      {what}", flush=True)


class Program:
    """Run in a scratch folder, with its data folder there too."""

    def __init__(self, command: list[str], scratch: Path) -> None:
        self.command, self.scratch = command, scratch
        self.environment = os.environ | {"GAMEMANAGER_HOME": "home"}
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONPATH"):
            self.environment.pop(name, None)

    def run(self, *words: str, db: str = CAMPAIGN) -> bytes:
        done = subprocess.run(
            [*self.command, "--db", db, *words],
            cwd=self.scratch,
            env=self.environment,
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

    for sample in SAMPLES.glob("*.csv"):
        shutil.copy(sample, program.scratch)
        program.run("import", sample.name)
    expect("CSV files are imported", program.names() > rolled)
    (program.scratch / "old.csv").write_bytes("name,kind\nRenée Müller,npc\n".encode("cp1252"))
    program.run("import", "old.csv")
    expect("an old encoding is recognised", "Renée Müller" in program.names())
    program.run("export", "agents.xlsx", "--kind", "agent")
    program.run("import", "agents.xlsx", db="other.campaign")
    expect("a workbook goes out and comes back", program.names("other.campaign") >= rolled)

    for rules in ("violence", "nights", "infinitas"):
        program.run("cards", f"{rules}.pdf", "--rules", rules, "--kind", "monster")
        pdf = (program.scratch / f"{rules}.pdf").read_bytes()
        expect(f"{rules} cards are printed, in our font", b"SourceSansPro" in pdf)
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


def try_window(program: Program, display: str) -> None:
    environment = program.environment | {"DISPLAY": display}

    def xdotool(*words: str) -> str:
        command = ["xdotool", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    command = [*program.command, CAMPAIGN]  # as a file manager would
    with subprocess.Popen(command, cwd=program.scratch, env=environment) as running:
        try:
            window, deadline = "", time.monotonic() + PATIENCE
            while not window and running.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
                window = xdotool("search", "--onlyvisible", "--name", "Smoke").strip()
            expect("the window opens on the campaign given", window)
            xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "ctrl+q")
            expect("it quits cleanly", running.wait(PATIENCE) == 0)
        finally:
            running.kill()
    expect("no fault was logged", not (program.scratch / "home" / "errors.log").exists())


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
                try_window(program, display)
        else:
            print("skipped the window, which needs Xvfb and xdotool")


if __name__ == "__main__":
    main()
