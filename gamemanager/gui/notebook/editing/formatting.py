"""Puts Markdown's marks on the selection, or takes them off if it has them already."""

import re
from collections.abc import Callable, Iterator

from gamemanager.core.records import gm_only_text
from gamemanager.gui.notebook.editing.selected_text import SelectedText, line_start

BOLD, ITALIC, HIGHLIGHT = "**", "*", "=="
BULLET, NUMBER, CLUE = "- ", "1. ", "- [ ] "
WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]*)\]\]")
QUOTED = re.compile(r" {0,3}>")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_PAIRS = {
    BOLD: re.compile(r"(?<!\\)\*\*(?=\S)(.+?)(?<=[^\s\\])\*\*(?!\*)"),
    ITALIC: re.compile(
        r"(?<![\\*])(?:\*\*)?\*(?=[^\s*])((?:[^*]|\*\*[^*]+\*\*)+?)(?<=[^\s\\])\*(?=\*\*|[^*]|$)"
    ),
    HIGHLIGHT: re.compile(r"(?<!\\)==(?=\S)(.+?)(?<=\S)=="),
}
_USUAL_DICE = "1d6"


def _around(now: SelectedText, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Returns the match, in the selection's lines, that holds the whole selection."""
    found = pattern.finditer(now.text, *now.line_span)
    return next(
        (each for each in found if each.start() <= now.start <= now.end <= each.end()), None
    )


def link_at(now: SelectedText) -> re.Match[str] | None:
    link = _around(now, WIKI_LINK)
    return link if link and now.start < link.end() and now.end > link.start() else None


def _line_pieces(now: SelectedText) -> Iterator[SelectedText]:
    """Yields the selected words of each line, without the line's marks or the spaces around."""
    at = now.line_span[0]
    for line in now.lines:
        start, end = max(now.start, at + line_start(line).end()), min(now.end, at + len(line))
        words = now.text[start:end]
        if words.strip():
            yield now.at(end - len(words.lstrip()), start + len(words.rstrip()))
        at += len(line) + 1


def _wrapped(now: SelectedText, start: int, end: int, left: str, right: str) -> SelectedText:
    def moved(place: int) -> int:
        return place + len(left) * (place >= start) + len(right) * (place > end)

    text = now.text[:start] + left + now.text[start:end] + right + now.text[end:]
    return SelectedText(text, moved(now.start), moved(now.end))


def _unwrapped(now: SelectedText, start: int, end: int, width: int) -> SelectedText:
    return now.replaced(end, end + width, "").replaced(start - width, start, "")


def emphasised(mark: str, now: SelectedText) -> SelectedText:
    """Makes the selection, or else the word at the caret, bold, italic or highlighted."""
    width, pair = len(mark), _PAIRS[mark]
    if not now.selected:
        stars = len(now.text[: now.start]) - len(now.text[: now.start].rstrip(mark[0]))
        is_open = stars % 2 if mark == ITALIC else stars >= width
        if is_open and now.text.startswith(mark, now.end) and not _around(now, pair):
            return _unwrapped(now, now.start, now.end, width)
        if found := _around(now, pair):
            if now.end == found.end(1):  # as in a word processor, what is typed next is plain
                return now.at(found.end())
            if now.end < found.end():
                return _unwrapped(now, *found.span(1), width)
        word = link_at(now) or _around(now, _WORD)
        if word and word.start() < now.start < word.end():
            return _wrapped(now, *word.span(), mark, mark)
        return _closed_early(now, mark) or now.typed(mark, "", mark)
    pieces = list(_line_pieces(now))[::-1]
    marked = [_around(piece, pair) for piece in pieces]
    for piece, found in zip(pieces, marked, strict=True):
        if not found:
            link = link_at(piece)
            start, end = link.span() if link else (piece.start, piece.end)
            for inner in reversed(list(pair.finditer(now.text, start, end))):
                now, end = _unwrapped(now, *inner.span(1), width), end - 2 * width
            now = _wrapped(now, start, end, mark, mark)
        elif all(marked):
            now = _unwrapped(now, *found.span(1), width)
    return now


def _closed_early(now: SelectedText, mark: str) -> SelectedText | None:
    """Moves a closing mark back over the spaces just typed, since Markdown would not heed it."""
    before = now.text[now.line_span[0] : now.start]
    spaces = before[len(before.rstrip()) :]
    if not (spaces and mark in before and now.text.startswith(mark, now.end)):
        return None
    closed = now.at(now.start - len(spaces), now.end + len(mark)).typed(mark + spaces)
    return closed if _around(closed.at(now.start - len(spaces)), _PAIRS[mark]) else None


def _with_line_marks(now: SelectedText, mark_for: Callable[[int], str]) -> SelectedText:
    at, changes = now.line_span[0], list[tuple[int, int]]()
    lines = now.lines
    for line in lines:
        found = line_start(line)
        if not found["callout"] and (len(lines) == 1 or line[found.end("indent") :]):
            changes.append((at + found.end("indent"), at + found.end()))
        at += len(line) + 1
    for number, (start, end) in reversed(list(enumerate(changes, 1))):
        now = now.replaced(start, end, mark_for(number))
    return now


def _list_kind(line: str) -> str:
    found = line_start(line)
    return (
        CLUE if found["box"] else NUMBER if found["number"] else BULLET if found["bullet"] else ""
    )


def as_list(kind: str, now: SelectedText) -> SelectedText:
    if {_list_kind(line) for line in now.lines if line.strip()} == {kind}:
        return _with_line_marks(now, lambda _: "")
    return _with_line_marks(now, lambda number: f"{number}. " if kind == NUMBER else kind)


def as_heading(now: SelectedText) -> SelectedText:
    """Goes from plain text to a heading, then to a smaller heading, and back to plain text."""
    level = (line_start(now.lines[0])["heading"] or "").count("#")
    return _with_line_marks(now, lambda _: {0: "## ", 1: "## ", 2: "### "}.get(level, ""))


def _box_around(now: SelectedText) -> tuple[SelectedText, str] | None:
    """Returns the lines of the quote that the selection is in, and its type if it is a callout."""
    if not all(QUOTED.match(line) for line in now.lines):
        return None
    box = now.grown_over(QUOTED)
    return box, (line_start(box.lines[0])["type"] or "").strip().lower()


def boxed(kind: str, now: SelectedText) -> SelectedText:
    """Puts the selected lines in a callout of that type, or takes away the one that they are in."""
    box, has = _box_around(now) or (None, "")
    if box and has == kind:
        return _unboxed(now, box)
    if box and has != "secret":  # a secret is never laid open by asking for another box
        head = line_start(box.lines[0])
        if has:
            return now.replaced(box.start + head.start("type"), box.start + head.end("type"), kind)
        return now.replaced(box.start, box.start, f"> [!{kind}]\n")
    first, last = now.line_span
    if box and first == box.start:
        return now
    outer, lines = "> " if box else "", now.lines
    if last < len(now.text) and now.at(last + 1).lines[0].strip():
        now = now.replaced(last, last, f"\n{outer}".rstrip(" ")).at(now.start, min(now.end, last))
    for line in reversed(lines):
        last -= len(line)
        now, last = now.replaced(last, last, "> "), last - 1
    follows_quote = first and QUOTED.match(now.at(first - 1).lines[0])
    gap = f"{outer.strip()}\n" if follows_quote else ""
    return now.replaced(first, first, f"{gap}{outer}> [!{kind}]\n")


def _unboxed(now: SelectedText, box: SelectedText) -> SelectedText:
    at = box.end
    for number, line in reversed(list(enumerate(box.lines))):
        at -= len(line)
        if number:
            width = line.index(">") + 1
            width += line.startswith(" ", width)
        else:
            width = line_start(line).end()
            width += width == len(line) and len(box.lines) > 1  # it has no title to keep
        now, at = now.replaced(at, at + width, ""), at - 1
    return now


def gm_only(now: SelectedText) -> SelectedText:
    """Marks the selection as the GM's alone. With nothing selected, the line goes in a box."""
    mark, width = gm_only_text.MARK, len(gm_only_text.MARK)
    for start, end in gm_only_text.hidden_spans(now.text):
        passage = now.text[start:end]
        holds = start <= now.start and now.end <= end and (now.selected or start < now.start < end)
        if holds and passage.startswith(mark):
            if passage.count(mark) == 1:
                return now.replaced(start, start + width, "")
            if passage.endswith(mark):
                return _unwrapped(now, start + width, end - width, width)
    box = _box_around(now)
    pieces = list(_line_pieces(now))
    if not pieces or (box and box[1] == "secret"):
        return boxed("secret", now)
    start, end = pieces[0].start, pieces[-1].end
    if len(pieces) > 1 and now.start == now.line_span[0]:
        start = now.start
    if link := link_at(now):
        start, end = link.span()
    # A passage that the selection cuts into is taken in whole, so that none of it is laid open.
    for first, last in gm_only_text.hidden_spans(now.text):
        if first < end and last > start:
            start, end = min(start, first), max(end, last)
    words = now.text[start:end].replace(mark, "")
    space = " " if now.text[start - 1 : start] == "%" else ""
    return now.at(start, end).typed(space + mark, gm_only_text.marked(words)[width:-width], mark)


def linked(embeds: bool, now: SelectedText) -> SelectedText:
    """Makes the selection a link or an embed, and leaves the caret where its name is completed."""
    bang = "!" if embeds else ""
    if link := link_at(now):
        if link[1] != bang:
            return now.replaced(*link.span(1), bang)
        return now.at(*link.span()).typed("", link[2].rpartition("|")[2])
    piece = next(_line_pieces(now), now.at(now.start))
    return piece.typed(f"{bang}[[{piece.selected}", "", "]]")


def with_dice(now: SelectedText) -> SelectedText:
    """Writes some dice and selects them, so that other dice can be typed over them."""
    if now.selected == _USUAL_DICE:
        return now.typed("")
    before, after = now.text[now.end - 1 : now.end], now.text[now.end : now.end + 1]
    return now.at(now.end).typed(" " * bool(before.strip()), _USUAL_DICE, " " * after.isalnum())
