"""Lists how the file's version of a thing differs from the campaign's, for the GM to see."""

from itertools import zip_longest
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.transfer.import_plan import (
    ImportedFight,
    ImportedSetting,
    ImportedTableRow,
    ImportItem,
)
from gamemanager.core.records.emblems import ICON_NAMES
from gamemanager.core.records.kinds import KINDS, goes_in_spreadsheets
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.portrait import Portrait
from gamemanager.core.records.record_types import CalendarEvent, Character, Page, Record
from gamemanager.core.text import counted, dotted, listed
from gamemanager.core.time.game_calendar import Calendar
from gamemanager.formats.spreadsheet.columns import SECRET, ColumnSet


class Difference(NamedTuple):
    what: str
    mine: str
    theirs: str


def of(
    change: ImportItem, columns: ColumnSet, calendar: Calendar | None = None
) -> list[Difference]:
    """Returns the parts that differ. Something new is compared with a blank one."""
    theirs, mine = change.theirs, change.mine
    calendar = calendar or Calendar()
    if isinstance(theirs, ImportedSetting):
        ours, new = ({"Value": _setting(v, theirs.key, calendar)} for v in (mine, theirs.value))
    elif isinstance(theirs, ImportedTableRow):
        rows = (mine if isinstance(mine, dict) else {}, theirs.row)
        ours, new = ({k.capitalize(): _words(v) for k, v in row.items()} for row in rows)
    else:
        if mine is None and isinstance(theirs, Record) and goes_in_spreadsheets(theirs):
            mine = KINDS[theirs.kind].make(theirs.name, "")
        ours, new = _parts(mine, columns, calendar), _parts(theirs, columns, calendar)
    pairs = (Difference(key, ours.get(key, ""), new.get(key, "")) for key in new | ours)
    found = [each for each in pairs if each.mine != each.theirs]
    found = [_of_portraits(d) if d.what == "Portrait" else d for d in found]
    found = [_from_first_change(d) if isinstance(theirs, Page) else d for d in found]
    if isinstance(mine, Character) and isinstance(theirs, Character):
        found += _of_special_actions(mine, theirs)
        if mine.played_by != theirs.played_by:
            found.append(Difference("Played by", mine.played_by or "", theirs.played_by or ""))
    # The window may be in the players' sight.
    return [
        Difference(
            "GM’s secret" if d.what == SECRET else d.what,
            "Hidden" if d.mine else "",
            "Hidden" if d.theirs else "",
        )
        if d.what in columns.gm_only
        else d
        for d in found
    ]


def _of_special_actions(mine: Character, theirs: Character) -> list[Difference]:
    own, other = ({each.id: each for each in who.special_actions or ()} for who in (mine, theirs))
    new = (a.title + ("" if own.get(key, a) == a else " (changed)") for key, a in other.items())
    told = Difference("Special actions", listed(each.title for each in own.values()), listed(new))
    return [] if own == other else [told]


def _from_first_change(difference: Difference) -> Difference:
    """Cuts the lines that two long texts begin with, since only the start of each is shown."""
    pairs = enumerate(zip_longest(difference.mine, difference.theirs))
    same = difference.mine[: next((at for at, (ours, new) in pairs if ours != new), 0)]
    if len(same) < 200:
        return difference
    cut = max(same.rfind("\n", 0, -1) + 1, len(same) - 200)
    return Difference(difference.what, f"…{difference.mine[cut:]}", f"…{difference.theirs[cut:]}")


def _of_portraits(difference: Difference) -> Difference:
    mine, theirs = (Portrait.parse(each).digest for each in (difference.mine, difference.theirs))
    other = "Cropped differently" if mine == theirs else "Another" if mine else "A picture"
    return Difference(difference.what, "A picture" if mine else "", other if theirs else "")


def _parts(thing: object, columns: ColumnSet, calendar: Calendar) -> dict[str, str]:
    if isinstance(thing, ImportedFight):
        state = dotted(counted(thing.whole.row.cursor, "step"), thing.closed or "unfinished")
        return {"Stands at": state}
    if isinstance(thing, OwnField):
        return {
            "Name": thing.name,
            "Holds": "A counter" if thing.counter else "Text",
            "Seen by": "The GM only" if thing.gm_only else "Everyone",
            "On": listed(KINDS[kind].plural_title for kind in thing.kinds),
        }
    if not isinstance(thing, Record):
        return {}
    parts = {"In the trash": "Yes" if thing.trashed else "", "Portrait": thing.portrait}
    parts["Icon"] = ICON_NAMES.get(thing.icon or "", "")
    parts["Colour"] = (thing.colour or "").title()
    if isinstance(thing, CalendarEvent):
        parts["When"] = calendar.date(thing.when)
    parts["Pictures"] = listed(f"{e.file} ({e.digest[:4]})" for e in thing.attachments or ())
    if not goes_in_spreadsheets(thing):
        return thing.details() | parts
    if isinstance(thing, Character) and thing.history:
        parts["Last in its history"] = thing.history[-1].text
    headers, row = columns.table([thing], True, [thing.kind])
    return {str(header): str(cell) for header, cell in zip(headers, row, strict=True)} | parts


def _setting(value: object, key: str, calendar: Calendar) -> str:
    if key == campaign_time.CLOCK and isinstance(value, int):
        return calendar.date(value)
    if key == campaign_time.CALENDAR:
        named = msgspec.convert(value or {}, Calendar)
        return dotted(f"Begins on {named.date(0)}", listed(each.name for each in named.months))
    return _words(value)


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list | dict):
        named = [each.get("name") if isinstance(each, dict) else each for each in value]
        if isinstance(value, list) and all(isinstance(each, str) for each in named):
            return ", ".join(named)  # type: ignore[arg-type]
        return counted(len(value), "entry", "entries")
    return "" if value is None else str(value)
