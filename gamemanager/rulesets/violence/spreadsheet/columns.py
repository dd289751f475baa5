"""Lists the spreadsheet columns of Violence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from gamemanager.core import dice, roll_ranges, spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import (
    PEOPLE,
    RecordDraft,
    SpreadsheetColumn,
    field,
)
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import CHARACTER_KINDS, ITEM_KINDS
from gamemanager.core.spreadsheet_cells import CellFormat
from gamemanager.core.text import shortened
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import (
    GEAR,
    MOST_ROUNDS,
    SHEET,
    Experience,
    Injury,
    Skill,
)
from gamemanager.rulesets.violence.model.rules import Training, ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import (
    AS_A_PERSON,
    SOURCES,
    Harm,
    HarmEffect,
    HarmResponse,
    HarmRow,
    HarmTable,
    StatBlock,
    with_tables,
)

MONSTER = ("monster",)
FORMS = {"melee": "melee", "gun": "ranged", "explosive": "grenade", "smoke": "grenade"}
BONUS = spreadsheet_cells.number(-20, 20)


def columns(rules: ViolenceRules) -> list[SpreadsheetColumn]:
    return [*_people(rules), *_monsters(), *_gear(rules)]


def _people(rules: ViolenceRules) -> Iterator[SpreadsheetColumn]:
    skills = spreadsheet_cells.entries(
        lru_cache(1024)(lambda text: Skill(*spreadsheet_cells.marked(text, "in training"))),
        lambda skill: skill.name + (" (in training)" if skill.in_training else ""),
        "A list, such as “Driving; Latin (in training)”",
    )
    experiences = spreadsheet_cells.entries(
        lambda text: Experience(*spreadsheet_cells.marked(text, "dictated")),
        lambda each: each.text + (" (dictated)" if each.dictated else ""),
        "A list between semicolons; add “(dictated)” to a locked one",
        ";",
    )
    training = spreadsheet_cells.choice(
        {each: each.title() for each in get_args(Training)},
        {"": "none", "no": "none", "untrained": "none", "yes": "trained", "master": "masterful"},
    )
    levels = spreadsheet_cells.choice(dict(enumerate(rules.figures.effectiveness)))
    injuries = spreadsheet_cells.entries(
        _injury,
        _injury_in_words,
        "A list between semicolons: “Cracked ribs (18 days): a note”",
        ";",
    )
    yield field("Skills", PEOPLE, SHEET, "skills", skills, "Skill")
    yield field("Traits", PEOPLE, SHEET, "traits", spreadsheet_cells.WORDS, "Trait")
    yield field("Melee training", PEOPLE, SHEET, "melee", training)
    yield field(
        "Shooting training", PEOPLE, SHEET, "shooting", spreadsheet_cells.flag("Trained", "None")
    )
    yield field("Effectiveness", PEOPLE, SHEET, "effectiveness", levels)
    yield field("Experiences", PEOPLE, SHEET, "experiences", experiences)
    yield field("Breakdown", PEOPLE, SHEET, "breakdown", spreadsheet_cells.TEXT)
    yield field("Injuries", CHARACTER_KINDS, SHEET, "injuries", injuries)
    yield field("Critically injured", PEOPLE, SHEET, "dying", spreadsheet_cells.flag())


def _injury(text: str) -> Injury:
    if timed := re.fullmatch(r"(.*?)\((\d[^()]*)\)(?::(.*))?", text, re.DOTALL):
        return Injury(timed[1].strip(), (timed[3] or "").strip(), game_time.parse_span(timed[2]))
    name, _, note = text.partition(":")
    return Injury(name.strip(), note.strip())


def _injury_in_words(injury: Injury) -> str:
    note = f": {injury.note}" if injury.note else ""
    return f"{injury.name} ({game_time.span(max(0, injury.heals_in))}){note}"


def _of_block(header: str, path: str, cell: CellFormat, *aliases: str) -> SpreadsheetColumn:
    """Makes a column for a path in a monster's stat block. An empty path is the whole block.

    A monster has the plain stat block until it is given another.
    """
    column = field(
        header, MONSTER, SHEET, f"block.{path}".rstrip("."), cell, *aliases, usual=AS_A_PERSON
    )

    def blocked(draft: RecordDraft) -> RecordDraft:
        if draft[SHEET].block is not None:
            return draft
        plain = RecordDraft(draft.record, draft.catalogue)
        plain[SHEET] = replace(draft[SHEET], block=StatBlock())
        return plain

    def put(draft: RecordDraft, text: str) -> None:
        draft[SHEET] = blocked(draft)[SHEET]
        column.put(draft, text)

    return column._replace(show=lambda draft: column.show(blocked(draft)), put=put)


def _monsters() -> Iterator[SpreadsheetColumn]:
    shooting = CellFormat(_read_shooting, _shooting, "“14+”, or “14+ (carried)” if it needs a gun")
    harm = CellFormat(
        _read_harm, _harm, "For Injured / for Down: normal, ignore, sprawl, destroy, table 1"
    )
    tables = CellFormat(
        lambda text, block: with_tables(block, _read_tables(text)),
        lambda block: _tables(block.tables),
        "A line “Table | name | d6”, then a line a row: “1-3 | text | injury, sprawl”",
    )
    yield _of_block("Evasion", "evasion", BONUS)
    yield _of_block("Shooting", "", shooting)
    yield _of_block("Melee", "melee", spreadsheet_cells.DICE, "Melee dice")
    yield _of_block(
        "Appearing", "appearing", spreadsheet_cells.ANY_DICE, "Number appearing", "No. appearing"
    )
    yield _of_block("Always hit", "always_hit", spreadsheet_cells.flag())
    yield _of_block("Extra injuries", "extra_injuries", spreadsheet_cells.ANY_DICE)
    yield _of_block("Victim’s check", "check", BONUS)
    yield _of_block("Suppresses as", "suppresses_as", spreadsheet_cells.number(0, 12))
    yield _of_block("Shot note", "shot_note", spreadsheet_cells.TEXT)
    yield _of_block("Per assistant", "per_assistant", spreadsheet_cells.ANY_DICE)
    yield _of_block("Always hurt", "always_hurt", spreadsheet_cells.flag())
    yield _of_block("Always injures", "always_injures", spreadsheet_cells.flag())
    yield _of_block("Devours", "devours", spreadsheet_cells.flag())
    yield _of_block("Dodge DV", "dodge", spreadsheet_cells.number(1, 40))
    yield _of_block("Harm tables", "", tables)
    for source in SOURCES:
        yield _of_block(f"{source.title()} harm", f"harm.{source}", harm)


def _shooting(block: StatBlock) -> str:
    carried = " (carried)" if block.shoots == "carried" else ""
    return "" if block.shoots == "no" else f"{block.hits_on}+{carried}"


def _read_shooting(text: str, block: StatBlock) -> StatBlock:
    if spreadsheet_cells.key(text) in ("", "no", "none"):
        return replace(block, shoots="no")
    number, carried = spreadsheet_cells.marked(text, "carried")
    hits_on = spreadsheet_cells.whole(number.removesuffix("+"), 1, 40)
    return replace(block, shoots="carried" if carried else "own", hits_on=hits_on)


def _harm(harm: Harm) -> str:
    words = (
        f"table {r.table + 1}" if r.does == "table" else r.does for r in (harm.injured, harm.down)
    )
    return " / ".join(dict.fromkeys(words))


def _read_harm(text: str, _: Harm) -> Harm:
    def response(word: str) -> HarmResponse:
        if spreadsheet_cells.key(word).startswith("table"):
            return HarmResponse(
                "table", spreadsheet_cells.whole(spreadsheet_cells.key(word)[5:] or "1", 1, 99) - 1
            )
        usual = {HarmResponse(does): does for does in ("normal", "ignore", "sprawl", "destroy")}
        return spreadsheet_cells.one_of(word or "normal", usual)

    injured, slash, down = text.partition("/")
    return Harm(response(injured), response(down if slash else injured))


def _tables(tables: tuple[HarmTable, ...]) -> str:
    lines: list[tuple[str, ...]] = []
    for table in tables:
        marks = ", ".join(
            (["escalates"] if table.escalates else []) + (["house"] if table.house else [])
        )
        lines.append(("Table", table.name, table.dice, marks))
        lines += [
            (row.range, row.text, ", ".join(row.effects), row.driven_off, row.condition)
            for row in table.rows
        ]
    return "\n".join(
        " | ".join(" ".join(part.split()).replace("|", "¦") for part in line).rstrip(" |")
        for line in lines
    )


def _read_tables(text: str) -> tuple[HarmTable, ...]:
    tables: list[HarmTable] = []
    for line in spreadsheet_cells.split(text.replace('"', "\0"), "\n"):
        parts = [p.strip().replace("¦", "|").replace("\0", '"') for p in line.split("|")]
        if len(parts) > 5:
            raise Problem(f"“{shortened(line)}” has more than five parts between | marks.")
        first, second, third, fourth, fifth = *parts, *[""] * (5 - len(parts))
        if spreadsheet_cells.key(first) == "table":
            marks = {
                spreadsheet_cells.one_of(m, {"e": "escalates", "h": "house"})
                for m in spreadsheet_cells.split(fourth)
            }
            rolled = spreadsheet_cells.checked_dice(third)
            tables.append(HarmTable(second, rolled, (), "e" in marks, "h" in marks))
            continue
        if not tables:
            raise Problem("Start with a line such as “Table | Harm | d6”.")
        low, high = roll_ranges.parse_range(first)
        effects = (
            spreadsheet_cells.one_of(e, {k: k for k in get_args(HarmEffect)})
            for e in spreadsheet_cells.split(third)
        )
        if fourth:
            game_time.parse_rolled_span(fourth)
        row = HarmRow(
            low=low, high=high, text=second, effects=(*effects,), driven_off=fourth, condition=fifth
        )
        tables[-1] = replace(tables[-1], rows=(*tables[-1].rows, row))
    for table in tables:
        roll_ranges.check(table.rows, dice.parse(table.dice).lowest, dice.parse(table.dice).highest)
    return tuple(tables)


def _gear(rules: ViolenceRules) -> Iterator[SpreadsheetColumn]:
    classes = spreadsheet_cells.choice(
        {key: kind.name for key, kind in rules.figures.classes.items()}, {"": "none"}
    )
    column = field("Violence class", ITEM_KINDS, GEAR, "kind", classes, "Class")

    def put(draft: RecordDraft, text: str) -> None:
        column.put(draft, text)
        draft.form = FORMS.get(rules.gear_class(draft[GEAR].kind).use, "")

    families = {"": ""} | {n: n for names in rules.figures.families.values() for n in names}
    yield column._replace(put=put)
    yield field("Magazine", ("weapon",), GEAR, "magazine", spreadsheet_cells.number(0, MOST_ROUNDS))
    yield field("Machine gun", ("weapon",), GEAR, "machine_gun", spreadsheet_cells.flag())
    yield field(
        "Pseudohistorical family", ITEM_KINDS, GEAR, "family", spreadsheet_cells.choice(families)
    )
