"""Gives other targets to a page's links, and leaves the rest of its text as it is."""

import re
from collections.abc import Callable
from urllib.parse import quote

from gamemanager.core.markdown.outline import outline

_NEEDS_ENCODING = re.compile(r"[\s%()<>&:]")


def retargeted(text: str, new_target: Callable[[str], str]) -> str:
    parts, done = [], 0
    for link in sorted(outline(text).links, key=lambda each: each.start) if "[" in text else ():
        if link.target and (target := new_target(link.target)) != link.target:
            if link.is_encoded:
                target = _NEEDS_ENCODING.sub(lambda mark: quote(mark[0]), target)
            parts += [text[done : link.start], target]
            done = link.end
    return "".join((*parts, text[done:]))
