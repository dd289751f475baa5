"""Lists the pictures that a page embeds, and finds the file that each one means."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import quote, unquote

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import outline, tree
from gamemanager.core.markdown.parser import parse_from

_MAY_EMBED = re.compile(r"!\[(?:\[[^\]\n]{0,1000}\.|(?!\[))")
_WIKI_EMBED = re.compile(r"(!\[\[ *)([^\[\]|#\n]{1,1000}?)(?= *(?:\\?\||#|\]\]))")
_ADDRESS = re.compile(r"(\]\( *)(<[^<>\n]{1,1000}>|(?:[^\s()]|\([^\s()]*\)){1,1000})")


def written_in(text: str) -> list[str]:
    """Returns each picture's file once, as the page writes it."""
    found: list[str] = []
    for stretch in outline.stretches(text) if "![" in text else ():
        if _MAY_EMBED.search(stretch):
            with suppress(Problem):  # what is nested too deeply is not shown either
                inlines = (e for b in tree.walk(parse_from(stretch)) for e in tree.inlines_of(b))
                found += (each.file for each in inlines if isinstance(each, tree.Picture))
    return list(dict.fromkeys(found))


def renamed(text: str, files: dict[str, str]) -> str:
    """Returns the text with other files named in those embeds."""

    def address(found: re.Match[str]) -> str:
        new = files.get(unquote(found[2].strip("<>")))
        return found[1] + quote(new) if new else found[0]

    if not files:
        return text
    return _ADDRESS.sub(address, _WIKI_EMBED.sub(lambda f: f[1] + files.get(f[2], f[2]), text))


def path_key(path: str) -> str:
    """Returns what two paths share if Windows or macOS would take them for the same."""
    return unicodedata.normalize("NFC", path).casefold()


class PictureFinder:
    """Finds a picture among a folder's, by its relative, root or shortest path, in any case."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = {}
        for path in paths:
            self._by_name.setdefault(path_key(posixpath.basename(path)), []).append(path)

    def find(self, written: str, folder: str) -> str:
        """Returns the path that a page in that folder means, or nothing."""
        written = written.replace("\\", "/")
        relative = posixpath.normpath(posixpath.join(folder, written)).lstrip("/")
        key, ranked = path_key(written), []
        for path in self._by_name.get(posixpath.basename(key), ()):
            own = path_key(path)
            ways = (
                path == relative,
                own == path_key(relative),
                own == key,
                own.endswith(f"/{key}"),
            )
            if any(ways):
                ranked.append((ways.index(True), path.count("/"), path))
        return min(ranked)[-1] if ranked else ""
