"""Works out the character that a filled PDF describes."""

import re
from collections.abc import Mapping
from functools import cached_property, partial
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer import import_checks
from gamemanager.app.transfer.sheet_files import sending
from gamemanager.core.errors import Problem
from gamemanager.core.filled_boxes import FilledBoxes
from gamemanager.core.records import inventory, own_fields, player_visible
from gamemanager.core.records.own_fields import SheetField
from gamemanager.core.records.record_types import MOST_OF_ONE, Carried, Character, Item, ItemKind
from gamemanager.core.text import as_figures, as_it_looks, name_key, singulars
from gamemanager.core.value import replace
from gamemanager.formats.pdf_form.form_contents import FormPrinting

NOTES, LONGEST_GEAR_NAME = "notes", 200
NEW_ROWS: dict[str, ItemKind] = {"new weapon": "weapon", "new gear": "gear"}
_NUMBERED = (
    re.compile(r"(?P<name>.+?) (?:[x×] ?)(?P<count>\d{1,3})", re.IGNORECASE),
    re.compile(r"(?P<count>\d{1,3}) ?[x×] (?P<name>.+)", re.IGNORECASE),
)
_LEADING_NUMBER = re.compile(r"(\d{1,3}) (.+)")


class FilledCharacter(NamedTuple):
    character: Character
    boxes: FilledBoxes  # which says what was read, and what made no sense


class BoxReader:
    """Reads the boxes of one printed sheet, as often as it has come back."""

    def __init__(self, campaign: Campaign, printing: FormPrinting) -> None:
        self._campaign, self._printing, rulebook = campaign, printing, campaign.rulebook
        if printing.ruleset not in (each.key for each in rulebook.rulesets):
            raise Problem("It is for a rule system that this Game Manager does not have.")
        self._ruleset = rulebook.ruleset(printing.ruleset)
        import_checks.record(rulebook, printing.character)

    def read(self, changed: Mapping[str, str]) -> FilledCharacter:
        """Makes the changes that those boxes ask for, apart from the notes."""
        boxes, rulebook = FilledBoxes(self._printing.id, changed), self._campaign.rulebook
        who = player_visible.for_a_player(self._printing.character)
        who = self._ruleset.engine.read_boxes(who, rulebook.rules(self._ruleset), boxes)
        for each in own_fields.on_sheet(rulebook.own_fields, who):
            key = f"field/{each.field.id}"
            if key in changed and not each.field.gm_only:
                value = boxes.read(key, partial(_field_value, each), each.value)
                who = own_fields.with_value(rulebook.own_fields, who, each.field, value)
        for key, kind in NEW_ROWS.items():
            for row in boxes.rows(key):
                who = boxes.read(row, partial(self._with_gear, who, kind, boxes, row), who)
        if player := boxes.line("played by"):
            who = replace(who, played_by=player)
        for key in changed.keys() - boxes.taken:
            if key.startswith("field/"):
                boxes.nonsense[key] = "Players no longer have that field."
        return FilledCharacter(who, boxes)

    @cached_property
    def _allowed_gear(self) -> dict[str, str]:
        allowed, rows = sending.allowed_gear(self._campaign), sending.all_gear(self._campaign)
        return {name_key(row.name): row.id for row in rows if row.id in allowed}

    def _known(self, name: str) -> Item | None:
        key = name_key(name)
        ids = (self._allowed_gear.get(each) for each in (key, *singulars(key)))
        found = (self._campaign.get(each) for each in ids if each)
        return next((player_visible.for_a_player(i) for i in found if isinstance(i, Item)), None)

    def _with_gear(
        self, who: Character, kind: ItemKind, boxes: FilledBoxes, row: str, text: str
    ) -> Character:
        """Adds what a row lists. Gear that players may have comes with its figures."""
        text = as_it_looks(text)
        entries = [text] if self._known(text) else re.split(r" ?[;·] ?|, ", text)
        for number, entry in enumerate(filter(None, entries)):
            if len(entry) > LONGEST_GEAR_NAME or not any(map(str.isalpha, entry)):
                raise Problem("It needs the name of a thing.")
            name, count = self._counted(entry)
            key = boxes.id_for(row, name_key(name), str(entries[:number].count(entry)))
            item = self._known(name) or Item(id=boxes.id_for(key), name=name, kind=kind)
            is_in_use = inventory.is_free(who.inventory, item.kind)
            copy = Carried(id=key, item=item, count=count, equipped=is_in_use)
            if key in (each.id for each in who.inventory):
                copy = replace(copy, id=boxes.id_for(key, str(number)))
            who = replace(who, inventory=(*who.inventory, copy))
        return who

    def _counted(self, entry: str) -> tuple[str, int]:
        """Reads “Flare ×2”. A bare number counts only known gear, so “50 ft of rope” is one."""
        found = next(filter(None, (each.fullmatch(entry) for each in _NUMBERED)), None)
        name, count = (found["name"], int(found["count"])) if found else (entry, 1)
        if (leading := _LEADING_NUMBER.fullmatch(entry)) and self._known(leading[2]):
            name, count = leading[2], int(leading[1])
        return (name, count) if 0 < count <= MOST_OF_ONE and not self._known(entry) else (entry, 1)


def is_a_change(text: str) -> bool:
    """Says whether what is typed in a counter begins with a sign, as “+50” does."""
    return as_figures(text).startswith(("+", "-"))


def _field_value(printed: SheetField, text: str) -> int | str:
    if isinstance(printed.value, str):
        own_fields.check_value(printed.field, text)
        return as_it_looks(text)
    is_a_debt = printed.value < 0 and as_figures(text).startswith("-")  # as it was printed
    try:
        return own_fields.typed_count(f"={text}" if is_a_debt else text, printed.value)
    except Problem as problem:
        raise Problem("It needs a whole number, such as 300, +50 or -20.") from problem
