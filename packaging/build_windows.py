"""Builds the installer and the portable zip into dist/windows, on Windows or through Wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build" / "windows", HERE.parent / "dist" / "windows"
FOLDER = DIST / "gamemanager"


def files_in(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def _installed(path: Path) -> str:
    return '"' + str("$INSTDIR" / PureWindowsPath(path.as_posix().replace("$", "$$"))) + '"'


def adding(folder: Path) -> list[str]:
    """Returns the installer's lines that put each file in its place."""
    return [
        line
        for file in files_in(folder)
        for line in (f"SetOutPath {_installed(file.parent)}", f'File "{folder / file}"')
    ]


def removing(folder: Path) -> list[str]:
    """Returns the uninstaller's lines, which name each file, and then each folder from within."""
    files = files_in(folder)
    folders = {parent for file in files for parent in file.parents[:-1]}
    return [
        *(f"Delete {_installed(file)}" for file in files),
        *(f"RMDir {_installed(each)}" for each in sorted(folders, reverse=True)),
    ]


def make_installer(makensis: str, version: str) -> None:
    for name, lines in (("add-files", adding(FOLDER)), ("remove-files", removing(FOLDER))):
        (BUILD / f"{name}.nsh").write_text("\n".join(lines) + "\n", encoding="utf-8-sig")
    output = DIST / f"GameManager-{version}-setup.exe"
    options = ["-V2", "-WX", f"-DVERSION={version}", f"-DBUILD={BUILD}", f"-DOUTPUT={output}"]
    if sys.platform != "win32":  # wine64 runs no 32-bit program, and NSIS for Windows has no other
        options.append("-XTarget amd64-unicode")
    subprocess.run([makensis, *options, HERE / "windows" / "installer.nsi"], check=True)


def make_zip(version: str) -> None:
    with ZipFile(DIST / f"GameManager-{version}-portable.zip", "w", ZIP_DEFLATED) as portable:
        for file in files_in(FOLDER):
            portable.write(FOLDER / file, "Game Manager" / file)


def main() -> None:
    if sys.platform == "win32":
        usual = Path(os.environ["PROGRAMFILES(X86)"], "NSIS")
        makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
        if not makensis:
            sys.exit("Install NSIS 3 first. It compiles the installer.")
        subprocess.run([sys.executable, HERE / "build.py"], check=True)
    else:
        import wine

        makensis = "makensis"
        with wine.started() as windows:
            windows.python(HERE / "build.py")
    (wheel,) = DIST.glob("*.whl")
    version = wheel.name.split("-")[1]
    print("Making the installer and the zip", flush=True)
    make_installer(makensis, version)
    make_zip(version)
    for made in sorted(DIST.glob("GameManager-*")):
        print(f"  {made}  {made.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped at: {' '.join(map(str, error.cmd[:4]))}")
