"""Reads the text of one paragraph, heading or cell into words, links and pictures."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import syntax
from gamemanager.core.markdown.link_names import is_picture, target_parts
from gamemanager.core.markdown.tree import (
    Emphasis,
    FootnoteMark,
    Inline,
    InlineDice,
    Inlines,
    InlineTag,
    Link,
    Picture,
    WebLink,
    Words,
)

_MAY_BE_DICE = re.compile(r"d[\d%]")
_DIE = r"\d{0,3}d(?:\d{1,4}|%)"
_DICE = re.compile(rf"(?<![\w/#.-]){_DIE}(?:(?:[+−-]| [+−] )(?:{_DIE}|\d{{1,4}}))*(?!\w)")
_ADDRESS = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?!%20| )|//")
_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?\s*$")
_SPACE_AT_BREAK = re.compile(r"(?:(?<! ) +)?\n[ \t]*")
_NESTED_STYLES = {"strong": 0, "em": 1, "s": 2}


@lru_cache(maxsize=64)
def _style(*flags: bool) -> Emphasis:
    return Emphasis(*flags)


def read_inlines(
    source: str, place: Callable[[int], int], is_gm_only: Callable[[int], bool]
) -> Inlines:
    """Reads the text. Both functions take an index into it, and `place` gives that in the page."""
    gm_only, highlighted, depths = is_gm_only(0), False, [0, 0, 0]

    def styled(code: bool = False) -> Emphasis:
        return _style(depths[0] > 0, depths[1] > 0, depths[2] > 0, highlighted, code, gm_only)

    style = styled()
    if not syntax.MARKUP.search(source):
        text = _SPACE_AT_BREAK.sub("\n", source) if "\n" in source else source
        return tuple(_with_dice(text, style))
    made = syntax.markdown()
    found: list[Inline] = []
    words: list[str] = []
    link: Token | None = None

    def add(*inlines: Inline) -> None:
        if words and not link:
            found.extend(_with_dice("".join(words), style))
            words.clear()
        found.extend(inlines)

    for token in made.inline.parse(source, made, {}, []):
        kind, match = token.type, token.meta.get("found")
        if kind in ("text", "text_special"):
            words.append(token.content)
        elif kind in ("softbreak", "hardbreak"):
            words.append("\n")
        elif kind == "link_open":
            add()
            link = token
        elif kind == "link_close" and link:
            found.append(_markdown_link(link, "".join(words), source, style, place))
            words.clear()
            link = None
        elif kind == "image":
            add(_markdown_link(token, token.content, source, style, place))
        elif link and kind in ("code_inline", "tag", "footnote_mark"):
            words.append(match[0] if match else token.content)
        elif kind == "code_inline":
            add(Words(token.content, styled(code=True)))
            gm_only ^= token.content.count("%%") % 2 == 1
            style = styled()
        elif not match:
            add()
            depths[_NESTED_STYLES[token.tag]] += token.nesting
            style = styled()
        elif kind == "wiki_link":
            add(wiki_link(match, style, place))
        elif kind == "tag":
            add(InlineTag(match[0], style))
        elif kind == "footnote_mark":
            add(FootnoteMark(match[1], style))
        elif kind == "gm_mark":
            add()
            gm_only = is_gm_only(match.end())
            style = styled()
        elif highlighted or (
            source[match.end() : match.end() + 1].strip("= \n")
            and source.find("==", match.end()) > 0
        ):
            add()
            highlighted = not highlighted
            style = styled()
        else:
            words.append(match[0])
    add()
    return tuple(found)


def _with_dice(text: str, style: Emphasis) -> Iterator[Inline]:
    done = 0
    for found in _DICE.finditer(text) if _MAY_BE_DICE.search(text) else ():
        try:
            dice.parse(found[0])
        except Problem:
            continue
        if found.start() > done:
            yield Words(text[done : found.start()], style)
        yield InlineDice(found[0], style)
        done = found.end()
    if done < len(text):
        yield Words(text[done:], style)


def _picture(file: str, label: str, style: Emphasis) -> Picture:
    if size := _SIZE.search(label):
        return Picture(label[: size.start()], style, file, int(size[1]), int(size[2] or 0))
    return Picture(label, style, file)


def wiki_link(found: re.Match[str], style: Emphasis, place: Callable[[int], int]) -> Inline:
    whole, bar, shown = found[2].partition("|")
    written, _, anchor = (whole.removesuffix("\\") if bar else whole).partition("#")
    target, anchor, shown = written.strip(), anchor.strip(), shown.strip()
    if found[1] and is_picture(target):
        return _picture(target, shown, style)
    start = found.start(2) + len(written) - len(written.lstrip())
    text = shown or target_parts(target).name or anchor.lstrip("^")
    return Link(
        text, style, target, anchor, bool(found[1]), place(start), place(start + len(target))
    )


def _markdown_link(
    token: Token, text: str, source: str, style: Emphasis, place: Callable[[int], int]
) -> Inline:
    start, end = token.meta["place"]
    address, embeds = source[start:end], token.type == "image"
    if _ADDRESS.match(address):
        return WebLink(text or address, style, unescapeAll(address))
    written, _, anchor = address.partition("#")
    target = unquote(unescapeAll(written))
    if embeds and is_picture(target):
        return _picture(target, text, style)
    if not address:
        return Words(text, style)
    text = text or target_parts(target).name
    span = place(start), place(start + len(written))
    return Link(text, style, target, unquote(anchor), embeds, *span, is_encoded=True)
