"""What can be checked of packaging/ without building."""

import runpy
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImageReader

from gamemanager import paths

PACKAGING = Path(__file__).parents[2] / "packaging"
MIME = ElementTree.parse(PACKAGING / "linux" / "mime.xml")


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
