"""Builds the few steps of making a character under Infinitas."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.library import record_edits
from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted, dotted, fold
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.making.common_steps import (
    catalogue_button,
    character_of,
    gear_summary,
    identity_step,
    on_character,
)
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingPlan, MakingStep
from gamemanager.gui.systems.infinitas.sheet import LIKE, carried
from gamemanager.gui.widgets.basics import hint, paragraph, remover
from gamemanager.gui.widgets.inputs.fields import EntryLine, stepper
from gamemanager.gui.widgets.layout import Rebuilt, card, column, section
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.infinitas.sheet import (
    BEST,
    MOST_POINTS,
    SHEET,
    InfinitasRules,
    InfinitasSheet,
    ways_of,
)


def _way(sheet: Bound[InfinitasSheet], way: str, rules: InfinitasRules) -> QWidget:
    skills, like = sheet.part(lambda v: v.skills), hint()
    skill = skills.via(lambda now: now.get(way, 0), lambda now, level: now | {way: level})
    skill.watch(lambda n: like.setText(f"{rules.levels[n + BEST]}. {LIKE[n + BEST]}."))
    remove = remover(way, lambda: skills.set({k: v for k, v in skills.value.items() if k != way}))
    return card(
        (column(paragraph(way, "strong"), like, gap=0), 1),
        None if way in rules.ways else remove,
        stepper(skill, way, -BEST, BEST),
        pad=(12, 8, 12, 8),
    )


def _figures_page(rules: InfinitasRules, draft: Bound[CharacterDraft]) -> QWidget:
    sheet = character_of(draft).profile(SHEET)

    def add(way: str) -> None:
        if fold(way) not in map(fold, ways_of(sheet.value, rules)):
            sheet.part(lambda v: v.skills).set(sheet.value.skills | {way: 0})

    def cards(now: Bound[InfinitasSheet]) -> QWidget:
        return column(*(_way(now, way, rules) for way in ways_of(now.value, rules)))

    about = hint(
        "Luck, grit and know-how. You lose one for each round that you lose, and are out at none. "
        "An average person has 2 or 3."
    )
    points = card(
        (about, 1),
        stepper(sheet.part(lambda v: v.points), "Points", 1, MOST_POINTS),
        pad=(12, 8, 12, 8),
    )
    return column(
        section(
            "Skills",
            Rebuilt(sheet, cards, partial(ways_of, rules=rules)),
            EntryLine("Add another, such as “Tracking”…", add, eager=True),
        ),
        section("Points", points),
        gap=16,
    )


def plan(context: Context) -> MakingPlan:
    campaign, rules = context.campaign, context.rules(INFINITAS)

    def gear_page(draft: Bound[CharacterDraft]) -> QWidget:
        who = character_of(draft)
        return column(catalogue_button(context, INFINITAS, who), carried(context, who), gap=16)

    def roll_gear(who: Character) -> Character:
        (other,) = record_edits.rolled_agents(campaign, 1, context.chance)
        return replace(who, inventory=other.inventory)

    def figures(who: Character) -> str:
        sheet = SHEET.of(who)
        levels = (
            f"{way}: {rules.level(sheet.skills.get(way, 0))}" for way in ways_of(sheet, rules)
        )
        return dotted(*levels, counted(sheet.points, "point")) if SHEET.filled(who) else ""

    steps = (
        identity_step(context, "boxer, hunter or clerk", "Rolled skills lean towards it."),
        MakingStep(
            "Gear",
            "The weapon in your hand decides which skill you roll. Gear that gives you the edge "
            "in a contest is worth up to +2, as the table agrees at the time.",
            gear_page,
            on_character(roll_gear),
            gear_summary,
        ),
        MakingStep(
            "Skills and points",
            "Each round you roll a d6 and add the skill that you are using. There is no budget, "
            "so agree the figures with the others. Most people are near 0, and 4 either way is "
            "very rare.",
            partial(_figures_page, rules),
            on_character(lambda who: record_edits.fitted(campaign, INFINITAS, who, context.chance)),
            figures,
        ),
    )
    return MakingPlan(steps)
