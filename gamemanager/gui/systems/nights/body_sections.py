"""Builds the sections of the 1001 Nights tab for reserves, wounds, natural weapons and load."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.rolls.prompts import GM, Faces, Unanswered
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import dotted, fold
from gamemanager.core.time import game_time
from gamemanager.core.value import drop_at, new_id, put_at, replace
from gamemanager.gui.actions import dice_preference
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.inventory import InventoryEditor
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    MenuChoice,
    badge,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    restyle,
    tipped,
)
from gamemanager.gui.widgets.dialogs import ask_text
from gamemanager.gui.widgets.inputs.choices import Chips, Combo, segments
from gamemanager.gui.widgets.inputs.fields import ParsedField, stepper
from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit, TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    card,
    column,
    finish_layout,
    flow,
    labelled,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.nights import NIGHTS, healing
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.display import describe
from gamemanager.rulesets.nights.model import unusable_gear
from gamemanager.rulesets.nights.model.gear import FITTING, GEAR, effects, split, with_ammunition
from gamemanager.rulesets.nights.model.rules import NightsRules, WeaponForm, WoundDefinition
from gamemanager.rulesets.nights.model.sheet import (
    SHEET,
    NaturalWeapon,
    NightsSheet,
    SufferedWound,
    load,
)

MOST_PIPS = 12
NATURAL_FORMS: dict[WeaponForm, str] = {"melee": "Melee", "ranged": "Ranged"}


def reserves(sheet: Bound[NightsSheet]) -> QWidget:
    def line(name: str, current: Bound[int], total: Bound[int]) -> QWidget:
        count = label(look="strong")
        broken = shown_when(current, lambda n: not n, badge("Broken", "bad"))
        current.derived(lambda points: f"{points} of {total.value}").watch(count.setText)
        if total.value > MOST_PIPS:
            dots = stepper(current, name, 0, total.value)
        else:
            dots = pips = Pips(current, name, total.value)
            total.watch(pips.set_most)
        return labelled(name, dots, STRETCH, broken, count, width=10)

    def build(now: Bound[NightsSheet]) -> QWidget:
        resilience = now.via(lambda s: s.current_resilience, NightsSheet.with_resilience)
        fortitude = now.via(lambda s: s.current_fortitude, NightsSheet.with_fortitude)
        return column(
            line("Resilience", resilience, now.derived(lambda s: s.total_resilience)),
            line("Fortitude", fortitude, now.derived(lambda s: s.total_fortitude)),
        )

    def too_many_for_dots(now: NightsSheet) -> list[int]:
        return [max(total, MOST_PIPS) for total in (now.total_resilience, now.total_fortitude)]

    def ask_deed() -> None:
        ask_text(
            deed,
            "What good deed, or what therapy?",
            "Regain 1 Fortitude",
            lambda text: sheet.set(healing.with_deed(sheet.value, text)),
        )

    pray = tipped(
        Button("Pray", lambda: sheet.edit(healing.solaced)),
        "Prayer or rest gives back one point, once",
    )
    deed = Button("A deed, or therapy…", ask_deed)
    sheet.watch(lambda now: pray.setEnabled(not healing.why_no_solace(now)))
    spent = hint()
    shown_when(sheet, healing.why_no_solace, spent)
    sheet.watch(lambda now: spent.setText(healing.why_no_solace(now)))
    mending = shown_when(
        sheet,
        lambda now: now.current_fortitude < now.total_fortitude,
        column(row(pray, deed, STRETCH), spent, gap=4),
    )
    totals = Rebuilt(sheet, build, too_many_for_dots, reusable=True)
    return card(column(totals, mending), pad=(12, 8, 12, 8))


def wound_choices(rules: NightsRules) -> dict[str, str]:
    """Returns each wound that can be dealt directly, by the name that a command knows it by."""
    choices = {"": "None"}
    for kind in ("Injury", "Critical"):
        names = (f"{kind}: {row.name}" for row in harm.table_of(rules, kind == "Critical"))
        choices |= {kind: f"{kind}: roll for it"} | {name: name for name in names}
    return choices


def wounds(context: Context, character: Bound[Character], sheet: Bound[NightsSheet]) -> QWidget:
    def add(wound: WoundDefinition, critical: bool, *typed: Faces) -> None:
        table = GameTable(typed, rolling(context.chance))
        hurt = harm.new_wound(table, GM, wound, critical, "right")
        sheet.part(lambda v: v.hurts).set((*sheet.value.hurts, replace(hurt, id=new_id())))

    def asking(
        wound: WoundDefinition, critical: bool, *typed: Faces
    ) -> Callback | list[MenuChoice]:
        """Returns a submenu with the faces of the wound's next die, or else what adds the wound."""
        try:
            harm.new_wound(GameTable(typed), GM, wound, critical)
        except Unanswered as die:
            faces = ((str(n), asking(wound, critical, *typed, Faces((n,)))) for n in range(1, 7))
            rest = ("Roll for me", partial(add, wound, critical, *typed))
            return [(f"{die.prompt.label}, on a d6", None), *faces, rest]
        return partial(add, wound, critical, *typed)

    def choices(critical: bool) -> list[MenuChoice]:
        rows = harm.table_of(context.rules(NIGHTS), critical)
        rolled = [row for row in rows if row.roll]
        is_typed = dice_preference.load(context.preferences).types_on_sheet(character.value)
        roll = ("Roll for it", lambda: add(context.chance.choice(rolled), critical))
        return [
            *([roll] if rolled else []),
            *(
                (row.name, asking(row, critical) if is_typed else partial(add, row, critical))
                for row in rows
            ),
        ]

    def cards(now: Bound[NightsSheet]) -> QWidget | None:
        found = [_wound_card(now, index) for index in range(len(now.value.hurts))]
        return column(*found) if found else None

    def shape(now: NightsSheet) -> object:
        return [(hurt.id, hurt.dies_in is None) for hurt in now.hurts]

    adders = flow(
        menu_button("+ Injury", partial(choices, False), "add"),
        menu_button("+ Critical", partial(choices, True), "add"),
    )
    return section("Injuries and criticals", Rebuilt(sheet, cards, shape), adders)


def _wound_card(sheet: Bound[NightsSheet], index: int) -> QWidget:
    hurt: Bound[SufferedWound] = sheet.part(lambda v: v.hurts).at(index)
    now, wound = hurt.value, hurt.value.wound

    def clock(span: Bound[int | None], name: str) -> LineEdit:
        return ParsedField(
            span.required(), name, game_time.parse_span, game_time.span, "hint"
        ).snug()

    state = "In recovery" if now.recovering else "Critical" if now.critical else ""
    top = row(
        (paragraph(wound.name, "strong"), 1),
        badge(state, "warning" if now.recovering else "bad") if state else None,
        remover(
            wound.name, partial(sheet.part(lambda v: v.hurts).edit, partial(drop_at, index=index))
        ),
        gap=4,
    )
    sides = {f"{side} {wound.limb}": side.title() for side in ("left", "right")}
    time_to_heal = (
        [label("Never heals", "hint")]
        if now.heals_in is None
        else [label("Heals in", "hint"), clock(hurt.part(lambda v: v.heals_in), "Time to heal")]
    )
    under = row(
        *time_to_heal,
        STRETCH,
        segments(hurt.part(lambda v: v.limb), sides, "state") if wound.limb else None,
        gap=2,
    )
    dying = None
    if now.dies_in is not None:
        treated = Button("Treated", lambda: sheet.set(sheet.value.treated(now.id)))
        difficulty = f" at {wound.treatment}" if wound.treatment else ""
        tipped(treated, f"A Medicurgy roll{difficulty} stops the clock")
        dying = row(
            label("Fatal in", "hint", "bad"),
            clock(hurt.part(lambda v: v.dies_in), "Time to live"),
            STRETCH,
            treated,
            gap=2,
        )
    content = column(top, hint(dotted(wound.text, now.note)), under, dying, gap=2)
    return card(content, tone="bad" if dying else "", pad=(12, 4, 4, 6))


def natural(sheet: Bound[NightsSheet], rules: NightsRules) -> QWidget:
    weapons = sheet.part(lambda v: v.natural)

    def cards(now: Bound[tuple[NaturalWeapon, ...]]) -> QWidget | None:
        found = [
            card(
                column(
                    row(
                        (
                            TextField(
                                now.at(index).part(lambda v: v.name), "Natural weapon", "strong"
                            ),
                            1,
                        ),
                        segments(now.at(index).part(lambda v: v.form), NATURAL_FORMS, "state"),
                        remover("this weapon", partial(now.edit, partial(drop_at, index=index))),
                    ),
                    Chips(
                        now.at(index).part(lambda v: v.features),
                        "a feature",
                        lambda: [f.name for f in rules.features],
                        known,
                    ),
                ),
                pad=(9, 4, 4, 8),
            )
            for index in range(len(now.value))
        ]
        return column(*found) if found else None

    known = partial(_feature_named, rules)
    return section(
        "Its own body",
        labelled(
            "Stress Reduction",
            stepper(sheet.part(lambda v: v.stress_reduction), "Stress Reduction", 0, 20),
            STRETCH,
            width=16,
        ),
        labelled(
            "Injury Reduction",
            stepper(sheet.part(lambda v: v.injury_reduction), "Injury Reduction", 0, 20),
            STRETCH,
            width=16,
        ),
        Rebuilt(weapons, cards, len),
        row(
            Button(
                "+ Natural weapon", lambda: weapons.set((*weapons.value, NaturalWeapon())), "add"
            ),
            STRETCH,
        ),
    )


def _feature_named(rules: NightsRules, typed: str) -> str:
    name, rating = split(typed)
    for feature in rules.features:
        if fold(feature.name) == fold(name):
            return f"{feature.name} {rating}" if rating else feature.name
    raise Problem(f"There is no feature called “{name}”. Add it under Rules and tables.")


def carried(context: Context, character: Bound[Character]) -> QWidget:
    rules = context.rules(NIGHTS)

    def line(copy: Carried) -> str:
        return describe.copy_line(copy, SHEET.of(character.value), rules)

    def show_load(now: Character) -> None:
        filled, slots = load(now, rules)
        burden.setText(
            f"Load: {filled:g} of {slots} slots" + (", which is too much" if filled > slots else "")
        )
        restyle(burden, tone="bad" if filled > slots else "")

    burden = hint()
    character.watch(show_load)
    copies = InventoryEditor(context, character, line, partial(_slots, rules)).widget()
    questions = ammunition_questions(rules, character)

    def reveal_questions() -> None:
        """Scrolls to the question about a gun that has just been given, if it is out of view."""
        focused = copies.window().focusWidget()
        if questions.isVisible() and focused and copies.isAncestorOf(focused):
            finish_layout()
            for area in copies.window().findChildren(QScrollArea):
                if area.isAncestorOf(questions):
                    area.ensureWidgetVisible(questions, 0, 8)

    unanswered = character.derived(lambda now: len(unusable_gear.lacking_ammunition(now)))
    unanswered.watch(lambda count: count and QTimer.singleShot(0, questions, reveal_questions))
    return column(copies, questions, burden)


def ammunition_questions(rules: NightsRules, character: Bound[Character]) -> QWidget:
    return Rebuilt(character, partial(_ammunition, rules), unusable_gear.lacking_ammunition)


def _ammunition(rules: NightsRules, character: Bound[Character]) -> QWidget | None:
    """Asks for the ammunition type of each gun that lacks one, as soon as the gun is given."""

    def choice(copy: Carried, name: str) -> QWidget:
        technology = rules.technology(name)
        button = Button(
            name, lambda: character.set(with_ammunition(character.value, copy.id, name))
        )
        return tipped(button, technology.text) if technology else button

    def question(copy: Carried) -> QWidget:
        choices = [choice(copy, name) for name in GEAR.of(copy.item).base.permits]
        content = column(
            paragraph(f"Which ammunition does the {copy.item.title} take?", "strong"),
            hint("Until then, it cannot be fired under 1001 Nights."),
            flow(*choices, gap=4) if choices else hint("Permit one under “Change this copy…”."),
            gap=4,
        )
        return card(content, tone="warning", pad=(12, 8, 12, 8))

    lacking = unusable_gear.lacking_ammunition(character.value)
    return column(*map(question, lacking)) if lacking else None


def _slots(rules: NightsRules, copy: Bound[Carried]) -> QWidget:
    def count(now: Carried) -> int:
        return effects(GEAR.of(now.item), rules).total("sockets")

    def fit(index: int, fitted: tuple[str, ...], name: str) -> tuple[str, ...]:
        padded = (*fitted, *[""] * (index + 1 - len(fitted)))
        return put_at(padded, index, name)

    def build(now: Bound[Carried]) -> QWidget | None:
        fitted = now.profile(FITTING).part(lambda v: v.features)
        own = [
            f
            for f in rules.features
            if "armour" in f.fits and not any(e.does == "sockets" for e in f.effects)
        ]
        options = {"": "Empty"} | {
            name: name for name in (*(f.name for f in own), *fitted.value) if name
        }
        slots = [
            labelled(
                f"Slot {index + 1}",
                (
                    Combo(
                        fitted.via(partial(_at, index), partial(fit, index)),
                        options,
                        f"Slot {index + 1}",
                    ),
                    1,
                ),
            )
            for index in range(count(now.value))
        ]
        more = hint("Add features of your own under Rules and tables.")
        return column(*slots, more) if slots else None

    return Rebuilt(copy, build, count)


def _at(index: int, names: tuple[str, ...]) -> str:
    return names[index] if index < len(names) else ""
