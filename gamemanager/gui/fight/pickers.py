"""Choosing combatants in a move's form."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.choices import Combo, toggle
from gamemanager.gui.widgets.layout import flow, section


def target(command: Bound[Any], names: Mapping[int, str]) -> QWidget:
    aim = command.via(lambda now: now.target, lambda now, who: now.aimed_at(who))
    return section("Target", Combo(aim, names, "Target"))


def several(chosen: Bound[tuple[int, ...]], names: Mapping[int, str]) -> QWidget:
    return flow(*(toggle(chosen.has(who), name) for who, name in names.items()))
