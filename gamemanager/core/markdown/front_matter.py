"""Reads the YAML at the top of a page. It stays in the page's text, and is never rewritten."""

import re
from functools import lru_cache
from typing import NamedTuple

LONGEST = 20_000  # characters; anything longer is ordinary text
_DEEPEST = 50
_FENCED = re.compile(r"\ufeff?---[ \t]*\r?\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.S | re.M)


class FrontMatter(NamedTuple):
    end: int = 0  # where the rest of the page begins
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


def fenced_end(text: str) -> int:
    """Returns the end of whatever is fenced like front matter, even if its YAML is broken."""
    found = _FENCED.match(text)
    return found.end() if found else 0


def front_matter(text: str) -> FrontMatter:
    """Returns what the front matter says. Broken YAML is not front matter, so it shows as text."""
    found = _FENCED.match(text, 0, LONGEST)
    read = _read(found[1]) if found else None
    return FrontMatter(found.end(), *read) if found and read else FrontMatter(text[:1] == "\ufeff")


@lru_cache(maxsize=64)
def _read(source: str) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    import yaml  # not needed to start

    # Both loaders make only text, lists and mappings. The quick one has no guard on its depth.
    is_shallow = sum(map(source.count, ("[", "{", "- ", "? ", ": "))) < _DEEPEST
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ and is_shallow else yaml.BaseLoader
    try:
        keys = yaml.load(source, loader) or {}
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    if not isinstance(keys, dict):
        return None
    keys = {str(key).lower(): value for key, value in keys.items()}
    tags = (t for key in ("tags", "tag") for each in _texts(keys.get(key)) for t in each.split())
    aliases = (each for key in ("aliases", "alias") for each in _texts(keys.get(key)))
    return tuple(filter(None, (tag.lstrip("#") for tag in tags))), tuple(aliases)


def _texts(value: object) -> list[str]:
    parts = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else []
    texts = (each.strip() for each in parts if isinstance(each, str))
    return [each for each in texts if each not in ("", "null", "~")]
