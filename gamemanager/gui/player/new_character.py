"""Asks a player for the name and the rules of a new character."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, section


def ask(
    parent: QWidget, rulesets: Sequence[Ruleset[Any]], create: Callable[[Character, str], object]
) -> Panel:
    """Asks, and then calls `create` with the character and the key of their rule system."""

    def go_on() -> None:
        if not name.text().strip():
            raise Problem("Give them a name. You can change it later.")
        panel.accept()
        create(Character(name=name.text().strip(), kind="agent"), rules.value)

    name, rules = LineEdit("Name", placeholder=""), Bound.draft(rulesets[0].key)
    content = column(
        section("Name", name),
        section("Rules", segments(rules, {each.key: each.name for each in rulesets})),
        hint("Your GM can tell you which rules your game uses."),
        gap=12,
    )
    panel = Panel(parent, "A new character", content, {"Create": go_on}, modal=True)
    name.setFocus()
    return panel
