"""Builds the forms of the Violence moves."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui.actions.combatant_pickers import several, target, zones
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.inputs.choices import Combo, segments, toggle
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    Rebuilt,
    as_heading,
    column,
    flow,
    heading,
    row,
    section,
    shown_when,
)
from gamemanager.rulesets.violence.combat import cover_and_range
from gamemanager.rulesets.violence.commands import aid
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee, best_weapon
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.commands.suppression import Suppress
from gamemanager.rulesets.violence.display import tracker
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

MOST_SHOTS = 100
DISTANCES: dict[ViolenceRange, str] = {"close": "Close", "medium": "Medium", "long": "Long"}
_WithGun = TypeVar("_WithGun", Shoot, Suppress, Reload)
_AtRange = TypeVar("_AtRange", Shoot, Suppress)


class FormFacts:
    """Holds what the forms need to know about whoever is acting."""

    def __init__(self, state: ViolenceFight, actor: ViolenceFighter) -> None:
        self.state, self.actor = state, actor
        self.guns = actor.arms_for(state.rules, "gun")
        self.has_its_own = bool(actor.block and actor.block.shoots == "own")
        self.grenades = actor.arms_for(state.rules, "explosive", "smoke")
        self.foes_first = sorted(
            (f for f in state.fighters if not f.gone), key=lambda f: f.side == actor.side
        )
        self.others = {f.id: f.name for f in self.foes_first if f.id != actor.id}

    def named(self, arms: list[CarriedGear]) -> dict[str, str]:
        return {arm.id: tracker.arm_line(arm, self.state.rules) for arm in arms}


CurrentFacts = Callable[[], FormFacts]


def weapon(command: Bound[_WithGun], facts: CurrentFacts) -> QWidget:
    def guns() -> dict[str, str]:
        own = facts().has_its_own and isinstance(command.value, Shoot)
        return ({"": "Its own weapon"} if own else {}) | facts().named(facts().guns)

    return section("Weapon", Combo(command.part(lambda v: v.weapon), guns, "Weapon"))


def _distance(
    command: Bound[_AtRange], facts: CurrentFacts, distance: Bound[ViolenceRange]
) -> QWidget:
    def matters(shot: Shoot | Suppress) -> bool:
        return cover_and_range.range_matters(facts().state, facts().actor.arm(shot.weapon))

    ranges = section("Range", segments(distance, DISTANCES, numbered=True))
    return shown_when(command.derived(matters), bool, ranges)


def shoot(command: Bound[Shoot], facts: CurrentFacts) -> QWidget:
    def suppressible(_: object) -> dict[int, str]:
        block = facts().actor.block
        return facts().others if block and block.suppresses_as else {}

    def area(shot: Bound[Shoot]) -> QWidget | None:
        names = suppressible(shot)
        return (
            section("Also suppressed", several(shot.part(lambda v: v.area), names))
            if names
            else None
        )

    shots = section("Shots", stepper(command.part(lambda v: v.shots), "Shots", 1, MOST_SHOTS))
    aim = target(command, lambda: facts().others)
    top = row((aim, 1), (weapon(command, facts), 1), shots, gap=12)
    distance = command.via(
        lambda shot: shot.range_in(facts().state),
        lambda shot, chosen: replace(shot, distance=chosen, as_before=False),
    )
    return column(
        top, _distance(command, facts, distance), Rebuilt(command, area, suppressible), gap=12
    )


def suppress(facts: FormFacts, command: Bound[Suppress]) -> QWidget:
    double = section(
        "Ammunition", flow(toggle(command.part(lambda v: v.double), "Double, to count as two", ""))
    )
    return column(
        row((weapon(command, lambda: facts), 1), (double, 1), gap=12),
        _distance(command, lambda: facts, command.part(lambda v: v.distance)),
        section("Under fire", several(command.part(lambda v: v.targets), facts.others)),
        gap=12,
    )


def melee(command: Bound[Melee], facts: CurrentFacts) -> QWidget:
    corners = ((part, 1) for side in (0, 1) for part in _corner(command, facts, side))
    return row((target(command, lambda: facts().others), 1), *corners, gap=12)


def _corner(command: Bound[Melee], facts: CurrentFacts, side: int) -> tuple[QWidget, QWidget]:
    """Builds one side of a melee: a person's choice of weapon, or a monster's assistants."""
    fighter = command.derived(lambda attack: attack.pair(facts().state)[side])

    def arms() -> dict[str, str]:
        return facts().named(fighter.value.arms_for(facts().state.rules, "melee")) | {"": "Unarmed"}

    def best() -> str:
        arm = best_weapon(fighter.value, facts().state.rules)
        return arm.id if arm else ""

    def show_name(who: ViolenceFighter) -> None:
        using.setText(as_heading(f"{who.name} uses"))
        choice.setAccessibleName(f"{who.name} uses")
        assisting.setText(as_heading(f"Assisting {who.name}"))

    chosen = (
        command.part(lambda v: v.weapons)
        .at(side)
        .via(lambda weapon: best() if weapon is None else weapon, lambda _, weapon: weapon)
    )
    using, assisting, choice = heading(""), heading(""), Combo(chosen, arms, "")
    fighter.watch(show_name)
    number = flow(stepper(command.part(lambda v: v.assistants).at(side), "Assisting", 0, 20))
    return (
        shown_when(fighter, lambda who: not who.block, column(using, choice)),
        shown_when(fighter, lambda w: w.block and w.block.per_assistant, column(assisting, number)),
    )


def throw(facts: FormFacts, command: Bound[Throw]) -> QWidget:
    state = facts.state
    bands = {key: z.name.removesuffix(" zone") for key, z in state.rules.figures.zones.items()}
    names = {f.id: dotted(f.name, f.side) for f in facts.foes_first}
    kinds = facts.named(facts.grenades) | {"": "Something else explodes"}
    return column(
        section("Explosive", Combo(command.part(lambda v: v.weapon), kinds, "Explosive"))
        if facts.grenades
        else hint("For a bomb, a trap or a fuel tank. No grenade is carried."),
        section("Zones", zones(command.part(lambda v: v.zones), names, bands)),
        gap=12,
    )


def give_aid(facts: FormFacts, command: Bound[aid.ViolenceAid]) -> QWidget:
    patients = {each.id: each.name for each in aid.patients(facts.state, facts.actor)}
    patient = section("Patient", Combo(command.part(lambda v: v.target), patients, "Patient"))
    difficulty = section(
        "Difficulty", stepper(command.part(lambda v: v.difficulty), "Difficulty", 0, 40)
    )
    return row((patient, 1), difficulty, gap=12)


def check(command: Bound[Check]) -> QWidget:
    what = section("Attempt", TextField(command.part(lambda v: v.what), "Such as “Pick the lock”"))
    difficulty = section(
        "Difficulty", stepper(command.part(lambda v: v.difficulty), "Difficulty", 0, 40)
    )
    return row((what, 1), difficulty, gap=12)
