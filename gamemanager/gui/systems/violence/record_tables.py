"""Builds the pages for house tables kept on records: monsters' harm tables and classes of gear."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import fold
from gamemanager.core.value import Value, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context, RulePage
from gamemanager.gui.systems.violence import monster_editor
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.layout import FLUSH, Rebuilt, column, scrolled, section
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import GEAR, SHEET, ViolenceGear, sheet_of
from gamemanager.rulesets.violence.model.rules import ViolenceRules


class _Held(Value, frozen=True):
    records: tuple[Any, ...]
    rules: ViolenceRules


def _records(
    kinds: tuple[str, ...], wanted: Callable[[Context, Any], bool], what: str
) -> Callable[[Context], Bound[_Held]]:
    def subject(context: Context) -> Bound[_Held]:
        campaign = context.campaign
        rows, held = None, _Held((), context.rules(VIOLENCE))

        def read() -> _Held:
            nonlocal rows, held
            if (now := campaign.index.of_kinds(kinds)) != rows:
                found = campaign.read_many(entry.id for entry in now)
                records = tuple(each for each in found if wanted(context, each))
                rows, held = now, replace(held, records=records)
            return held

        def write(new: _Held, typing: str) -> None:
            changed = [record for record in new.records if record not in held.records]
            campaign.commit(f"Edit {what}", changed, typing=typing)

        return Bound(read, write)

    return subject


def _has_house_table(context: Context, beast: Character) -> bool:
    """Returns whether a monster has a house table, or was shipped with one that Reset restores."""
    block, shipped = sheet_of(beast).block, context.campaign.built_ins.records.get(beast.origin)
    original = sheet_of(shipped).block if isinstance(shipped, Character) else None
    return bool(block and ((original and original.tables) or any(t.house for t in block.tables)))


def _harm_tables(held: Bound[_Held]) -> QWidget:
    def build(beasts: Bound[tuple[Character, ...]]) -> QWidget:
        found = [
            section(
                beast.title,
                monster_editor.tables(
                    beasts.at(index).via(sheet_of, SHEET.put).part(lambda v: v.block).required()
                ),
            )
            for index, beast in enumerate(beasts.value)
        ]
        return column(*found, gap=16) if found else hint("No monster has one.")

    return scrolled(
        Rebuilt(
            held.part(lambda v: v.records), build, lambda beasts: [(b.id, b.title) for b in beasts]
        ),
        pad=FLUSH,
    )


def _reset_tables(context: Context, held: _Held) -> _Held:
    def reset(beast: Character) -> Character:
        shipped, sheet = context.campaign.built_ins.records.get(beast.origin), sheet_of(beast)
        block = sheet_of(shipped).block if isinstance(shipped, Character) else None
        if not (block and sheet.block) or sheet.block.tables[: len(block.tables)] == block.tables:
            return beast
        tables = block.tables + sheet.block.tables[len(block.tables) :]
        return SHEET.put(beast, replace(sheet, block=replace(sheet.block, tables=tables)))

    return replace(held, records=tuple(map(reset, held.records)))


class _Line(ViolenceGear, frozen=True):
    name: str = ""


def _classes(held: Bound[_Held]) -> QWidget:
    rules = held.value.rules

    def lines(items: tuple[Item, ...]) -> tuple[_Line, ...]:
        return tuple(_Line(**asdict(GEAR.of(item)), name=item.title) for item in items)

    def put(items: tuple[Item, ...], new: tuple[_Line, ...]) -> tuple[Item, ...]:
        names, found = [fold(item.title) for item in items], list(items)
        seen: set[int] = set()
        for number, line in enumerate(new):
            in_place = names[number : number + 1] == [fold(line.name)]
            if fold(line.name) not in names:
                raise Problem(
                    f"Row {number + 1}: no weapon, armour or shield is called “{line.name}”."
                )
            index = number if in_place else names.index(fold(line.name))
            if index in seen:
                raise Problem(f"Row {number + 1} repeats {items[index].title}.")
            seen.add(index)
            gear = ViolenceGear(line.kind, line.magazine, line.machine_gun, line.family)
            found[index] = (
                items[index] if gear == GEAR.of(items[index]) else GEAR.put(items[index], gear)
            )
        return tuple(found)

    families = {"": "Usual"} | {
        name: name for names in rules.figures.families.values() for name in names
    }
    columns: editable_table.Columns[_Line] = (
        editable_table.text_column("Item", lambda v: v.name),
        editable_table.choice_column(
            "Class", lambda v: v.kind, {key: c.name for key, c in rules.figures.classes.items()}, 19
        ),
        editable_table.number_column("Magazine", lambda v: v.magazine, 0, 9999),
        editable_table.choice_column(
            "Machine gun", lambda v: v.machine_gun, {False: "No", True: "Yes"}, 13
        ),
        editable_table.choice_column("Pseudohistorical", lambda v: v.family, families, 16),
    )
    return editable_table.EditableTable(
        held.part(lambda v: v.records).via(lines, put), "Gear classes", columns, _Line(), fixed=True
    )


def _reset_classes(context: Context, held: _Held) -> _Held:
    def reset(item: Item) -> Item:
        gear = GEAR.of(context.campaign.built_ins.records.get(item.origin, item))
        return item if gear == GEAR.of(item) else GEAR.put(item, gear)

    return replace(held, records=tuple(map(reset, held.records)))


PAGES = (
    RulePage(
        "Harm tables",
        "Those marked house stand in for the author’s own. If you have his, paste them in.",
        (),
        _harm_tables,
        subject=_records(("monster",), _has_house_table, "a harm table"),
        reset=_reset_tables,
    ),
    RulePage(
        "Gear classes",
        "What each item counts as under Violence. Pasted rows are matched by name.",
        (),
        _classes,
        subject=_records(("weapon", "armour", "shield"), lambda *_: True, "gear classes"),
        reset=_reset_classes,
    ),
)
