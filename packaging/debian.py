"""Turns the built folder into a .deb."""

import gzip
import hashlib
import os
import shutil
import subprocess
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
LINUX = HERE / "linux"
METAINFO = "local.gamemanager.GameManager.metainfo.xml"
NOBODY = "Game Manager maintainers <maintainers@gamemanager.invalid>"


def package(folder: Path, borrowed: Iterable[str], version: str, build: Path, dist: Path) -> None:
    """The libraries that the folder has `borrowed` from the system become dependencies."""
    root = build / "deb" / "debian" / "gamemanager"  # where dpkg-shlibdeps expects it
    program = root / "usr/lib/gamemanager"
    shutil.copytree(folder, program, symlinks=True, ignore=shutil.ignore_patterns("licences"))
    for name in borrowed:
        (program / "_internal" / name).unlink()
    (root / "usr/bin").mkdir()
    (root / "usr/bin/gamemanager").symlink_to("../lib/gamemanager/gamemanager")
    now = datetime.now(UTC)
    facts = {
        "version": version,
        "maintainer": os.environ.get("GAMEMANAGER_MAINTAINER", NOBODY),
        "architecture": _output("dpkg", "--print-architecture"),
        "day": f"{now:%Y-%m-%d}",
        "time": format_datetime(now),
    }
    _add_desktop_files(root / "usr/share", build, facts)

    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    for file in files:
        file.chmod(0o755 if file == program / "gamemanager" else 0o644)
    sums = (f"{hashlib.md5(f.read_bytes()).hexdigest()}  {f.relative_to(root)}\n" for f in files)
    _put(root / "DEBIAN/md5sums", "".join(sums).encode())
    facts["size"] = str(sum(file.stat().st_size // 1024 + 1 for file in files))
    facts["libraries"] = _linked_against(files, program / "_internal", build / "deb")
    _put(root / "DEBIAN/control", _filled("control", facts))
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, dist)


def copy_copyrights(libraries: Iterable[str], to: Path) -> None:
    for library in libraries:
        # By the end of its path, since dpkg may know /usr/lib as /lib.
        owner = _output("dpkg", "-S", "*/" + "/".join(Path(library).parts[-2:])).partition(":")[0]
        shutil.copyfile(f"/usr/share/doc/{owner}/copyright", to / f"{owner}.txt")


def _add_desktop_files(share: Path, build: Path, facts: dict[str, str]) -> None:
    documents, icons = share / "doc/gamemanager", share / "icons/hicolor"
    for name, place in {
        "gamemanager.desktop": "applications/gamemanager.desktop",
        "mime.xml": "mime/packages/gamemanager.xml",
        METAINFO: f"metainfo/{METAINFO}",
        "copyright": "doc/gamemanager/copyright",
        "lintian-overrides": "lintian/overrides/gamemanager",
    }.items():
        _put(share / place, _filled(name, facts))
    _put(documents / "changelog.gz", gzip.compress(_filled("changelog", facts), mtime=0))
    shutil.copytree(build / "licences", documents / "licences")
    _put(icons / "scalable/apps/gamemanager.svg", (HERE.parent / "resources/icon.svg").read_bytes())
    for png in (build / "icons").glob("*.png"):
        _put(icons / f"{png.stem}x{png.stem}/apps/gamemanager.png", png.read_bytes())


def _linked_against(files: Iterable[Path], private: Path, source: Path) -> str:
    """Fails if a binary needs a library that is neither bundled nor installed."""
    stub = b"Source: gamemanager\n\nPackage: gamemanager\nArchitecture: any\n"
    _put(source / "debian/control", stub)
    _put(source / "debian/shlibs.local", (LINUX / "shlibs.local").read_bytes())
    binaries = [file for file in files if file.read_bytes().startswith(b"\x7fELF")]
    options = ("-O", "--warnings=0", f"-l{private}")
    return _output("dpkg-shlibdeps", *options, *binaries, cwd=source).partition("=")[2]


def _filled(name: str, facts: dict[str, str]) -> bytes:
    return Template((LINUX / name).read_text(encoding="utf-8")).substitute(facts).encode()


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8").strip()
