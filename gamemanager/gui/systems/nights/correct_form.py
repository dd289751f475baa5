"""Builds the form that corrects the state that only a 1001 Nights fight keeps."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.inputs.choices import Chips, segments, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import column, flow, section
from gamemanager.rulesets.nights.model.state import FULL, NightsFighter

T = TypeVar("T")


def panel(fighter: Bound[NightsFighter]) -> QWidget:
    was = fighter.value

    def while_it_lasts(field: Bound[T | None], text: str) -> QWidget | None:
        """Builds a switch for a state that can be removed here but only given by an action."""
        value = field.value
        kept = field.via(lambda now: now is not None, lambda _, on: value if on else None)
        return toggle(kept, text) if value is not None else None

    held = fighter.via(
        lambda now: now.held_by is not None,
        lambda now, on: replace(now, held_by=was.held_by if on else None, pinned=was.pinned and on),
    )
    states = flow(
        toggle(fighter.part(lambda v: v.prone), "Prone"),
        toggle(fighter.part(lambda v: v.aiming), "Aiming"),
        toggle(fighter.part(lambda v: v.passive_shield), "Behind a shield")
        if was.using("shield")
        else None,
        toggle(held, "Grappled") if was.held_by is not None else None,
        toggle(fighter.part(lambda v: v.pinned), "Pinned") if was.held_by is not None else None,
        while_it_lasts(fighter.part(lambda v: v.cover), "In cover"),
        while_it_lasts(fighter.part(lambda v: v.barrage), "Suppressing"),
        *(toggle(fighter.part(lambda v: v.marks).has(mark), mark.name) for mark in was.marks),
        toggle(fighter.part(lambda v: v.dead), "Dead"),
    )
    numbers = {
        "Initiative": (fighter.part(lambda v: v.rank[0]), 40),
        "Actions left": (fighter.part(lambda v: v.actions), FULL),
        "Held Defends": (fighter.part(lambda v: v.defends), FULL),
        "Held for overwatch": (fighter.part(lambda v: v.overwatch), FULL),
        "Fire": (fighter.part(lambda v: v.burning), 20),
    }
    any_weapon = {"dropped": fighter.part(lambda v: v.dropped)}
    guns = any_weapon | {
        "empty": fighter.part(lambda v: v.empty),
        "jammed": fighter.part(lambda v: v.jammed),
    }
    troubles = [
        toggle(ids.has(item.id), f"{item.name} {state}")
        for item in was.kit
        if item.kind != "armour" and not item.natural
        for state, ids in (guns if item.gear.base.form == "ranged" else any_weapon).items()
        if item.equipped or item.id in ids.value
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
                fighter.part(lambda v: v.smoke),
                {0: "Clear", 1: "Blocks sight", 2: "Blocks scanners too"},
                "chip",
            ),
        ),
        section("Situation", Chips(fighter.part(lambda v: v.situation), "a situation"))
        if was.situation
        else None,
        gap=16,
    )
