"""Rolls the d20, with Advantage and Disadvantage."""

from collections.abc import Sequence

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.log import LogPart, Rolled
from gamemanager.core.combat.modifiers import Modifier, Offer, total
from gamemanager.core.text import signed
from gamemanager.rulesets.violence.model.profiles import ViolenceSheet

ADVANTAGE = "Advantage"
DISADVANTAGE = "Disadvantage"
_EDGES = {ADVANTAGE: 1, DISADVANTAGE: -1}
WORKING = "{}{}{}{:+} = {}"  # the template for the parts that `d20` gives


def offer(
    roll: str, title: str, modifiers: Sequence[Modifier], sheet: ViolenceSheet | None
) -> Offer:
    """Offers a d20 roll's modifiers, and everything on the roller's sheet that can be invoked."""
    invocable = (
        (
            *[skill.name for skill in sheet.skills],
            *sheet.traits,
            *[experience.text for experience in sheet.experiences],
            *[injury.name for injury in sheet.injuries],
        )
        if sheet
        else ()
    )
    return Offer(roll, title, tuple(modifiers), (ADVANTAGE, DISADVANTAGE), invocable)


def net_advantage(modifiers: Sequence[Modifier]) -> int:
    return sum([_EDGES.get(modifier.unit, 0) for modifier in modifiers])


def edge(net: int, sixes: Sequence[int]) -> int:
    """Returns what Advantage adds or Disadvantage takes away. Only the highest d6 counts."""
    return max(sixes) * (1 if net > 0 else -1) if sixes else 0


def d20(
    table: GameTable, label: str, modifiers: Sequence[Modifier]
) -> tuple[int, tuple[LogPart, ...]]:
    """Rolls, and returns the result with its working. The working is empty if no log is kept."""
    net = flat = 0
    for modifier in modifiers:
        flat += modifier.value
        if modifier.unit:
            net += _EDGES.get(modifier.unit, 0)
    if net:
        faces = table.roll(label, 20, *[6] * abs(net)).faces
        result = faces[0] + edge(net, faces[1:]) + flat
    else:
        faces = (table.die(label, 20),)
        result = faces[0] + flat
    if not table.watched:
        return result, ()
    joint = f" {signed(net)[0]} {'highest of ' if abs(net) > 1 else ''}" if net else ""
    twenty, sixes = Rolled((20,), faces[:1]), Rolled((6,) * abs(net), faces[1:])
    return result, (twenty, joint, sixes, flat, result)


def formula(modifiers: Sequence[Modifier]) -> str:
    net = net_advantage(modifiers)
    sixes = "d6" if abs(net) == 1 else f"highest of {abs(net)}d6"
    return "d20" + (f" {signed(net)[0]} {sixes}" if net else "") + plus(total(modifiers))


def plus(bonus: int) -> str:
    return f" {signed(bonus)[0]} {abs(bonus)}" if bonus else ""
