"""Asks what cover some combatants have, and how far they are from their foes."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.positions import SetPosition, range_between
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import FLUSH, column, row, scrolled, section

MOST_UNSCROLLED = 6


def _shared(values: set[str]) -> str:
    return values.pop() if len(values) == 1 else ""


def ask(parent: QWidget, fight: LiveFight, do: RunCommand, who: list[int]) -> Panel:
    state, rules = fight.state, fight.combat.positions
    if not rules:
        raise Problem("These rules have no cover or range.")
    chosen = [state.fighters[each] for each in who]
    others = [f for f in state.fighters if not f.gone and f.id not in who]
    foes = [f for f in others if any(f.side != each.side for each in chosen)] or others
    had_cover = _shared({*map(rules.cover_of, chosen)})
    were = {
        foe.id: _shared({range_between(state, each, foe.id) or rules.usual_range for each in who})
        for foe in foes
    }
    cover, ranges = Bound.draft(had_cover), Bound.draft(were)

    def line(name: str, ids: list[int], look: str = "") -> QWidget:
        distance = ranges.via(
            lambda now: _shared({now[each] for each in ids}),
            lambda now, new: now | dict.fromkeys(ids, new),
        )
        choices = segments(distance, {each: each.capitalize() for each in rules.ranges}, "chip")
        choices.setAccessibleName(f"Range to {name}")
        return row((paragraph(name, look), 2), (choices, 3))

    def set_them() -> None:
        moved = tuple((foe, now) for foe, now in ranges.value.items() if now != were[foe])
        if moved or cover.value != had_cover:
            do(SetPosition(tuple(who), cover.value if cover.value != had_cover else None, moved))

    covers = segments(cover, {each: each for each in rules.covers(state)}, "chip")
    covers.setAccessibleName("Cover")
    lines = [line("All of them", [*were], "strong")] if len(foes) > 1 else []
    lines += [line(foe.name, [foe.id]) for foe in foes]
    is_long = len(lines) > MOST_UNSCROLLED
    listing = scrolled(*lines, gap=4, pad=FLUSH) if is_long else column(*lines, gap=4)
    content = column(
        section("Cover", covers),
        (section("Range to", (listing, 1)), 1) if lines else None,
        hint("These last until they are changed. Setting them here costs no action."),
        gap=12,
    )
    title = f"Where {'is' if len(who) == 1 else 'are'} {listed(each.name for each in chosen)}?"
    return Panel(parent, title, content, {"Set": set_them}, (560, 560 if is_long else 0))
