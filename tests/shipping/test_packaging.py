"""What can be checked of packaging/ without building."""

import re
import runpy
import tomllib
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImageReader

from gamemanager import paths

PACKAGING = Path(__file__).parents[2] / "packaging"
MIME = ElementTree.parse(PACKAGING / "linux" / "mime.xml")
INSTALLER = (PACKAGING / "windows" / "installer.nsi").read_text("utf-8")


def script(name):
    return runpy.run_path(str(PACKAGING / f"{name}.py"))


def test_a_campaign_is_known_by_its_name_and_by_its_content(campaign):
    path = campaign.file.path
    assert path.match(MIME.find(".//{*}glob").get("pattern"))
    marks = {int(m.get("offset")): m.get("value").encode() for m in MIME.findall(".//{*}match")}
    assert {at: path.read_bytes()[at : at + len(mark)] for at, mark in marks.items()} == marks
    assert 68 in marks, "without the application id, any SQLite file would match"


def test_the_desktop_files_name_one_another():
    metainfo = ElementTree.parse(PACKAGING / "linux" / script("debian")["METAINFO"])
    entry = ConfigParser(interpolation=None)
    entry.read(PACKAGING / "linux" / metainfo.findtext("launchable"), encoding="utf-8")
    kinds = [each.get("type") for each in MIME.findall("{*}mime-type")]
    assert entry["Desktop Entry"]["MimeType"].split(";") == [*kinds, ""]
    assert [each.text for each in metainfo.findall("provides/mediatype")] == kinds


@pytest.mark.parametrize(("name", "largest"), [("icon.ico", 256), ("icon.icns", 512)])
def test_the_icons_for_windows_and_macos_can_be_read(qapp, tmp_path, name, largest):
    script("icons")["draw"](paths.bundled("resources") / "icon.svg", tmp_path)
    reader = QImageReader(str(tmp_path / name))
    images = [reader.read() for n in range(reader.imageCount()) if reader.jumpToImage(n)]
    assert max(image.width() for image in images) == largest
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)


@pytest.mark.parametrize(
    ("name", "unused"),
    [
        ("PySide6/Qt/lib/libQt6Network.so.6", True),
        (r"PySide6\plugins\tls\qschannelbackend.dll", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/QtQuick", True),
        ("PySide6/Qt/plugins/platforms/libqoffscreen.so", False),
        (r"PySide6\plugins\platforms\qwindows.dll", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", False),
        ("PySide6/Qt/plugins/imageformats/libqwebp.so", False),
    ],
)
def test_only_unused_parts_of_qt_are_left_out(name, unused):
    assert script("contents")["is_unused_qt"](name) is unused


@pytest.mark.parametrize(
    ("name", "left"),
    [("libGL.so.1", True), ("libxcb-cursor.so.0", False), ("libpython3.11.so.1.0", False)],
)
def test_the_desktop_supplies_only_what_every_desktop_has(name, left):
    assert script("contents")["is_left_to_the_desktop"](name, f"/usr/lib/{name}") is left


def test_every_module_is_bundled_even_if_nothing_imports_it_at_the_start():
    modules = script("contents")["modules_in"]("gamemanager")
    lazy = ("gui.player.window", "gui.making.window", "rulesets.nights.engine", "gui.player")
    assert {f"gamemanager.{name}" for name in lazy} <= set(modules)


@pytest.mark.parametrize(
    ("platform", "own"),
    [
        ("linux", {"ICU"}),
        ("win32", {"bzip2", "libffi", "expat", "zlib", "liblzma", "Microsoft-runtime", "NSIS"}),
    ],
)
def test_a_build_carries_the_licence_of_everything_in_it(tmp_path, platform, own):
    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
    notices = script("notices")
    libraries = notices["needed_by"](project["dependencies"]).values()
    notices["gather"](folder := tmp_path / "licences", libraries, platform)
    texts = {re.sub("[-_]", "", f.stem.lower()): f.read_text("utf-8") for f in folder.iterdir()}
    named = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    for name in (named - {"PySide6-Essentials"}) | own | {"Python", "LGPL-3.0", "Apache-2.0"}:
        assert len(texts[re.sub("[-_]", "", name.lower())]) > 500, name
    assert "SIL OPEN FONT LICENSE" in texts["fontsourceserifpro"].upper()
    assert "Material Design Icons" in texts["readme"]
    assert "Intel Corporation" in texts["isal"]
    if platform == "win32":
        assert all((folder / f).exists() for f in script("contents")["WINDOWS_LICENCES"].values())


@pytest.mark.parametrize(
    ("library", "licence"),
    [
        (r"PySide6\plugins\platforms\qwindows.dll", "LGPL-3.0.txt"),
        (r"PySide6\MSVCP140_1.dll", "Microsoft-runtime.txt"),
        ("LIBBZ2.dll", "bzip2.txt"),
        ("libcrypto-3-x64.dll", None),
        ("icuuc78.dll", None),
    ],
)
def test_a_windows_library_is_shipped_only_with_its_licence(library, licence):
    assert script("contents")["windows_licence"](library) == licence


def test_the_uninstaller_names_each_file_and_removes_only_empty_folders(tmp_path):
    (tmp_path / "_internal" / "data").mkdir(parents=True)
    for name in ("Game Manager.exe", "_internal/data/$5.toml"):
        (tmp_path / name).touch()
    assert sorted((lines := script("build_windows")["removing"](tmp_path))[:2]) == [
        r'Delete "$INSTDIR\Game Manager.exe"',
        r'Delete "$INSTDIR\_internal\data\$$5.toml"',
    ]
    assert lines[2:] == [r'RMDir "$INSTDIR\_internal\data"', r'RMDir "$INSTDIR\_internal"']
    assert not re.search(r"(?i)RMDir\s+/r|Delete .*\*", INSTALLER)


def test_windows_and_linux_open_the_same_files():
    endings = [each.get("pattern").removeprefix("*.") for each in MIME.findall(".//{*}glob")]
    assert endings == ["campaign", "gmsheet"]
    for macro in ("AddFileType", "RemoveFileType"):
        assert re.findall(rf"!insertmacro {macro} (\w+)", INSTALLER) == endings


def test_the_manual_installs_this_version():
    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
    page = (paths.bundled("docs") / "installing.md").read_text("utf-8")
    assert set(re.findall(r"\d+\.\d+\.\d+", page)) == {project["version"]}
