"""Lists the tasks in notes as clues, and ticks them. The dates are kept beside the text."""

from difflib import get_close_matches
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.indexing.record_index import a_to_z
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.outline import outline
from gamemanager.core.records.record_types import ClueDate, Record
from gamemanager.core.text import shortened
from gamemanager.core.value import replace


class Clue(NamedTuple):
    record: str  # the id of the record whose notes have it
    words: str  # which may be the GM's alone; `player_notes.clue_words` gives the players'
    found: bool
    when: int | None  # on the campaign's clock; None if it was not ticked through `ticked`
    box: int  # as in `tree.ListItem`
    end: int


def clues_of(record: Record) -> list[Clue]:
    """Returns a record's clues. A date follows its clue's words, even if they change a little."""
    tasks = outline(record.notes).tasks if record.is_markdown else ()
    dates: dict[str, list[int]] = {}
    for each in record.found or ():
        dates.setdefault(each.words, []).append(each.when)
    when = {t.box: dates[t.words].pop(0) for t in tasks if t.ticked and dates.get(t.words)}
    known = {task.words for task in tasks}
    lost = [words for words in dates if words not in known]
    for task in tasks:
        if lost and task.ticked and task.box not in when:
            for words in get_close_matches(task.words, lost, 1):
                when[task.box] = dates[words][0]
                lost.remove(words)
    return [Clue(record.id, t.words, t.ticked, when.get(t.box), t.box, t.end) for t in tasks]


def all_clues(campaign: Campaign) -> list[tuple[Record, list[Clue]]]:
    """Returns each record outside the trash that has clues, from A to Z. No other is read."""
    ids = campaign.file.read(lambda file: file.mentions.ids([mentions.TASK]))
    entries = a_to_z(e for e in map(campaign.index.get, ids) if e and not e.trashed)
    return [(record, clues_of(record)) for record in campaign.readable(entries)]


def ticked(record: Record, box: int, found: bool, now: int) -> Record:
    """Returns the record with that clue ticked or unticked, for a caller with more to commit."""
    clues = clues_of(record)
    clue = next((each for each in clues if each.box == box), None)
    if not clue:
        raise Problem("That clue has been moved or deleted. Look again, then repeat it.")
    if clue.found == found:
        return record
    when = {each.box: each.when for each in clues} | {box: now if found else None}
    dates = tuple(ClueDate(c.words, at) for c in clues if (at := when[c.box]) is not None)
    notes = f"{record.notes[:box]}{'x' if found else ' '}{record.notes[box + 1 :]}"
    return replace(record, notes=notes, found=dates or msgspec.UNSET)


def tick(campaign: Campaign, clue: Clue, found: bool = True) -> None:
    """Ticks or unticks a clue as one undo step, at the campaign's date."""
    record = campaign.read(clue.record)
    # The page may have been edited since the clue was listed.
    boxes = [each.box for each in clues_of(record) if each.words == clue.words]
    box = min(boxes, key=lambda each: abs(each - clue.box), default=-1)
    label = f"{'Tick' if found else 'Untick'} “{shortened(clue.words, 40)}”"
    campaign.commit(label, [ticked(record, box, found, campaign_time.now(campaign))])
