"""Puts together two people's edits to a character's own fields, one field at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gamemanager.app.transfer.merging.merge_base import ABSENT, FIELDS, MergeBase, PartPath
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import MOST_IN_A_COUNTER, OwnField, SheetField
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace

# Given a field's path and name, and each side's value in words or None, it says if mine is kept.
SettleClash = Callable[[PartPath, str, str | None, str | None], bool]


@dataclass(frozen=True)
class FieldMerger:
    shared: Sequence[OwnField]
    public_base: MergeBase
    gm_base: MergeBase
    adds_counters: bool
    keeps_mine: SettleClash
    counts_alike_twice: bool = False

    def merged(self, mine: Character, theirs: Character) -> list[SheetField]:
        own, other = (
            {each.field.id: each for each in own_fields.on_sheet(self.shared, who)}
            for who in (mine, theirs)
        )
        fields = (self._one(key, own.get(key), other.get(key)) for key in own | other)
        return [each for each in fields if each]

    def _one(
        self, key: str, mine: SheetField | None, theirs: SheetField | None
    ) -> SheetField | None:
        sides = [each for each in (mine, theirs) if each]
        gm_only = any(each.field.gm_only for each in sides)
        base, path = self.gm_base if gm_only else self.public_base, (FIELDS, key)
        field = sides[-1 if base.had((*path, "name"), sides[0].field.name) else 0].field
        if mine and theirs:
            field = replace(field, gm_only=gm_only)
            mine, theirs = mine._replace(field=field), theirs._replace(field=field)
        is_added = self.counts_alike_twice and field.counter and base.knows(path)
        if (_stored(mine) == _stored(theirs) and not is_added) or base.had(path, _stored(theirs)):
            return mine
        if base.had(path, _stored(mine)):
            return theirs
        if gm_only and not base.knows(path) and ABSENT in (_stored(mine), _stored(theirs)):
            return theirs if _stored(mine) is ABSENT else mine
        if mine and theirs and isinstance(mine.value, int) and isinstance(theirs.value, int):
            total = mine.value + theirs.value - base.count(path)
            if self.adds_counters and base.knows(path) and abs(total) <= MOST_IN_A_COUNTER:
                return mine._replace(value=total)
        return mine if self.keeps_mine(path, field.name, _told(mine), _told(theirs)) else theirs


def _stored(each: SheetField | None) -> object:
    return each.value if each and (each.value or not each.shared) else ABSENT


def _told(each: SheetField | None) -> str | None:
    if not each:
        return None
    return each.text if each.field.counter else f"“{each.text}”" if each.text else "empty"
