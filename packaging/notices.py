"""Gathers the licences of what is bundled: notices.py FOLDER. Run in the build's environment."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

KEPT_HERE = Path(__file__).resolve().parent / "licences"
WITHOUT_A_TEXT = ("pyside6_essentials", "shiboken6")  # their wheels have none; see licences/


def needed_by(name: str) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    for requirement in distribution(name).requires or []:
        if "extra ==" in requirement:
            continue
        try:
            each = distribution(re.split(r"[^\w.-]", requirement)[0])
        except PackageNotFoundError:  # it is for another platform
            continue
        found |= {each.name: each} | needed_by(each.name)
    return found


def gather(folder: Path) -> None:
    shutil.copytree(KEPT_HERE, folder)
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists())
    shutil.copyfile(python, folder / "Python.txt")
    versions = [f"Python {sys.version.split()[0]}"]
    for each in (*needed_by("gamemanager").values(), distribution("pyinstaller")):
        versions.append(f"{each.name} {each.version}")
        texts = [
            file.read_text(encoding="utf-8")
            for file in each.files or []
            if re.match("LICEN|COPYING", file.name)
            and (file.parts[0].endswith(".dist-info") or file.parts[0].startswith("font_"))
        ]
        if texts:
            (folder / f"{each.name}.txt").write_text("\n\n".join(texts), encoding="utf-8")
        elif each.name.lower() not in WITHOUT_A_TEXT:
            sys.exit(f"{each.name} comes with no licence text. Add one to {KEPT_HERE}.")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.write("".join(f"  {line}\n" for line in versions))


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
