"""Lists the pages and pictures of a folder. It follows no link, so it never leaves the folder."""

import os
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.markdown.limits import DEEPEST_FOLDER
from gamemanager.core.markdown.link_names import is_picture
from gamemanager.core.text import name_order
from gamemanager.formats import encodings, limits

ENDINGS = (".md", ".markdown")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_SPLIT = "Import one of the folders inside it at a time."


class PageFile(NamedTuple):
    place: str  # on the disk
    path: str  # within the chosen folder, as in “Places/Docks.md”

    @property
    def folder(self) -> str:
        return "/".join(filter(None, map(str.strip, self.path.split("/")[:-1])))

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].rpartition(".")[0]


@dataclass
class FolderListing:
    root: Path
    pages: list[PageFile] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)  # each one's place, by its path
    empty_folders: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)  # files that are neither, such as PDFs
    refused: dict[str, str] = field(default_factory=dict)  # the reasons, by path


def is_markdown(path: Path) -> bool:
    """Says whether the path is a folder or a Markdown file."""
    return path.name.lower().endswith(ENDINGS) or os.path.isdir(path)  # noqa: PTH112  never raises


def _readable(name: str) -> str:
    """Returns a file's name with its accents joined to their letters, which macOS keeps apart."""
    if name.isascii():
        return name
    try:
        name.encode()
    except UnicodeEncodeError:  # as when an old archive has been unpacked
        try:
            name = encodings.decode(os.fsencode(name)).text
        except Problem:
            name = name.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", name)


def of_file(path: Path) -> FolderListing:
    root = Path(os.path.realpath(path.parent))
    return FolderListing(root, [PageFile(str(root / path.name), _readable(path.name))])


def of_folder(path: Path, step: Callable[[], None]) -> FolderListing:
    """Lists all but what is hidden. A folder past the limits is refused before any page is read."""
    listing = FolderListing(Path(os.path.realpath(path)))
    waiting, files, size = [(str(listing.root), "")], 0, 0
    while waiting:
        place, within = waiting.pop()
        step()
        try:
            with os.scandir(place) as found:
                entries = sorted((e for e in found if e.name[0] != "."), key=lambda e: e.name)
        except OSError as error:
            if not within:
                raise Problem(f"It could not be opened: {error.strerror}.") from error
            listing.refused[within] = f"It could not be opened: {error.strerror}."
            continue
        if within and not entries:
            listing.empty_folders.append(PageFile(place, within).folder)
        if (files := files + len(entries)) > limits.FOLDER_FILES:
            raise Problem(f"It has over {limits.FOLDER_FILES:,} files. {_SPLIT}")
        for entry in entries:
            inner = within + _readable(entry.name)
            try:
                size += _sort(entry, inner, listing, waiting)
            except OSError as error:
                listing.refused[inner] = f"It could not be opened: {error.strerror}."
        if len(listing.pages) > limits.FOLDER_PAGES:
            raise Problem(f"It has over {limits.FOLDER_PAGES:,} pages. {_SPLIT}")
        if size > limits.FOLDER_BYTES:
            raise Problem(f"It has over {limits.FOLDER_BYTES // limits.MB} MB of text. {_SPLIT}")
    listing.pages.sort(key=lambda page: name_order(page.path))
    return listing


def _sort(
    entry: os.DirEntry[str], path: str, listing: FolderListing, waiting: list[tuple[str, str]]
) -> int:
    """Puts an entry where it belongs, and returns how many bytes of text will be read from it."""
    name = entry.name.lower()
    if name in _SYSTEM_FILES:
        return 0
    # On Windows, a junction leads elsewhere without being a symbolic link.
    if entry.is_symlink() or (entry.is_dir() and os.path.realpath(entry) != entry.path):
        listing.refused[path] = "It is a link to somewhere else, and links are not followed."
    elif entry.is_dir() and path.count("/") >= DEEPEST_FOLDER:
        listing.refused[path] = f"Folders can be at most {DEEPEST_FOLDER} deep inside one another."
    elif entry.is_dir():
        waiting.append((entry.path, f"{path}/"))
    elif entry.is_file() and name.endswith(ENDINGS):
        listing.pages.append(PageFile(entry.path, path))
        size = entry.stat().st_size
        return size if size <= limits.PAGE_BYTES else 0
    elif entry.is_file() and is_picture(name):
        listing.pictures[path] = entry.path
    else:
        listing.others.append(path)
    return 0


def beside(root: Path, written: str) -> str:
    """Returns the place of a picture that a single file names, if it is in that file's folder."""
    try:
        place = Path(os.path.normpath(root / written))
        # The first test reads nothing, so a network share is never asked about.
        is_inside = place.is_relative_to(root) and os.path.realpath(place) == str(place)
        return str(place) if is_inside and place.is_file() else ""
    except (OSError, ValueError):
        return ""
