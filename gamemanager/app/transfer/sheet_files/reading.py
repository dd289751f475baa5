"""Reads a sheet from a file of either ending, and tells sheets from other files."""

from pathlib import Path

from gamemanager.core.errors import Problem, at
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character, Page
from gamemanager.formats import encodings, file_reading, json_export, limits, sheet_file
from gamemanager.formats.pdf_form.form_contents import PDF_START, FilledForm
from gamemanager.formats.sheet_file import SheetFile, SheetForPlayer


def read(path: Path) -> SheetFile:
    """Returns a sheet that is on its way to a player or to the GM.

    A JSON export of one character is read as a sheet for a player.
    """
    with at(f"“{path.name}”"):
        data = file_reading.read(path, limits.JSON_BYTES)
        if not data.strip():
            raise Problem("It is empty.")
        if data.startswith(PDF_START):
            raise Problem(
                "It is a PDF, and not a character sheet that opens here. A filled-in PDF goes to "
                "your GM, and its changes come back to you with your next sheet."
            )
        if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] != b"{":
            raise Problem("It is not a character sheet from Game Manager.")
        data = encodings.decode(data).text.encode()
        if not sheet_file.is_ours(data) and json_export.is_ours(data):
            return _from_export(json_export.read(data))
        return sheet_file.read(data)


def for_a_player(path: Path) -> SheetForPlayer:
    """Returns a sheet that a GM has sent. Its `character` has the id and the name."""
    sheet = read(path)
    if not isinstance(sheet, SheetForPlayer):
        raise Problem(f"“{path.name}” is on its way back to the GM, who opens it in the campaign.")
    return sheet


def filled_forms(path: Path) -> list[FilledForm]:
    """Returns each of the fillable sheets in a PDF."""
    from gamemanager.formats.pdf_form import reading  # pypdf is slow to load

    with at(f"“{path.name}”"):
        return reading.read(path)


def is_sheet_file(path: Path) -> bool:
    """Says whether a file has a sheet's ending, or begins as one does. A JSON export does not."""
    try:
        with path.open("rb") as file:
            return sheet_file.has_ending(path) or sheet_file.is_ours(file.read(200))
    except OSError:
        return sheet_file.has_ending(path)


def _from_export(export: json_export.Export) -> SheetForPlayer:
    people = [each for each in export.records if isinstance(each, Character)]
    if len(people) != 1 or export.settings:
        raise Problem("It is not one character’s sheet. Ask your GM to send yours by itself.")
    past = export.lineage.get(people[0].id, json_export.Lineage())
    pages = (each for each in export.records if isinstance(each, Page))
    return SheetForPlayer(
        sent=past.edited,
        character=player_visible.for_a_player(people[0]),
        entries=export.entries,
        pictures=export.pictures,
        fields=tuple(each for each in export.fields if not each.gm_only),
        handouts=tuple(each for each in pages if past.withheld),
        has_rules=False,
    )
