"""Says how a record's name is written in a link, and when two such names are the same."""

import re
from functools import lru_cache
from typing import NamedTuple

from gamemanager.core.text import name_key

PIN = "^"  # in [[Name^1a2b3c4d]], the start of an id tells namesakes in one folder apart
_NOT_IN_LINKS = re.compile(r"[#|^\[\]/\\`]|%{2,}")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".avif")


class TargetParts(NamedTuple):
    folder: str  # with its last slash, so that "/" is the top and "" says nothing
    name: str
    pin: str
    suffix: str  # ".md" or nothing


def link_name(name: str) -> str:
    """Returns the name with a space for each mark that would end a link or mean something in it."""
    return " ".join(_NOT_IN_LINKS.sub(" ", name).split()) or "Unnamed"


@lru_cache(maxsize=4096)
def link_key(name: str) -> str:
    if name.isascii() and name.replace(" ", "").isalnum():
        return " ".join(name.lower().split())
    return name_key(link_name(name)).removesuffix(".md")


def target_parts(target: str) -> TargetParts:
    suffix = target[-3:] if target.lower().endswith(".md") else ""
    folder, slash, last = target.removesuffix(suffix).rpartition("/")
    name, _, pin = last.partition(PIN)
    return TargetParts(folder + slash, name.strip(), pin, suffix)


def target_key(target: str) -> str:
    return link_key(target_parts(target).name)


def is_picture(file: str) -> bool:
    return file.lower().endswith(_PICTURES)
