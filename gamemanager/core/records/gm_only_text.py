"""Finds, hides and puts back the GM's passages of notes: %%marked ones%% and secret callouts."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

MARK = "%%"
_PUNCTUATION = tuple(".,;:!?)")
_LINES, _WORDS = re.compile(r"[^\n]*\n|[^\n]+"), re.compile(r"\w+|\s+|.")
_SPACE, _REST_OF_WORD, _REST_OF_LINE = re.compile(r"\s*"), re.compile(r"\S*"), re.compile(r"[^\n]*")
_SECRET = re.compile(r"\[![^\S\r\n]*secret[^\S\r\n]*[\]|]", re.IGNORECASE)
_BEFORE_SECRET = re.compile(r"\ufeff?(?:[\s>*+.)\d-]|\[\^[^\]]*\]:)*")
_ANY_LINE, _QUOTES = re.compile(r"(?:\r\n?|\n)([^\r\n]*)"), re.compile(r"[ \t>]*")
_TO_LINE_END = re.compile(r"[^\r\n]*")
_ENDS_QUOTE = re.compile(r"(?:> ?)*(?:#{1,6} |[-*+] +\S)")  # a heading or a bullet


class _Run(NamedTuple):
    """Marked passages that have only white space between them."""

    offset: int  # in the visible text, at the end of the word before them
    passages: list[tuple[str, str]]  # each with the white space before it
    after: str  # the white space that follows the last
    own_lines: bool


class _Stretch(NamedTuple):
    """A stretch of one text, by where it ends there and in an edited version."""

    old_end: int
    new_end: int
    unchanged: bool


def marked(text: str) -> str:
    """Returns the text under one mark, which nothing in the text can end early."""
    return MARK + re.sub(r"%(?=%|\Z)", "% ", text) + MARK


def _callouts(notes: str) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each secret callout. Where it is in doubt, it takes in more."""
    end = counted = marks = 0
    for found in _SECRET.finditer(notes):
        if found.start() < end:
            continue
        start = notes.rfind("\n", 0, found.start()) + 1
        start = max(start, notes.rfind("\r", start, found.start()) + 1)
        before = notes[start : found.start()]
        if not (depth := before.count(">")) or not _BEFORE_SECRET.fullmatch(before):
            continue
        marks, counted = marks + notes.count(MARK, counted, start), start
        end = _end_of(_TO_LINE_END, notes, start)
        while line := _ANY_LINE.match(notes, end):
            quotes = line[1][: _end_of(_QUOTES, line[1], 0)]
            # Markdown lets a paragraph in a quote run on into a line that lacks the quote's mark.
            runs_on = quotes != line[1] and not _ENDS_QUOTE.match(line[1])
            if quotes.count(">") < depth and (not runs_on or (marks % 2 and MARK in line[1])):
                break
            end = line.end()
        yield start + notes.startswith("\ufeff", start), end


def hidden_spans(notes: str) -> list[tuple[int, int]]:
    """Returns the start and end of each stretch that is the GM's alone, with its marks."""
    marks = [each.start() for each in re.finditer(MARK, notes)]
    ends = [*(each + len(MARK) for each in marks[1::2]), len(notes)]
    spans: list[tuple[int, int]] = []
    for start, end in sorted((*zip(marks[::2], ends, strict=False), *_callouts(notes))):
        if spans and start < spans[-1][1]:
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    return spans


def _marks_between(notes: str, start: int, end: int) -> str:
    parts = []
    for first, last in hidden_spans(notes):
        if last > start and first < end:
            parts += [notes[start:first], marked(notes[first:last].replace(MARK, ""))]
            start = last
    return "".join((*parts, notes[start:end]))


def with_marks_only(notes: str) -> str:
    """Returns the notes with each secret callout put between marks."""
    return _marks_between(notes, 0, len(notes)) if any(_callouts(notes)) else notes


def visible_between(notes: str, start: int, end: int) -> str:
    """Returns what players may read of a stretch, heeding marks and callouts that begin earlier."""
    return _split(_marks_between(notes, start, end))[0]


def any_in(notes: str) -> bool:
    return MARK in notes or any(_callouts(notes))


def passages(notes: str) -> list[str]:
    """Returns the marked passages. A mark that is never closed runs to the end."""
    return [each.strip() for each in with_marks_only(notes).split(MARK)[1::2]]


def closed(notes: str) -> str:
    """Closes a mark that was left open, so that more can safely be added after it."""
    *parts, last = notes.split(MARK)
    notes = MARK.join(parts) + marked(last) if len(parts) % 2 else notes
    return f"{notes}\n" if any(end == len(notes) for _, end in _callouts(notes)) else notes


def visible(notes: str) -> str:
    """Returns what players may read, with no gap to show where something was left out."""
    return _split(with_marks_only(notes))[0] if any_in(notes) else notes.strip()


def put_back(text: str, mine: str, theirs: str = "", base: str = "") -> str:
    """Returns visible text with the marked passages of two versions of it, each in its place.

    A passage that `base`, their common ancestor, had and that either has deleted stays out.
    """
    own, other, old = (Counter(passages(each)) for each in (mine, theirs, base))
    wanted = (own | other) - (old - (own & other))
    for notes, has in ((mine, own), (theirs, other)):
        if has == wanted and visible(notes) == text:
            return notes
    places: dict[int, list[_Run]] = {}
    for notes in (mine, theirs):
        before, runs = _split(with_marks_only(notes))
        stretches = list(_stretches(before, text, (_LINES, _WORDS))) if runs else []
        for run in runs:
            kept = []
            for space, passage in run.passages:
                if wanted[passage.strip()] > 0:
                    wanted[passage.strip()] -= 1
                    kept.append((space, passage))
            if kept:
                place = _place(run, stretches, text)
                places.setdefault(place, []).append(run._replace(passages=kept))
    parts, done = [], 0
    for place in sorted(places):
        end = _end_of(_SPACE, text, place)
        around = text[max(0, place - 1) : place], text[place:end], text[end : end + 1]
        parts += [text[done:place], _inserted(places[place], *around)]
        done = end
    whole = "".join((*parts, text[done:]))
    for notes in (mine, theirs):
        for start, end in _callouts(notes):  # each is a callout again, if that hides the same
            bare = whole.replace(marked(notes[start:end]), notes[start:end])
            whole = bare if visible(bare) == visible(whole) else whole
    return whole


def _breaks(space: str) -> tuple[int, int]:
    return space.count("\n"), len(space)


def _split(notes: str) -> tuple[str, list[_Run]]:
    first, *parts = notes.split(MARK)
    shown, runs, waiting = [first.strip()], [], []
    length, space = len(shown[0]), first[len(first.rstrip()) :]
    for number in range(0, len(parts), 2):
        waiting.append((space, parts[number]))
        following = parts[number + 1] if number + 1 < len(parts) else ""
        words = following.strip()
        space = following[: len(following) - len(following.lstrip())]
        if not words and number + 2 < len(parts):
            continue
        own_lines = (not length or "\n" in waiting[0][0]) and (not words or "\n" in space)
        runs.append(_Run(length, waiting, space, own_lines))
        gap = max((space, *(each for each, _ in waiting)), key=_breaks) if length and words else ""
        if not space and "\n" not in gap and words.startswith(_PUNCTUATION):
            gap = ""
        shown += [gap, words]
        length += len(gap) + len(words)
        waiting, space = [], following[len(following.rstrip()) :]
    return "".join(shown), runs


def _stretches(old: str, new: str, levels: tuple[re.Pattern[str], ...]) -> Iterator[_Stretch]:
    """Compares line by line, and then word by word within the lines that differ."""
    pieces = [levels[0].findall(each) for each in (old, new)]
    old_at, new_at = (list(accumulate(map(len, each), initial=0)) for each in pieces)
    for how, *places in SequenceMatcher(None, pieces[0], pieces[1]).get_opcodes():
        old_start, old_end = (old_at[n] for n in places[:2])
        new_start, new_end = (new_at[n] for n in places[2:])
        if how == "replace" and levels[1:]:
            for each in _stretches(old[old_start:old_end], new[new_start:new_end], levels[1:]):
                yield _Stretch(old_start + each.old_end, new_start + each.new_end, each.unchanged)
        else:
            yield _Stretch(old_end, new_end, how == "equal")


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _place(run: _Run, stretches: list[_Stretch], text: str) -> int:
    """Returns where the run belongs in the edited text, which is always at the end of a word."""
    if not run.offset:
        return 0
    old_end, place, unchanged = stretches[bisect_left(stretches, (run.offset,))]
    place -= old_end - run.offset if unchanged else 0
    place = len(text[:place].rstrip())
    if place and run.own_lines:
        return len(text[: _end_of(_REST_OF_LINE, text, place)].rstrip())
    return place if unchanged or not place else _end_of(_REST_OF_WORD, text, place)


def _inserted(runs: list[_Run], last: str, gap: str, following: str) -> str:
    """Returns what replaces the gap between two letters, so that players still read the same."""
    together = [each for run in runs for each in run.passages]
    as_it_was = "".join(space + marked(passage) for space, passage in together) + runs[-1].after
    spaced = last or (following and runs[-1].after)
    if (
        len(runs) == 1
        and spaced
        and visible(last + as_it_was + following) == last + gap + following
    ):
        return as_it_was
    if not (last and following):
        gap = "\n" if any(run.own_lines for run in runs) else " "
    spaces = (min(space or gap[:1], gap, key=_breaks) for space, _ in together)
    text = "".join(space + marked(each) for space, (_, each) in zip(spaces, together, strict=True))
    if last == "%" and text.startswith(MARK):
        text = f" {text}"  # or the sign would be read as half of the mark
    return (text if last else text.lstrip()) + (gap if following else "")
