"""Says what Enter and Tab do in a list, a box or a table. None leaves the key as it usually is."""

import re

from gamemanager.gui.notebook.editing import pipe_tables
from gamemanager.gui.notebook.editing.selected_text import SelectedText, line_start

_NOT_EMPTY = re.compile(r".*\S")
_ONLY_CLOSING_MARKS = re.compile(r"(?:\*{1,3}|==)+")


def after_enter(now: SelectedText) -> SelectedText | None:
    """Goes on with a list, a box or a table, or ends it if the line is empty."""
    if now.selected:
        return None
    (first, last), line = now.line_span, now.lines[0]
    if pipe_tables.is_in_table(now) and now.start > first:
        if line.strip("| "):
            return pipe_tables.with_new_row(now)
        return now.at(first, last).typed("\n")
    found = line_start(line)
    if now.start < first + found.end():
        return None
    steps_out = _ONLY_CLOSING_MARKS.fullmatch(now.text, now.end, last) is not None
    now = now.at(last) if steps_out else now
    if not (found["quote"] or found["bullet"]):
        return now.typed("\n") if steps_out else None
    quote = found["quote"]
    if not (line[found.end() :].strip() or found["callout"]):
        if found["bullet"] and found["indent"]:
            return after_tab(now, forward=False)
        kept = quote if found["bullet"] else quote[: quote.rindex(">")]
        # Without an empty line, Markdown would take what is typed next as more of the same.
        return now.at(first, last).typed(f"{kept.rstrip()}\n{kept}")
    bullet = found["bullet"] or ""
    if number := found["number"]:
        bullet = f"{int(number) + 1}{bullet[len(number) :]}"
    box = "[ ] " if found["box"] else ""
    return _renumbered(now.typed(f"\n{quote}{found['indent']}{bullet}{box}"))


def _renumbered(now: SelectedText) -> SelectedText:
    """Numbers the items after the caret's, so that they follow on from it."""
    own, at = line_start(now.lines[0]), now.line_span[1] + 1
    number = int(own["number"] or 0)
    while own["number"] and at < len(now.text):
        found = line_start(now.at(at).lines[0])
        if found.end("indent") <= own.end("indent"):
            if not found["number"] or found.end("indent") < own.end("indent"):
                break
            number += 1
            now = now.replaced(at + found.start("number"), at + found.end("number"), str(number))
        at = now.at(at).line_span[1] + 1
    return now


def after_tab(now: SelectedText, forward: bool) -> SelectedText | None:
    """Moves list items in or out by one level, or goes to another cell of a table."""
    if pipe_tables.is_in_table(now):
        return pipe_tables.at_next_cell(now, forward)
    own, (first, last) = line_start(now.lines[0]), now.line_span
    if not own["bullet"]:
        return None
    depth, above = len(own["indent"]), now.grown_over(_NOT_EMPTY).start
    items = [each for each in map(line_start, now.text[above:first].split("\n")) if each["bullet"]]
    if forward:
        over = next((each for each in reversed(items) if len(each["indent"]) <= depth), None)
        if not over or len(over["indent"]) < depth:
            return None
        indent = over["indent"] + " " * len(over["bullet"])
    elif depth:
        indent = next((e["indent"] for e in reversed(items) if len(e["indent"]) < depth), "")
    else:
        return None
    for line in reversed(now.lines):
        last -= len(line)
        found = line_start(line)
        start = last + found.start("indent")
        now, last = now.replaced(start, start + min(depth, len(found["indent"])), indent), last - 1
    if own["number"]:
        # A list within another must begin at 1, or Markdown reads it as more of the line above.
        last_item = next((e for e in reversed(items) if len(e["indent"]) <= len(indent)), None)
        goes_on = last_item and last_item["indent"] == indent and last_item["number"]
        start = first + len(own["quote"]) + len(indent)
        now = now.replaced(start, start + len(own["number"]), str(int(goes_on or 0) + 1))
    return _renumbered(now)
