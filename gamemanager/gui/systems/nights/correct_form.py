"""Correcting what only a 1001 Nights fight keeps."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.choices import Chips, segments, toggle
from gamemanager.gui.widgets.fields import stepper
from gamemanager.gui.widgets.layout import column, flow, section
from gamemanager.rulesets.nights.model.state import FULL, NightsFighter


def panel(fighter: Bound[NightsFighter]) -> QWidget:
    was = fighter.value

    def while_it_lasts(field: str, text: str) -> QWidget | None:
        """Something that can be taken away here, but only given by an action."""
        value = getattr(was, field)
        kept = fighter[field].via(lambda now: now is not None, lambda _, on: value if on else None)
        return toggle(kept, text) if value is not None else None

    held = fighter.via(
        lambda now: now.held_by is not None,
        lambda now, on: replace(now, held_by=was.held_by if on else None, pinned=was.pinned and on),
    )
    states = flow(
        toggle(fighter["prone"], "Prone"),
        toggle(fighter["aiming"], "Aiming"),
        toggle(fighter["passive_shield"], "Behind a shield") if was.using("shield") else None,
        toggle(held, "Grappled") if was.held_by is not None else None,
        toggle(fighter["pinned"], "Pinned") if was.held_by is not None else None,
        while_it_lasts("cover", "In cover"),
        while_it_lasts("barrage", "Suppressing"),
        *(toggle(fighter["marks"].has(mark), mark.name) for mark in was.marks),
        toggle(fighter["dead"], "Dead"),
    )
    numbers = {
        "Initiative": (fighter["rank"][0], 40),
        "Actions left": (fighter["actions"], FULL),
        "Held Defends": (fighter["defends"], FULL),
        "Held for overwatch": (fighter["overwatch"], FULL),
        "Fire": (fighter["burning"], 20),
    }
    troubles = [
        toggle(fighter[state].has(kit.id), f"{kit.name} {state}")
        for kit in was.kit
        if kit.kind != "armour" and not kit.natural
        for state in ("dropped", *(("empty", "jammed") if kit.gear.base.form == "ranged" else ()))
        if kit.equipped or kit.id in getattr(was, state)
    ]
    return column(
        flow(
            *(
                section(name, stepper(bound, name, 0, most))
                for name, (bound, most) in numbers.items()
            ),
            gap=16,
        ),
        section("State", states, flow(*troubles) if troubles else None),
        section(
            "Smoke",
            segments(
                fighter["smoke"], {0: "Clear", 1: "Blocks sight", 2: "Blocks scanners too"}, "chip"
            ),
        ),
        section("Situation", Chips(fighter["situation"], "a situation")) if was.situation else None,
        gap=16,
    )
