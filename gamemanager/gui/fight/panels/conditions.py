"""Shows the panel that gives combatants a condition or takes one away."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.state import Condition
from gamemanager.core.value import replace
from gamemanager.gui.actions.combatant_pickers import several
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.panels.still_present import check_still_present
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import SystemScreens
from gamemanager.gui.widgets.basics import Button
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    column,
    flow,
    labelled,
    row,
    scrolled,
    section,
    shown_when,
)

TIMERS: dict[Literal["rounds", "start", "end", "removed"], str] = {
    "rounds": "Some rounds",
    "start": "To the start of a turn",
    "end": "To the end of a turn",
    "removed": "Until removed",
}


def ask(
    parent: QWidget,
    system: SystemScreens,
    fight: LiveFight,
    do: RunCommand,
    who: list[int],
    acting: int | None,
) -> None:
    fighters = fight.state.fighters
    names = {f.id: f.name for f in fight.state.present}
    command = Bound.draft(
        Impose(tuple(who), Condition("", until="rounds", of=who[0] if acting is None else acting))
    )
    condition: Bound[Condition] = command.part(lambda v: v.condition)
    name = TextField(condition.part(lambda v: v.name), "Condition, such as “Deafened”")
    timers = {
        key: text
        for key, text in TIMERS.items()
        if not system.round_page or key in ("rounds", "removed")
    }
    unit = condition.via(lambda now: now.unit, lambda now, new: replace(now, unit=new, value=0))
    against_unit = condition.via(
        lambda now: now.against_unit, lambda now, new: replace(now, against_unit=new, against=0)
    )

    def change(title: str, unit: Bound[str], value: Bound[int], name: str) -> QWidget:
        options = {"": "A number"} | {each: each for each in system.units}
        number = shown_when(unit, "".__eq__, row(stepper(value, name, -20, 20), STRETCH))
        return section(title, segments(unit, options, "chip") if system.units else None, number)

    def impose() -> None:
        timed = [condition.value.of] if condition.value.until in ("start", "end") else []
        check_still_present(fight.state, *(fighters[n] for n in (*command.value.who, *timed)))
        do(command.value)

    def lift(called: str) -> None:
        check_still_present(fight.state, *(fighters[n] for n in command.value.who))
        do(Lift(command.value.who, called))
        panel.accept()

    had = dict.fromkeys(each.name for one in who for each in fighters[one].conditions)
    content = scrolled(
        name,
        section(
            "Lasts",
            segments(condition.part(lambda v: v.until), timers, "chip"),
            shown_when(
                condition.part(lambda v: v.until),
                "rounds".__eq__,
                labelled(
                    "Rounds", stepper(condition.part(lambda v: v.rounds), "Rounds", 1, 99), STRETCH
                ),
            ),
            shown_when(
                condition.part(lambda v: v.until),
                ("start", "end").__contains__,
                labelled("Whose", (Combo(condition.part(lambda v: v.of), names, "Whose turn"), 1)),
            ),
        ),
        row(
            (
                column(
                    change(
                        "On the rolls that they make",
                        unit,
                        condition.part(lambda v: v.value),
                        "Modifier",
                    ),
                    STRETCH,
                ),
                1,
            ),
            (
                column(
                    change(
                        "On rolls against them (house)",
                        against_unit,
                        condition.part(lambda v: v.against),
                        "Modifier against them",
                    ),
                    STRETCH,
                ),
                1,
            ),
            gap=16,
        ),
        section("Who has it", several(command.part(lambda v: v.who), names)),
        section("Or remove", flow(*(Button(f"Remove {each}", partial(lift, each)) for each in had)))
        if had
        else None,
        gap=12,
        pad=(0, 0, 4, 0),
    )
    panel = Panel(parent, "A condition", column(content), {"Apply": impose}, (700, 520))
    name.setFocus()
