"""Builds the widgets that choose combatants in a move's form."""

from collections.abc import Mapping
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.state import Command
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.inputs.choices import Combo, Options, segments, toggle
from gamemanager.gui.widgets.layout import column, flow, row, section

C = TypeVar("C", bound=Command)


def target(command: Bound[C], names: Options) -> QWidget:
    aim = command.via(lambda now: now.aims[0], lambda now, who: now.aimed_at(who))
    return section("Target", Combo(aim, names, "Target"))


def several(chosen: Bound[tuple[int, ...]], names: Mapping[int, str]) -> QWidget:
    return flow(*(toggle(chosen.has(who), name) for who, name in names.items()))


def zones(
    placed: Bound[tuple[tuple[int, Any], ...]], names: Mapping[int, str], options: Mapping[str, str]
) -> QWidget:
    """Builds a line for each combatant, to choose which zone of a blast they are in, if any."""

    def line(who: int) -> QWidget:
        zone = placed.via(
            lambda now: dict(now).get(who, ""),
            lambda now, new: tuple(sorted(p for p in (dict(now) | {who: new}).items() if p[1])),
        )
        choices = segments(zone, {"": "Clear", **options}, "chip")
        choices.setAccessibleName(f"Zone of {names[who].partition(' · ')[0]}")
        return row((paragraph(names[who]), 3), (choices, 4))

    return column(*map(line, names), gap=4)
