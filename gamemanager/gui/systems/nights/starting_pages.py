"""Builds the rule pages for what a new character starts with."""

from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import RulePage
from gamemanager.gui.widgets.inputs import editable_table
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import FLUSH, STRETCH, labelled, scrolled, section
from gamemanager.rulesets.nights.model.rules import (
    BEST_RATING,
    MOST_STARTING_POINTS,
    NightsRules,
    StartingKit,
)


def _budget(rules: Bound[NightsRules]) -> QWidget:
    budget = rules.part(lambda v: v.budget).via(lambda now: now, lambda _, new: new.checked())

    def number(text: str, name: str, value: Bound[int], low: int, high: int) -> QWidget:
        return labelled(text, stepper(value, name, low, high), STRETCH, width=18)

    def points(name: str, value: Bound[int]) -> QWidget:
        return number("To share out", name, value, 0, MOST_STARTING_POINTS)

    def limit(text: str, name: str, value: Bound[int]) -> QWidget:
        return number(text, name, value, 1, BEST_RATING)

    return scrolled(
        section(
            "Attributes",
            points("Attribute points", budget.part(lambda v: v.attributes)),
            limit("Least in one", "Least attribute", budget.part(lambda v: v.least_attribute)),
            limit("Most in one", "Best attribute", budget.part(lambda v: v.best_attribute)),
        ),
        section(
            "Skills",
            points("Skill points", budget.part(lambda v: v.skills)),
            limit("Most in one", "Best skill", budget.part(lambda v: v.best_skill)),
        ),
        section(
            "Talents",
            number(
                "To choose", "Talents", budget.part(lambda v: v.talents), 0, MOST_STARTING_POINTS
            ),
        ),
        pad=FLUSH,
    )


def _kits(rules: Bound[NightsRules]) -> QWidget:
    columns: editable_table.Columns[StartingKit] = (
        editable_table.text_column("Kit", lambda v: v.name, 12),
        editable_table.text_column("Suits the skill", lambda v: v.skill, 14),
        editable_table.list_column("Gear", lambda v: v.gear),
        editable_table.text_column("About", lambda v: v.about),
    )
    return editable_table.EditableTable(
        rules.part(lambda v: v.kits), "Starting kits", columns, StartingKit()
    )


STARTING_PAGES = (
    RulePage(
        "Starting budget",
        "The points of a new character, whether they are made step by step or rolled.",
        ("budget",),
        _budget,
    ),
    RulePage(
        "Starting kits",
        "What is offered when a character is made. Gear that the catalogue lacks is left out.",
        ("kits",),
        _kits,
    ),
)
