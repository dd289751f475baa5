"""Reads and writes the hidden list of the files that exports have written into a folder."""

from pathlib import Path

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.formats import file_reading, json_reading, limits

NAME = ".gamemanager.json"


class WrittenFile(msgspec.Struct, frozen=True, omit_defaults=True):
    """Describes one file. Its fields are in users' folders, so they cannot be renamed."""

    digest: str  # of its bytes
    campaign: str = ""  # a digest of the campaign's name
    for_players: bool = False
    page: str = ""  # the id of the page that it is
    text: str = ""  # a digest of that page's own text, which no file for players has
    links: dict[str, str] = {}  # what each rewritten target was
    pictures: dict[str, str] = {}  # likewise


def read(folder: Path) -> dict[str, WrittenFile]:
    """Returns the files by path. If the list is missing or damaged, none counts as written."""
    try:
        if (folder / NAME).is_symlink():
            return {}
        data = file_reading.read(folder / NAME, limits.SPREADSHEET_BYTES)
        return json_reading.read(data, dict[str, WrittenFile])
    except (Problem, OSError):
        return {}


def write(files: dict[str, WrittenFile]) -> bytes:
    return msgspec.json.encode(files, order="sorted")
