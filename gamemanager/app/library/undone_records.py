"""Says which records are worth showing after an undo or a redo."""

from gamemanager.app.campaign import undo_history
from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.campaign.indexing.record_rows import record_from
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import ProgressClock, RandomTable, Record
from gamemanager.core.value import replace


def _as_prepared(body: bytes | None) -> Record | None:
    """Returns a stored record without the marks that playing leaves on a table or a clock."""
    try:
        record = record_from(body) if body else None
    except Problem:
        return None
    if isinstance(record, RandomTable):
        return replace(record, rows=tuple(replace(row, drawn=False) for row in record.rows))
    return replace(record, filled=0, elapsed=0) if isinstance(record, ProgressClock) else record


def edited(campaign: Campaign, notice: ChangeNotice, redo: bool) -> list[str]:
    """Returns the ids of the records that the step just undone or redone had edited.

    An entry in the journal, a roll on a table and a tick of a clock are not edits.
    """
    found = [e for e in map(campaign.index.get, notice.records) if e and e.kind != "evening"]
    ids, file = [each.id for each in found], campaign.file
    if playable := [each.id for each in found if each.kind in ("table", "clock")]:
        with file.reading():
            if not (step := file.history.next(undone=not redo)):
                return ids
            old, new = (undo_history.side(file, step.id, after).records for after in (False, True))
        played = {k for k in playable if _as_prepared(old.get(k)) == _as_prepared(new.get(k))}
        return [key for key in ids if key not in played]
    return ids
