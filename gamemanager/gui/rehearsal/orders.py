"""Edits the orders that a side follows in a rehearsal, and puts them into words."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gamemanager.app.rehearsal.order_words import FLEEING
from gamemanager.core.combat.tactics import PLAY_LEVELS, Orders, PlayLevel
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import STRETCH, LayoutPart, card, column, labelled


def orders_card(side: str, orders: Bound[Orders], heeded: Sequence[str]) -> QWidget:
    """Builds the controls for those of a side's orders that the rule system heeds."""
    fields: dict[str, Callable[[], LayoutPart]] = {
        "level": lambda: segments(orders.part(lambda v: v.level), PLAY_LEVELS, "chip"),
        "focus": lambda: segments(
            orders.part(lambda v: v.focus), {True: "Focus fire", False: "Spread fire"}, "chip"
        ),
        "rounds_at_range": lambda: labelled(
            "Rounds at range",
            stepper(orders.part(lambda v: v.rounds_at_range), "Rounds at range", 0, 20),
            STRETCH,
            width=15,
        ),
        "burst": lambda: labelled(
            "Shots in a burst",
            stepper(orders.part(lambda v: v.burst), "Burst", 1, 30),
            STRETCH,
            width=15,
        ),
        "grenades": lambda: tick(orders.part(lambda v: v.grenades), "Use grenades"),
        "flee_at": lambda: labelled(
            "Flee",
            (Combo(orders.part(lambda v: v.flee_at), FLEEING, "Flee"), 1),
            width=6,
        ),
    }
    whole = card(
        column(paragraph(side, "strong"), *(fields[name]() for name in heeded), gap=4),
        pad=(12, 6, 8, 8),
    )
    whole.setAccessibleName(f"Orders for {side}")
    return whole


def levels_stated(levels: Mapping[PlayLevel, str]) -> QWidget:
    """Builds the few sentences that say how each level plays."""
    return column(*(hint(f"{PLAY_LEVELS[level]}: {how}") for level, how in levels.items()), gap=6)
