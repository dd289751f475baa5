"""Gives pages and pictures paths that are safe in a link and on every system."""

import re

from gamemanager.formats.markdown.embedded_pictures import path_key

LONGEST = 200  # bytes, which leaves room for a number and an ending
_UNSAFE = re.compile(r'[#|^:\\/*?"<>\x00-\x1f\x7f]|%{2,}|\[{2,}|\]{2,}')
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|\Z)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """Returns the name itself if it is safe. One that began with a dot would be hidden."""
    if _UNSAFE.search(name):
        name = " ".join(_UNSAFE.sub(" ", name).split())
    name = name.encode(errors="ignore")[:LONGEST].decode(errors="ignore")
    name = name.lstrip(" .").rstrip() or "Unnamed"
    return f"_{name}" if _RESERVED.match(name) else name


class FilePaths:
    """Hands out paths, no two of which differ only by letter case."""

    def __init__(self) -> None:
        self._folders: dict[str, str] = {"": ""}  # as each was first spelt, by key
        self._taken: set[str] = set()
        self._numbers: dict[str, int] = {}  # the last that each name was given

    def folder(self, wanted: str) -> str:
        """Returns the folder's path, with a slash at its end unless it is the top."""
        path = ""
        for step in filter(None, wanted.split("/")):
            inner = path + safe_name(step).rstrip(" .")
            while path_key(inner) in self._taken:
                inner += "_"
            path = self._folders.setdefault(path_key(inner), f"{inner}/")
        return path

    def file(self, folder: str, name: str, ending: str) -> str:
        stem = self.folder(folder) + safe_name(name)
        path, first = stem + ending, path_key(stem + ending)
        while (key := path_key(path)) in self._taken or key in self._folders:
            self._numbers[first] = self._numbers.get(first, 1) + 1
            path = f"{stem} {self._numbers[first]}{ending}"
        self._taken.add(key)
        return path
