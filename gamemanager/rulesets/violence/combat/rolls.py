"""Rolls the d20, with Advantage and Disadvantage."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import LogPart, Rolled
from gamemanager.core.combat.rolls.modifiers import Modifier, Offer, total
from gamemanager.core.combat.rolls.odds import Distribution, Odds, OddsBar, OddsSegment
from gamemanager.core.combat.rolls.prompts import RollOwner, RollTerms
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


@cache
def d20_results(net: int) -> Distribution:
    """Returns the chance of each result with that many Advantages, before any number is added."""
    import icepool  # It is slow to load, so it waits until the first odds are wanted.

    sixes = icepool.d6.highest(abs(net)) if net else icepool.Die([0])
    die = icepool.d20 + sixes.map(lambda highest: edge(net, [highest]))
    return Distribution.of({result: ways / die.denominator() for result, ways in die.items()})


class Stakes(NamedTuple):
    """Says what a d20 roll decides, in words for whoever is asked to make it."""

    reached: str  # such as “Hits”
    short: str
    is_wanted: bool = True  # whether the roller hopes to reach the number


def _terms(modifiers: Sequence[Modifier], number: int, stakes: Stakes) -> RollTerms:
    net, on_dice = net_advantage(modifiers), number - total(modifiers)
    results = d20_results(net)
    if on_dice <= results.lowest or on_dice > results.highest:
        chance = float(on_dice <= results.lowest)
        needs = f"{stakes.reached if chance else stakes.short} on any roll"
    else:
        chance = results.at_least(on_dice)
        needs = (
            f"{stakes.reached} if the {'dice come to' if net else 'die shows'} {on_dice} or more"
        )
    segments = (
        OddsSegment(stakes.reached, chance, "good" if stakes.is_wanted else "bad"),
        OddsSegment(stakes.short, 1 - chance),
    )
    odds = Odds(OddsSegment("", chance), (OddsBar("", segments),))
    return RollTerms(formula(modifiers), needs, tuple(modifiers), odds)


def d20(
    table: GameTable,
    owner: RollOwner,
    label: str,
    modifiers: Sequence[Modifier],
    number: int,
    stakes: Stakes,
) -> tuple[int, tuple[LogPart, ...]]:
    """Rolls, and returns the result with its working. The working is empty if no log is kept.

    `number` is the lowest result that reaches the `stakes`. It is only told to whoever rolls.
    """
    net = flat = 0
    for modifier in modifiers:
        flat += modifier.value
        if modifier.unit:
            net += _EDGES.get(modifier.unit, 0)
    if not (net or table.watched):
        return table.die(owner, label, 20) + flat, ()
    terms = partial(_terms, modifiers, number, stakes) if table.watched else None
    faces = table.roll(owner, label, 20, *[6] * abs(net), terms=terms).faces
    result = faces[0] + edge(net, faces[1:]) + flat
    if not terms:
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
