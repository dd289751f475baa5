"""Sets up Windows' Python under Wine, in a cache folder that later builds use again."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import smoke

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gamemanager-windows"
PREFIX, PYTHON, WHEELS = CACHE / "prefix", CACHE / "python", CACHE / "wheels"
# The lock's markers are judged by the Python that downloads, so the two must be of one version.
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
ICU = 78
NEEDED = {
    "wine": "wine wine64",
    "makensis": "nsis",
    "objdump": "binutils",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
}


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def project() -> dict[str, list[str]]:
    """Returns what pyproject.toml requires: to "run", to make the "wheel", and for each extra."""
    read = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return {
        "run": read["project"]["dependencies"],
        "wheel": read["build-system"]["requires"],
        **read["project"]["optional-dependencies"],
    }


class Wine:
    """Runs Windows programs in our own prefix."""

    def __init__(self, display: str) -> None:
        ours = ("PIP_", "PYTHON", "QT_", "WINE", "WAYLAND_", "GAMEMANAGER_HOME")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(PREFIX),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=d;mscms=n",
        }

    def run(self, *words: str | Path, check: bool = True) -> int:
        """Gives it no pipe, since a service that it started would hold that open for ever."""
        nowhere = subprocess.DEVNULL
        return subprocess.run(
            words, env=self.environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=check
        ).returncode

    def python(
        self, *words: str | Path, program: Path = PYTHON / "python.exe", **variables: str
    ) -> None:
        """Runs Python in the checkout, where pip sees only the downloaded wheels."""
        environment: Mapping[str, str] = self.environment | {
            "WINEPATH": windows_path(PYTHON / "Library" / "bin"),  # conda keeps its DLLs there
            "PIP_NO_INDEX": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_FIND_LINKS": windows_path(WHEELS),
            **variables,
        }
        command = ["wine", program, *(windows_path(w) if isinstance(w, Path) else w for w in words)]
        # Python under Wine cannot start if it inherits a file as a stream.
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        ) as running:
            assert running.stdout
            while chunk := os.read(running.stdout.fileno(), 4096):
                sys.stdout.buffer.write(chunk)
                sys.stdout.flush()
        if running.returncode:
            raise subprocess.CalledProcessError(running.returncode, command)


@contextmanager
def started() -> Iterator[Wine]:
    """Fetches what the cache lacks, and runs the prefix on a screen of its own."""
    if missing := [packages for tool, packages in NEEDED.items() if not shutil.which(tool)]:
        sys.exit(f"Run this first: sudo apt install --no-install-recommends {' '.join(missing)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    _keep_fresh(PYTHON, PYTHON_VERSION, _fetch_python)
    _keep_fresh(WHEELS, LOCK.read_text(encoding="utf-8") + repr(project()), _fetch_wheels)
    with smoke.virtual_display() as display:
        wine = Wine(display)
        PREFIX.mkdir(exist_ok=True)
        wine.run("wineserver", "-k", check=False)  # one left by a run that was interrupted
        wine.run("wineserver", "-p")
        try:
            wine.run("wine", "wineboot")
            _keep_fresh(PREFIX, _qt_wheel().name, lambda: _make_like_windows(wine))
            yield wine
        finally:
            wine.run("wineserver", "-k", check=False)


def _keep_fresh(folder: Path, made_from: str, make: Callable[[], None]) -> None:
    """Makes a part of the cache, unless it has already been made from the same things."""
    note, digest = folder / ".made-from", hashlib.sha256(made_from.encode()).hexdigest()
    if not note.exists() or note.read_text(encoding="utf-8") != digest:
        print(f"Preparing {folder}", flush=True)
        make()
        note.write_text(digest, encoding="utf-8")


def _from_conda(folder: Path, *wanted: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first. It fetches Windows' Python from conda-forge.")
    source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
    subprocess.run(["micromamba", "create", "-qy", *source, "-p", folder, *wanted], check=True)


def _fetch_python() -> None:
    shutil.rmtree(PYTHON, ignore_errors=True)
    _from_conda(PYTHON, f"python={PYTHON_VERSION}")
    for name in ("lib", "bin"):  # Wine would take the first for Lib
        shutil.rmtree(PYTHON / name, ignore_errors=True)


def _fetch_wheels() -> None:
    # pip judges markers as on Linux, so it must be told what only Windows needs.
    lock = LOCK.read_text(encoding="utf-8")
    windows_only = re.findall(r"^(\S+) ; .*sys_platform == 'win32'", lock, re.MULTILINE)
    wanted = [each for part in ("run", "wheel", "build", "test") for each in project()[part]]
    target = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:")
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        download = (f"{scratch}/bin/pip", "download", "-q", "--disable-pip-version-check")
        places = ("-c", LOCK, "-d", WHEELS)
        subprocess.run([*download, *target, *places, *wanted, *windows_only], check=True)


def _qt_wheel() -> Path:
    (version,) = re.findall(r"^pyside6-essentials==(\S+)", LOCK.read_text("utf-8"), re.MULTILINE)
    start = f"pyside6_essentials-{version}-"
    return next(each for each in WHEELS.iterdir() if each.name.lower().startswith(start))


def _make_like_windows(wine: Wine) -> None:
    wine.run("wine", "winecfg", "-v", "win10")
    _add_stand_ins(_qt_wheel(), PREFIX / "drive_c" / "windows" / "system32")


def _add_stand_ins(qt_wheel: Path, system32: Path) -> None:
    """Supplies three libraries that Windows has and Wine 8 lacks. They are never shipped."""
    with tempfile.TemporaryDirectory() as name, ZipFile(qt_wheel) as qt:
        scratch = Path(name)

        def tool(*words: str | Path) -> str:
            return subprocess.check_output(words, cwd=scratch, encoding="utf-8")

        def imported(member: str, library: str) -> list[str]:
            listing = tool("objdump", "-p", qt.extract(f"PySide6/{member}", scratch))
            table = re.split(f"DLL Name: {library}\n", listing, flags=re.IGNORECASE)[1]
            rows = table.partition("\n\n")[0].splitlines()[1:]
            return [row.split()[-1] for row in rows]

        def link(library: str, exports: Mapping[str, str], *objects: str) -> None:
            lines = (f"LIBRARY {library}", "EXPORTS", *(f"{k} = {v}" for k, v in exports.items()))
            (scratch / "exports.def").write_text("\n".join(lines) + "\n", encoding="utf-8")
            options = ("-m", "i386pep", "--shared", "-e", "0", "-o", system32 / library)
            tool("ld", *options, "exports.def", *objects)

        # Without ICU, Qt does not load.
        _from_conda(scratch / "icu", "--no-deps", f"icu={ICU}")
        for part in ("icuuc", "icudt"):
            shutil.copy(scratch / "icu" / "Library" / "bin" / f"{part}{ICU}.dll", system32)
        names = imported("Qt6Core.dll", "icuuc.dll")
        link("icuuc.dll", {name: f"icuuc{ICU}.{name}_{ICU}" for name in names})

        # Without colour management, Qt finds no screen. Each function reports that it failed.
        (scratch / "no.s").write_text(".globl no\nno: xor %eax, %eax\nret\n", encoding="utf-8")
        tool("as", "no.s", "-o", "no.o")
        tool("objcopy", "-O", "pe-x86-64", "no.o", "no.obj")
        names = imported("plugins/platforms/qwindows.dll", "mscms.dll")
        link("mscms.dll", dict.fromkeys(names, "no"), "no.obj")

        # Libraries written in Rust take their random numbers from here.
        link("bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
