"""Puts into words what a player would get of a record, for the GM to look at first."""

from typing import NamedTuple

from gamemanager.core.records import gm_only_text, player_visible
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import counted, listed
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, ColumnSet


class PlayerPreview(NamedTuple):
    parts: dict[str, str]  # each with something in it, by its heading, the notes first
    left_out: str


def of(record: Character | Item, columns: ColumnSet, as_a_card: bool = False) -> PlayerPreview:
    shown = (player_visible.for_a_card if as_a_card else player_visible.for_a_player)(record)
    cells = {NOTES: ""} | columns.shown(shown)
    if isinstance(shown, Character) and not as_a_card:
        cells |= {f"Notes on {copy.item.title}": copy.item.notes for copy in shown.inventory}
    parts = {name: str(cell) for name, cell in cells.items() if cell and name not in (NAME, KIND)}
    return PlayerPreview(parts, listed(_left_out(record, shown)))


def _left_out(record: Character | Item, shown: Character | Item) -> list[str]:
    """Names what is withheld without quoting it, since players may be able to see the screen."""
    gear = [copy.item for copy in record.inventory] if isinstance(record, Character) else []
    tags = sum(tag not in player_visible.TAGS for each in (record, *gear) for tag in each.tags)
    marks = sum(len(gm_only_text.passages(each.notes)) for each in (record, *gear))
    told = [
        "the notes" if gm_only_text.visible(record.notes) != shown.notes else "",
        counted(marks, "marked passage") if marks else "",
        counted(tags, "tag") if tags else "",
    ]
    if isinstance(record, Character):
        told.insert(0, counted(len(record.gm_fields), "GM-only field") if record.gm_fields else "")
        withheld = (
            () if isinstance(shown, Character) and shown.special_actions else record.special_actions
        )
        told.insert(0, counted(len(withheld), "special action") if withheld else "")
        told.insert(0, "the secret" if record.secret else "")
        told.append(f"{counted(len(record.history), 'line')} of history" if record.history else "")
    return [each for each in told if each]
