"""Builds the parts that every page of a half-answered action has."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.logs.log import plain
from gamemanager.gui.widgets.basics import Button
from gamemanager.gui.widgets.layout import LayoutPart, card, section
from gamemanager.gui.widgets.painting.log_lines import LogLinesView


def so_far(fight: CommandRunner, title: str = "") -> QWidget | None:
    """Shows what the action has logged, unless that says no more than the page's title."""
    assert fight.waiting
    lines = fight.waiting.table.lines
    if all(line.tone == "heading" or plain(line) == title for line in lines):
        return None
    return section("So far", card(LogLinesView(lines), pad=(12, 8, 12, 8)))


def ways_back(fight: CommandRunner) -> list[LayoutPart]:
    assert fight.action
    return [
        Button("Back", fight.back, key="Esc"),
        Button("Cancel", fight.cancel) if fight.action.given else None,
    ]
