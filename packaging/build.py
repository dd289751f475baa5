"""Builds the program into dist/: a folder that needs no Python, and on Linux a .deb.

On Windows it builds into dist/windows, so that one checkout can hold both builds.
"""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import debian

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WINDOWS = sys.platform == "win32"
BUILD, DIST = (ROOT / name / ("windows" if WINDOWS else "") for name in ("build", "dist"))
PYTHON = BUILD / "venv" / ("Scripts/python.exe" if WINDOWS else "bin/python")
FOLDER = DIST / "gamemanager"


def python(*arguments: str | Path) -> None:
    """Away from the checkout, so that only the installed wheel can be imported."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PIP_DISABLE_PIP_VERSION_CHECK"] = "1"
    subprocess.run([PYTHON, *arguments], cwd=BUILD, env=environment, check=True)


def install_wheel() -> Path:
    venv.create(BUILD / "venv", clear=True, with_pip=True)
    python("-m", "pip", "wheel", "-q", "--no-deps", "--wheel-dir", DIST, ROOT)
    (wheel,) = DIST.glob("gamemanager-*.whl")
    lock = ROOT / "requirements.lock"
    python("-m", "pip", "install", "-q", "--no-compile", "-c", lock, f"{wheel}[build]")
    return wheel


def freeze() -> None:
    python(HERE / "icons.py", ROOT / "resources" / "icon.svg", BUILD / "icons")
    python(HERE / "notices.py", BUILD / "licences")
    places = ("--distpath", DIST, "--workpath", BUILD / "pyinstaller")
    python("-m", "PyInstaller", "--log-level=WARN", *places, HERE / "gamemanager.spec")
    shutil.copytree(BUILD / "licences", FOLDER / "licences")


def strip_python() -> None:
    """A Python built from source keeps its debugging symbols, and looks where it was built."""
    inside = FOLDER / "_internal"
    files = [*inside.glob("libpython*"), *inside.glob("**/*.cpython-*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)
    if shutil.which("patchelf"):
        subprocess.run(["patchelf", "--remove-rpath", *files], check=True)


def main() -> None:
    built = [each for each in DIST.glob("*") if each.name != "windows"]
    for stale in (*built, BUILD / "pyinstaller", BUILD / "licences", BUILD / "deb"):
        if stale.is_dir():
            shutil.rmtree(stale)
        stale.unlink(missing_ok=True)
    BUILD.mkdir(parents=True, exist_ok=True)
    os.umask(0o022)
    print("Building and installing the wheel", flush=True)
    version = install_wheel().name.split("-")[1]
    print("Running PyInstaller", flush=True)
    freeze()
    if WINDOWS:
        python(HERE / "windows_imports.py", FOLDER)
    if sys.platform == "linux":
        strip_python()
        if shutil.which("dpkg-shlibdeps"):
            print("Making the .deb", flush=True)
            borrowed = json.loads((BUILD / "borrowed.json").read_text(encoding="utf-8"))
            debian.copy_copyrights(borrowed.values(), FOLDER / "licences")
            debian.package(FOLDER, borrowed, version, BUILD, DIST)
        else:
            print("No .deb is made, since that needs Debian or Ubuntu with dpkg-dev installed.")
    print("Built:", *sorted(DIST.iterdir()), sep="\n  ")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped at: {' '.join(map(str, error.cmd[:4]))}")
