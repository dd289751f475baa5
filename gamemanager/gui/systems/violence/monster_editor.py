"""Builds the editor for a monster's stat block."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gamemanager.core import dice, roll_ranges
from gamemanager.core.combat.wound_causes import CAUSE_NAMES, WoundCause
from gamemanager.core.text import counted
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, hint, label, paragraph, remover
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick, toggle
from gamemanager.gui.widgets.inputs.fields import dice_field, stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    section,
    show_focus_soon,
    shown_when,
)
from gamemanager.rulesets.violence.combat import wound_names
from gamemanager.rulesets.violence.model import stat_block
from gamemanager.rulesets.violence.model.stat_block import (
    SOURCES,
    HarmResponse,
    HarmRow,
    HarmSource,
    HarmTable,
    StatBlock,
)

RESPONSES = {
    HarmResponse("normal"): "As a person",
    HarmResponse("ignore"): "Ignores it",
    HarmResponse("sprawl"): "Sprawls until next round",
    HarmResponse("destroy"): "Is destroyed",
}
EFFECTS = {"injury": "Injury", "down": "Down", "sprawl": "Sprawl", "destroyed": "Destroyed"}


def _effects(text: str) -> tuple[str, ...]:
    names = [name for name in editable_table.split_list(text) if name.lower() != "none"]
    return tuple(editable_table.option_named(EFFECTS, name) for name in names)


def _time_away(text: str) -> str:
    if text.strip():
        game_time.parse_rolled_span(text)
    return text.strip()


_EFFECTS_COLUMN: editable_table.TableColumn[HarmRow] = editable_table.text_column(
    "Effects",
    lambda v: v.effects,
    17,
    _effects,
    lambda e: ", ".join(EFFECTS[x] for x in e) or "None",
)
COLUMNS: editable_table.Columns[HarmRow] = (
    editable_table.text_column("What happens", lambda v: v.text),
    _EFFECTS_COLUMN._replace(
        choices=("None", *EFFECTS.values(), "Injury, Injury", "Injury, Sprawl", "Injury, Down")
    ),
    editable_table.text_column("Driven off for", lambda v: v.driven_off, 13, _time_away),
    editable_table.text_column("Condition", lambda v: v.condition, 13),
)


def _field(text: str, *parts: LayoutPart) -> QWidget:
    return labelled(text, *parts, STRETCH, width=16)


def editor(block: Bound[StatBlock]) -> QWidget:
    number = _field("Evasion", stepper(block.part(lambda v: v.evasion), "Evasion", -20, 20))
    block.part(lambda v: v.always_hit).watch(number.setDisabled)
    evasion = section(
        "Being hit",
        number,
        tick(block.part(lambda v: v.always_hit), "Always hit, with no roll"),
    )
    appearing = section(
        "Number",
        _field("Appearing", dice_field(block.part(lambda v: v.appearing), "Appearing", True)),
    )

    def add_table() -> None:
        block.edit(stat_block.with_new_table)
        cards.findChildren(editable_table.EditableTable)[-1].view.setFocus()
        show_focus_soon(cards.window())

    cards, add = tables(block), Button("Add a table", add_table)
    unstoppable = paragraph(
        "Nothing can stop it yet: no harm leaves it Down, destroyed or driven off.",
        "hint",
        "warning",
    )
    warning = shown_when(block, lambda now: not stat_block.can_be_stopped(now), unstoppable)
    return column(
        ColumnLayout([evasion, _shooting(block)], [appearing, _melee(block)]),
        section("Harm", Rebuilt(block, _harm, lambda now: [table.name for table in now.tables])),
        section("Harm tables", cards, row(add, STRETCH), warning),
        gap=16,
    )


def _wounds(cause: Bound[WoundCause], name: str) -> QWidget:
    return _field("Wounds", Combo(cause, CAUSE_NAMES, name))


def _shooting(block: Bound[StatBlock]) -> QWidget:
    cause: Bound[WoundCause] = block.via(
        lambda now: now.shot_wounds or wound_names.usual_shot(now),
        lambda now, new: replace(now, shot_wounds=new),
    )
    own = _wounds(cause, "Kind of wound from its shot")
    details = column(
        _field("Hits on", stepper(block.part(lambda v: v.hits_on), "Hits on", 1, 40)),
        _field(
            "Extra Injuries",
            dice_field(block.part(lambda v: v.extra_injuries), "Extra Injuries", True),
        ),
        _field(
            "Victim’s check",
            stepper(block.part(lambda v: v.check), "Victim’s Injury Check", -20, 20),
        ),
        _field(
            "Also suppresses as",
            stepper(block.part(lambda v: v.suppresses_as), "Firers", 0, 12),
            label("firers", "muted"),
        ),
        TextField(block.part(lambda v: v.shot_note), "Anything else that its shot does"),
        shown_when(block, lambda now: now.shoots == "own", own),
    )
    ways: dict[Literal["no", "carried", "own"], str] = {
        "no": "Never",
        "carried": "With a carried gun",
        "own": "Its own weapon",
    }
    return section(
        "Shooting",
        segments(block.part(lambda v: v.shoots), ways),
        shown_when(block, lambda b: b.shoots != "no", details),
    )


def _melee(block: Bound[StatBlock]) -> QWidget:
    cause: Bound[WoundCause] = block.via(
        lambda now: now.melee_wounds or "claws", lambda now, new: replace(now, melee_wounds=new)
    )
    contest = column(
        _field("Dice", dice_field(block.part(lambda v: v.melee), "Melee dice")),
        _field(
            "For each assisting",
            dice_field(block.part(lambda v: v.per_assistant), "Dice for each assisting", True),
        ),
        _wounds(cause, "Kind of wound from its melee"),
        tick(block.part(lambda v: v.always_hurt), "Is hurt in every melee, win or lose"),
        tick(block.part(lambda v: v.always_injures), "Its opponent always takes an Injury"),
    )
    return section(
        "Melee",
        segments(
            block.part(lambda v: v.devours), {False: "Rolls dice", True: "Is dodged, or destroys"}
        ),
        shown_when(block.part(lambda v: v.devours), lambda on: not on, contest),
        shown_when(
            block.part(lambda v: v.devours),
            bool,
            _field("Dodge DV", stepper(block.part(lambda v: v.dodge), "Dodge DV", 1, 40)),
        ),
    )


def _harm(block: Bound[StatBlock]) -> QWidget:
    numbered = enumerate(block.value.tables)
    options = RESPONSES | {
        HarmResponse("table", n): f"Rolls on the {t.name} table" for n, t in numbered
    }

    def line(source: HarmSource) -> QWidget:
        harm = block.via(
            lambda b: b.harm_from(source), lambda b, h: replace(b, harm=b.harm | {source: h})
        )
        return labelled(
            source.title(),
            (Combo(harm.part(lambda v: v.injured), options, f"{source.title()}, Injured"), 1),
            (Combo(harm.part(lambda v: v.down), options, f"{source.title()}, Down"), 1),
        )

    titles = labelled(
        "", (label("In place of Injured", "hint"), 1), (label("In place of Down", "hint"), 1)
    )
    rule = hint("When both go to one table, there is no Injury Check: it rolls once for each hit.")
    return column(titles, *map(line, SOURCES), rule, gap=4)


def tables(block: Bound[StatBlock]) -> QWidget:
    return Rebuilt(block, _tables, lambda now: len(now.tables))


def _tables(block: Bound[StatBlock]) -> QWidget | None:
    cards = [_table(block, index) for index in range(len(block.value.tables))]
    return column(*cards) if cards else None


def _table(block: Bound[StatBlock], index: int) -> QWidget:
    table: Bound[HarmTable] = block.part(lambda v: v.tables).at(index)

    def span() -> tuple[int, int]:
        rolled = dice.parse(table.value.dice)
        return rolled.lowest, rolled.highest

    def redice(now: HarmTable, text: str) -> HarmTable:
        rolled = dice.parse(text)
        return replace(
            now, dice=text, rows=roll_ranges.stretch(now.rows, rolled.lowest, rolled.highest)
        )

    def unreachable(now: HarmTable) -> None:
        low, high = span()
        count = sum(r.high < low or (r.low > high and not now.escalates) for r in now.rows)
        warning.setText(f"{counted(count, 'row')} cannot come up on {now.dice}." if count else "")
        warning.setVisible(bool(count))

    warning = hint()
    top = row(
        (TextField(table.part(lambda v: v.name), "Table name", "strong"), 1),
        label("Rolled on", "muted"),
        dice_field(table.via(lambda now: now.dice, redice), "Table dice"),
        remover("this table", partial(block.edit, partial(stat_block.without_table, index=index))),
    )
    marks = flow(
        toggle(table.part(lambda v: v.house), "house"),
        toggle(table.part(lambda v: v.escalates), "+1 for each earlier roll"),
    )
    rows = editable_table.EditableTable(
        table.part(lambda v: v.rows), "Harm table", COLUMNS, HarmRow(), span, snug=True
    )
    idle = paragraph(
        "Nothing rolls on this table yet. Choose it under Harm, above.", "hint", "warning"
    )
    unused = shown_when(block, lambda now: not stat_block.is_used(now, index), idle)
    whole = card(column(top, marks, rows, warning, unused), pad=(12, 8, 8, 12))
    table.watch(unreachable)
    return whole
