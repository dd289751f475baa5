"""Gathers the licences of what is bundled: notices.py FOLDER. Run in the build's environment."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

KEPT_HERE = Path(__file__).resolve().parent / "licences"
TEXTS_INSIDE = ("font_", "isal")  # packages that hold the licence of a font or a C library
WITHOUT_A_TEXT = ("pyside6_essentials", "shiboken6")  # their wheels have none; see licences/


def needed_by(requirements: Iterable[str] | None) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    for requirement in requirements or []:
        if "extra ==" in requirement:
            continue
        try:
            each = distribution(re.split(r"[^\w.-]", requirement)[0])
        except PackageNotFoundError:  # it is for another platform
            continue
        found |= {each.name: each} | needed_by(each.requires)
    return found


def notice(library: Distribution) -> str:
    """Returns a library's licences, and credits whatever it says is compiled into it."""
    texts = []
    for file in library.files or []:
        if not (file.parts[0].endswith(".dist-info") or file.parts[0].startswith(TEXTS_INSIDE)):
            continue
        if re.match("LICEN|COPYING|NOTICE", file.name):
            texts.insert(0, file.read_text(encoding="utf-8"))
        elif file.name.endswith(".cyclonedx.json"):
            parts = json.loads(file.read_text(encoding="utf-8")).get("components", [])
            texts.append("\n".join(("It is built from these parts:", "", *map(_credit, parts))))
    return "\n\n".join(texts)


def _credit(part: dict) -> str:
    terms = (each.get("expression") or each["license"]["id"] for each in part.get("licenses", []))
    authors = re.sub(r" ?<.*?>", "", part.get("author", "")) or "its authors"
    return f"  {part['name']} {part['version']}, by {authors}: {', '.join(terms)}"


def gather(folder: Path, libraries: Iterable[Distribution], platform: str) -> None:
    folder.mkdir(parents=True)
    for kept in (*KEPT_HERE.glob("*.txt"), *KEPT_HERE.glob(f"{platform}/*.txt")):
        shutil.copyfile(kept, folder / kept.name)
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for place in places for file in place.glob("LICENSE*.txt"))
    shutil.copyfile(python, folder / "Python.txt")
    versions = [f"Python {sys.version.split()[0]}"]
    for each in libraries:
        versions.append(f"{each.name} {each.version}")
        if text := notice(each):
            (folder / f"{each.name}.txt").write_text(text, encoding="utf-8")
        elif each.name.lower() not in WITHOUT_A_TEXT:
            sys.exit(f"{each.name} comes with no licence text. Add one to {KEPT_HERE}.")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.write("".join(f"  {line}\n" for line in versions))


if __name__ == "__main__":
    bundled = needed_by(distribution("gamemanager").requires).values()
    gather(Path(sys.argv[1]), (*bundled, distribution("pyinstaller")), sys.platform)
