"""Builds the editors for an item's class and ammunition under Violence."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.wound_causes import CAUSE_NAMES
from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.inventory import InventoryEditor
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick
from gamemanager.gui.widgets.inputs.fields import ParsedField, number_parser, stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    labelled,
    section,
    shown_when,
)
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.combat import wound_names
from gamemanager.rulesets.violence.display import describe
from gamemanager.rulesets.violence.model import unusable_gear
from gamemanager.rulesets.violence.model.profiles import (
    AMMUNITION,
    GEAR,
    MOST_ROUNDS,
    USES,
    ViolenceGear,
    loaded,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import ViolenceRules


def panel(context: Context, item: Bound[Item]) -> QWidget:
    rules, gear = context.rules(VIOLENCE), item.profile(GEAR)
    classes = {
        k: c.name for k, c in rules.figures.classes.items() if c.use in USES[item.value.kind]
    }
    feed = column(
        labelled(
            "Magazine",
            stepper(gear.part(lambda v: v.magazine), "Magazine", 0, MOST_ROUNDS),
            (hint("0 is single shot"), 1),
        ),
        tick(gear.part(lambda v: v.machine_gun), "Machine gun: suppresses for a tenth"),
    )

    def family(now: Bound[ViolenceGear]) -> QWidget | None:
        kind = rules.gear_class(now.value.kind)
        names = rules.figures.families.get(kind.use, ())
        chosen = now.part(lambda v: v.family).via(
            lambda name: name or kind.family, lambda _, name: name
        )
        options = Combo(chosen, {name: name for name in names}, "Pseudohistorical family")
        return labelled("Pseudohistorical", (options, 1)) if names else None

    kinds = gear.via(
        lambda now: now.kind,
        lambda now, k: now if k == now.kind else replace(now, kind=k, family=""),
    )

    def wounds(now: Bound[Item]) -> QWidget | None:
        profile = now.profile(GEAR)
        if rules.gear_class(profile.value.kind).use not in ("melee", "gun"):
            return None
        usual = partial(wound_names.usual_cause, rules=rules)
        chosen = profile.via(
            lambda own: own.wounds or usual(now.value.name, own),
            lambda own, cause: replace(own, wounds=cause),
        )
        return labelled("Wounds", (Combo(chosen, CAUSE_NAMES, "Kind of wound"), 1))

    result = paragraph(look="strong")
    gear.watch(
        lambda now: result.setText(describe.gear_line(now, rules) or "No effect on any roll")
    )
    return section(
        "Violence (house)",
        segments(kinds, classes),
        Rebuilt(gear, family, lambda now: now.kind),
        Rebuilt(item, wounds, lambda now: GEAR.of(now).kind),
        shown_when(gear, lambda now: rules.gear_class(now.kind).use == "gun", feed),
        labelled("In play", (result, 1)),
    )


def carried(context: Context, character: Bound[Character]) -> QWidget:
    rules = context.rules(VIOLENCE)
    line = partial(_line, rules, character)
    return InventoryEditor(context, character, line, partial(_ammunition, rules)).widget()


def _line(rules: ViolenceRules, bearer: Bound[Character], copy: Carried) -> str:
    if reason := unusable_gear.why(copy, sheet_of(bearer.value).block, rules):
        return f"{reason[0].upper()}{reason[1:]}"
    gear, ammunition = GEAR.of(copy.item), AMMUNITION.of(copy)
    left = f"{loaded(gear, ammunition)} loaded" if ammunition.fired else ""
    spare = "" if ammunition.spare is None else f"{ammunition.spare} spare"
    return dotted(describe.gear_line(gear, rules), left, spare)


def _ammunition(rules: ViolenceRules, copy: Bound[Carried]) -> QWidget:
    def build(now: Bound[Carried]) -> QWidget | None:
        gear, ammunition = GEAR.of(now.value.item), now.profile(AMMUNITION)
        if rules.gear_class(gear.kind).use != "gun":
            return None
        rounds = ammunition.via(
            partial(loaded, gear), lambda a, n: replace(a, fired=gear.capacity - n)
        )
        spare = ParsedField(
            ammunition.part(lambda v: v.spare),
            "Spare rounds",
            lambda text: number_parser(0, MOST_ROUNDS)(text) if text.strip() else None,
            lambda number: "" if number is None else str(number),
            placeholder="not counted",
        )
        return column(
            labelled("Loaded", stepper(rounds, "Loaded", 0, gear.capacity), STRETCH),
            labelled("Spare", spare.snug(), STRETCH),
        )

    return Rebuilt(copy, build, lambda now: GEAR.of(now.item))
