"""Builds a character's Infinitas tab, and the system's pages under Rules and tables."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.gui.actions.sheet_roll import roll_skill, skill_button
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.inventory import InventoryEditor
from gamemanager.gui.shell.context import Context, Move, MoveKind, RulePage
from gamemanager.gui.widgets.basics import Callback, badge, hint, label, remover, tipped
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, segments, toggle
from gamemanager.gui.widgets.inputs.fields import EntryLine, stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    room_kept,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.infinitas import INFINITAS, weapons
from gamemanager.rulesets.infinitas.combat.commands import RollAlone
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest
from gamemanager.rulesets.infinitas.sheet import (
    BEST,
    MOST_POINTS,
    SHEET,
    Cue,
    InfinitasRules,
    InfinitasSheet,
    Preset,
    ways_of,
)

LIKE = (
    "Has only the vaguest idea how",
    "Has seen it done",
    "Has tried it now and then",
    "Has had the first lessons",
    "Basic training: a bouncer, or a militiaman",
    "A new professional, or a keen student",
    "A professional who has seen action",
    "A veteran, or a black belt",
    "A master, or special forces",
)
YES_OR_NO = {False: "No", True: "Yes"}


def skill_move(way: str, state: Contest) -> Move:
    return solo(state)[0]._replace(command=RollAlone(0, way))


def tab(context: Context, character: Bound[Character]) -> QWidget:
    rules, sheet = context.rules(INFINITAS), character.profile(SHEET)

    def add(way: str) -> None:
        if fold(way) not in map(fold, ways_of(sheet.value, rules)):
            sheet.part(lambda v: v.skills).set(sheet.value.skills | {way: 0})

    def roll(way: str) -> None:
        roll_skill(skills, context, INFINITAS.key, character.value, partial(skill_move, way))

    def cards(now: Bound[InfinitasSheet]) -> QWidget:
        return column(
            *(_skill(now, way, rules, partial(roll, way)) for way in ways_of(now.value, rules))
        )

    skills = section(
        "Ways of contending",
        Rebuilt(sheet, cards, partial(ways_of, rules=rules), reusable=True),
        EntryLine("Add another, such as “Tracking”…", add, eager=True),
    )
    points = section(
        "Points",
        stepper(sheet.part(lambda v: v.points), "Points", 1, MOST_POINTS),
        hint(
            "A reserve of luck, grit and know-how. An average person has 2 or 3. Points are not "
            "health: losing one leaves no wound, and the reserve is full for each contest."
        ),
    )
    house = row(
        badge("house"),
        (hint("These figures began as ours. The author leaves them to the table."), 1),
    )
    columns = ColumnLayout([skills], [points, carried(context, character)])
    return column(
        room_kept(sheet, shown_when(sheet.part(lambda v: v.house), bool, house)), columns, gap=16
    )


def carried(context: Context, character: Bound[Character]) -> QWidget:
    return InventoryEditor(context, character, _gear_line, lambda copy: None).widget()


def _gear_line(copy: Carried) -> str:
    return f"Uses the {weapons.way_of(copy.item)} skill" if copy.item.kind == "weapon" else ""


def item_panel(context: Context, item: Bound[Item]) -> QWidget | None:
    if item.value.kind != "weapon":
        return None

    def choose(weapon: Item, way: str) -> Item:
        if way == weapons.way_of(weapon):
            return weapon
        own = "" if way == weapons.usual_way(weapon) else way
        return weapons.WIELDED.put(weapon, weapons.Wielded(own))

    def ways() -> dict[str, str]:
        known = (*context.rules(INFINITAS).ways, weapons.way_of(item.value))
        return {way: way for way in known}

    way = Combo(item.via(weapons.way_of, choose), ways, "Skill when in hand")
    return section("Infinitas", labelled("Skill", (way, 1)))


def _skill(
    sheet: Bound[InfinitasSheet], way: str, rules: InfinitasRules, roll: Callback
) -> QWidget:
    skills = sheet.part(lambda v: v.skills)
    skill = skills.via(lambda now: now.get(way, 0), lambda now, level: now | {way: level})
    level = label(look="muted")
    skill.watch(lambda now: tipped(level, LIKE[max(-BEST, min(BEST, now)) + BEST]))
    skill.watch(lambda now: level.setText(rules.level(now).rpartition(" ")[0]))
    remove = remover(way, lambda: skills.set({k: v for k, v in skills.value.items() if k != way}))
    return card(
        skill_button(way, roll),
        STRETCH,
        level,
        stepper(skill, way, -BEST, BEST),
        None if way in rules.ways else remove,
    )


class InfinitasMove(MoveKind):
    ROUND = "move.round", "Round"


def solo(state: Contest) -> list[Move]:
    me = state.fighters[0]
    ways = {way: way for way in ways_of(me.sheet, state.rules)}

    def form(roll: Bound[RollAlone]) -> QWidget:
        return segments(roll.part(lambda v: v.way), ways)

    return [Move(InfinitasMove.ROUND, "Roll", RollAlone(0, state.way(me)), form)]


def status(fighter: Bound[Contender]) -> QWidget:
    points = fighter.via(lambda f: f.points, lambda f, left: replace(f, lost=f.sheet.points - left))
    states = flow(
        toggle(fighter.part(lambda v: v.withdrawn), "Withdrawn"),
        toggle(fighter.part(lambda v: v.dead), "Dead") if fighter.value.dead else None,
    )
    return row(
        section("Points left", stepper(points, "Points left", 0, MOST_POINTS)),
        (section("State", states, STRETCH), 1),
        gap=24,
    )


def _presets(rules: Bound[InfinitasRules]) -> QWidget:
    columns: editable_table.Columns[Preset] = (
        editable_table.text_column("Modifier", lambda v: v.name),
        editable_table.number_column("Value", lambda v: v.value, -20, 20),
        editable_table.choice_column("Lasts one round", lambda v: v.one_round, YES_OR_NO, 18),
        editable_table.choice_column("A light cancels it", lambda v: v.darkness, YES_OR_NO, 18),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.presets), "Presets", columns, Preset()
    )


def _cues(rules: Bound[InfinitasRules]) -> QWidget:
    columns: editable_table.Columns[Cue] = (
        editable_table.text_column("Way of contending", lambda v: v.way, 20),
        editable_table.list_column("Words starting", lambda v: v.words),
    )
    return editable_table.EditableTable(rules.part(lambda v: v.cues), "Cues", columns, Cue())


PAGES = (
    RulePage(
        "Ways of contending",
        "Those that every sheet lists.",
        ("ways",),
        lambda rules: column(Chips(rules.part(lambda v: v.ways), "a way of contending"), STRETCH),
        house=False,
    ),
    RulePage(
        "Presets",
        "The modifiers that are one click away in a contest.",
        ("presets",),
        _presets,
        house=False,
    ),
    RulePage(
        "Rolled skills",
        "A rolled agent gains a level for each of these words in their role, skills or gear.",
        ("cues",),
        _cues,
    ),
)
