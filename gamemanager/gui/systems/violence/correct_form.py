"""Builds the form that corrects the state that only a Violence fight keeps."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.time import game_time
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.inputs.fields import ParsedField, stepper
from gamemanager.gui.widgets.layout import STRETCH, column, flow, row, section
from gamemanager.rulesets.violence.model.state import ViolenceFighter


def panel(fighter: Bound[ViolenceFighter]) -> QWidget:
    fire, monster = fighter.value.fire, fighter.value.block is not None
    firing = fighter.part(lambda v: v.fire).via(bool, lambda _, on: fire if on else None)
    states = flow(
        toggle(fighter.part(lambda v: v.down), "Down"),
        toggle(fighter.part(lambda v: v.sprawled), "Sprawled"),
        toggle(fighter.part(lambda v: v.aided), "Aided") if fighter.value.down else None,
        toggle(fighter.part(lambda v: v.in_the_open), "In the open"),
        toggle(fighter.part(lambda v: v.obscured), "Obscured"),
        toggle(fighter.part(lambda v: v.dead), "Destroyed" if monster else "Dead"),
        toggle(firing, "Suppressing") if fire else None,
    )
    away = ParsedField(
        fighter.part(lambda v: v.driven_off),
        "Driven off for",
        lambda text: game_time.parse_span(text) if text.strip() else 0,
        lambda minutes: game_time.span(minutes) if minutes else "",
        placeholder="such as 3 hours",
    )
    numbers = row(
        section("Initiative", stepper(fighter.part(lambda v: v.initiative), "Initiative")),
        section(
            "Earlier harm rolls",
            stepper(fighter.part(lambda v: v.harm_rolls), "Earlier harm rolls"),
        )
        if monster
        else None,
        section("Driven off for", away.snug()) if monster else None,
        gap=24,
    )
    return row(column(numbers, STRETCH), (column(section("State", states), STRETCH), 1), gap=24)
