"""Sets out the rules of 1001 Nights as tables, for reference cards."""

from collections.abc import Sequence
from itertools import groupby

from gamemanager.core.card_content import Block, Card, part, table, text
from gamemanager.core.text import signed
from gamemanager.rulesets.nights.model.rules import NightsRules, WoundDefinition


def cards(rules: NightsRules) -> list[Card]:
    pages = {"Dice": _dice(rules), "A turn": _turn(), "Spending successes": _spends(rules)}
    return [
        *(Card(title, blocks=tuple(blocks)) for title, blocks in pages.items()),
        *_wounds("Injuries", "d3", rules.injuries),
        *_wounds("Criticals", "d2", rules.criticals),
    ]


def _dice(rules: NightsRules) -> list[Block]:
    eight = "; an 8 counts twice" if rules.eight_counts_twice else ""
    dice = (
        ("Pool", "Attribute, skill and modifiers, in d6"),
        ("Success", f"Each 6, or 6+ on a d8{eight}"),
        ("No dice", "Roll two, and need both sixes"),
        ("Prayer", "Reroll the failed dice once. The GM gains a Darkness Point."),
    )
    darkness = (("1", "Reroll for an NPC, or empty a clip"), ("3", "Jam a weapon"))
    ranges = [
        ("Close", "−3 if engaged, +3 on the unaware"),
        *((name, signed(n)) for name, n in rules.range_dice.items() if name != "Close"),
        ("Too far", "−3, one step past its range"),
    ]
    return [*table(dice), *part("Darkness Points", table(darkness)), *part("Range", table(ranges))]


def _turn() -> list[Block]:
    order = (
        ("Melee", "Athletics dice + weapon"),
        ("Shooting", "Agility dice + weapon"),
        ("Ties", "A Veteran, then the higher dice; or else at once"),
    )
    actions = (
        ("Slow", "Attack, reload, break free"),
        ("Fast", "Aim (+2), quick attack (−2), Defend, overwatch"),
        ("Fast", "Draw, pick up, move, take cover, drop prone or stand"),
        ("Round", "Auto-fire (−2, −3 and so on), suppression, first aid"),
    )
    return [
        *part("Order, highest first", table(order)),
        *part(
            "Actions",
            text("One slow and one fast, three fast, or the whole round."),
            table(actions),
        ),
    ]


def _spends(rules: NightsRules) -> list[Block]:
    rows = (
        (
            spend.name + ("" if spend.ranged else "*"),
            str(spend.cost),
            spend.text + ("; repeats" if spend.repeats else ""),
        )
        for spend in rules.spends.values()
        if not spend.special
    )
    return [
        *table(rows, ("Cost", "* Melee only")),
        text(
            "A hit deals its Stress free; a winning defender pays 1 for it. One injury or "
            "critical at most. Injury Reduction adds to its cost."
        ),
    ]


def _wounds(name: str, die: str, rows: Sequence[WoundDefinition]) -> list[Card]:
    """Makes a card for each result of the first die, whose rows are those of the d6."""

    def row(wound: WoundDefinition) -> tuple[str, str, str]:
        treatment = f", Medicurgy {signed(wound.treatment)}" if wound.treatment else ""
        fatal = f" Kills in d6 {wound.kills}{treatment}." if wound.kills else ""
        told = f"{wound.name}. {wound.text}{fatal}"
        return str(wound.roll or "–"), told, wound.heals or "never"

    found = []
    for first, group in groupby(sorted(rows, key=lambda w: w.roll or 99), lambda w: w.roll // 10):
        title = f"{name}, {first} on the {die}" if first else f"{name} that are chosen"
        found.append(Card(title, blocks=(*table(map(row, group), ("Wound", "Heals, d6")),)))
    return found
