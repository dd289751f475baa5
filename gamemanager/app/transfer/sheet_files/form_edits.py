"""Turns filled PDFs into a player's edits, counting only what is new since the last one reviewed.

A PDF has no script to number its savings, so their order is judged from the files themselves.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer.sheet_files import replay
from gamemanager.app.transfer.sheet_files.filled_character import NOTES, BoxReader, is_a_change
from gamemanager.app.transfer.trip_settings import ReviewedForm
from gamemanager.core.records import gm_only_text, player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import as_it_looks, listed, shortened, whole_number
from gamemanager.core.value import replace
from gamemanager.formats.pdf_form.form_contents import FilledForm, FormPrinting
from gamemanager.formats.sheet_file import SheetEdit

COMMENTS = "$comments"  # stands among the boxes for what was typed outside them
MAY_BE_OLDER = (
    "This PDF may be an older copy than the one that you have reviewed. If the player says that "
    "it is the later one, tick its changes in the review."
)
_Order = Literal["nothing new", "later", "doubtful"]


@dataclass
class FormEdits:
    """Holds what some PDFs of one character add to those that the GM has reviewed."""

    reviewed: dict[str, ReviewedForm]  # by printing, as it will be once these are answered
    edits: list[SheetEdit] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    for_history: list[str] = field(default_factory=list)  # notes, where the sheet has no place
    is_doubtful: bool = False  # the one edit may only be going back to an older copy


def of_forms(
    campaign: Campaign,
    forms: Iterable[FilledForm],
    reviewed: Mapping[str, ReviewedForm],
    is_alone: bool,
) -> FormEdits:
    """`is_alone` says that nothing else has come back of this character."""
    found, doubtful = FormEdits(dict(reviewed)), []
    for form in sorted(forms, key=lambda each: (each.saved, each.arrived)):
        last = found.reviewed.get(form.printing.id, ReviewedForm())
        if (order := _order(form, last)) == "later":
            _add(campaign, found, form)
        elif order == "doubtful":
            doubtful.append(form)
        elif not _typed(form, ReviewedForm()):
            found.remarks.append("Nothing has been filled in on this PDF.")
        if form.has_drawings:
            found.remarks.append("Something is drawn on the PDF. Open it to see what.")
        if lost := [box.label for box in form.printing.boxes if box.key not in form.values]:
            found.remarks.append(f"The PDF has lost some boxes: {shortened(listed(lost), 200)}.")
    if doubtful and is_alone and not found.edits:
        found.is_doubtful = True
        found.remarks.append(MAY_BE_OLDER)
        _add(campaign, found, doubtful.pop())
    if doubtful:
        found.remarks.append("A PDF that looks older was left out. To see it, import it by itself.")
    found.remarks = list(dict.fromkeys(found.remarks))
    return found


def _typed(form: FilledForm, last: ReviewedForm) -> dict[str, str]:
    """Returns the boxes that differ from how they were printed. A lost one is as it last was."""
    now = {**last.typed, **form.values, COMMENTS: "\n".join(form.comments)}
    printed = {box.key: box.value for box in form.printing.boxes} | {COMMENTS: ""}
    return {key: now[key] for key, value in printed.items() if now.get(key, value) != value}


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def _order(form: FilledForm, last: ReviewedForm) -> _Order:
    typed = _typed(form, last)
    if typed == last.typed:
        return "nothing new"
    # Many viewers save by adding to the end of the file.
    is_added_to = _digest(form.file[: last.file_size]) == last.file_digest
    if not last.seen or is_added_to or form.saved > last.saved > 0:
        return "later"
    if not typed or replay.edit_id(typed) in last.seen:
        return "nothing new"
    printed = {box.key: box.value for box in form.printing.boxes}
    steps = [
        (first, typed.get(key, first), last.typed.get(key, first))
        for key in typed.keys() | last.typed.keys()
        for first in [printed.get(key, "")]
    ]
    if 0 < form.saved < last.saved or all(_is_on_the_way(*each) for each in steps):
        return "doubtful"
    words = [(first, now, then) for first, now, then in steps if _number(now or then) is None]
    adds = any(now != first and not then.startswith(now) for first, now, then in words)
    lacks = any(now != then and _is_on_the_way(first, now, then) for first, now, then in words)
    return "doubtful" if not adds and (lacks or form.arrived < last.arrived) else "later"


def _number(text: str) -> int | None:
    return whole_number(text.replace(",", "") or "0", -(10**12), 10**12)


def _is_on_the_way(printed: str, now: str, then: str) -> bool:
    """Says whether a box could have held `now` in going from how it was printed to `then`."""
    start, middle, end = map(_number, (printed, now, then))
    if start is None or middle is None or end is None:
        return now == printed or (bool(now) and then.startswith(now))
    start = 0 if is_a_change(now) and is_a_change(then) and start > 0 else start
    return min(start, end) <= middle <= max(start, end)


def _add(campaign: Campaign, found: FormEdits, form: FilledForm) -> None:
    printing, reader = form.printing, BoxReader(campaign, form.printing)
    last = found.reviewed.get(printing.id, ReviewedForm())
    typed = _typed(form, last)
    boxes = reader.read(typed).boxes
    nonsense = boxes.nonsense | _unclear_counters(typed, last)
    # A box that makes no sense leaves its figure where the last copy had it.
    understood = {key: text for key, text in typed.items() if key not in nonsense}
    understood |= {key: last.understood[key] for key in nonsense if key in last.understood}
    understood |= {key: "" for key in nonsense if key.startswith("new ") and key not in understood}
    now = ReviewedForm(
        typed,
        understood,
        (*last.seen, replay.edit_id(typed)),
        form.saved,
        form.arrived,
        len(form.file),
        _digest(form.file),
    )
    before, after = (_character(reader, printing, each) for each in (last, now))
    found.edits.append(SheetEdit(replay.edit_id(printing.id, now.seen), before, after))
    found.reviewed[printing.id] = now
    has_notes = "notes" in player_visible.fields(printing.character)
    if not has_notes:
        had = _notes(printing, last)
        found.for_history += [line for line in _notes(printing, now) if line not in had]
        found.remarks += [f"For the history: {line}" for line in found.for_history]
    for box in printing.boxes:
        if (text := typed.get(box.key)) is None or text == last.typed.get(box.key):
            continue
        if why := nonsense.get(box.key):
            found.remarks.append(
                f"The box “{box.label}” says “{shortened(as_it_looks(text), 80)}”. {why} "
                f"It is kept as text in the {'notes' if has_notes else 'history'}."
            )
        elif box.key in boxes.remarks:
            found.remarks.append(boxes.remarks[box.key])
        elif box.key not in (*boxes.taken, NOTES) and text != "0":
            marked = "is ticked" if box.is_ticked and len(box.fields) == 1 else f"is at {text}"
            found.remarks.append(f"“{box.label}” {marked}. That is not kept between fights.")


def _unclear_counters(typed: Mapping[str, str], last: ReviewedForm) -> dict[str, str]:
    """Finds each “+50” that has replaced a total, since it could count from either figure."""
    totals = (k for k, text in last.understood.items() if not is_a_change(text))
    return {
        key: "It had a total before, so it needs the new total."
        for key in totals
        if key.startswith("field/") and is_a_change(now := typed.get(key, ""))
        if None not in (_number(now), _number(last.understood[key]))
    }


def _notes(printing: FormPrinting, form: ReviewedForm) -> list[str]:
    """Returns the new notes, and a line for each box that is kept as text."""
    lines = f"{form.typed.get(NOTES, '')}\n{form.typed.get(COMMENTS, '')}".splitlines()
    for box in printing.boxes:
        if box.key in form.typed and form.typed[box.key] != form.understood.get(box.key):
            lines.append(f"{box.label}: {as_it_looks(form.typed[box.key])}")
    return [_unmarked(line.strip()) for line in lines if line.strip()]


def _unmarked(line: str) -> str:
    """Breaks up anything that would be taken for the GM's secret, and so be dropped."""
    return re.sub(r"%(?=%)|\[(?=!)", r"\g<0> ", line) if gm_only_text.any_in(line) else line


def _character(reader: BoxReader, printing: FormPrinting, form: ReviewedForm) -> Character:
    who = reader.read(form.understood).character
    gap = "\n\n" if who.is_markdown else "\n"
    notes = gap.join(filter(None, (who.notes, *_notes(printing, form))))
    return player_visible.for_a_player(replace(who, notes=notes))
