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
    besides = (
        ("Stress", "Free, but a winning defender pays 1"),
        ("Wounds", "One at most. Injury Reduction adds to its cost."),
    )
    return [
        *table(rows, ("Cost", "* Melee only")),
        *part("Besides", table(besides)),
    ]


def _wounds(name: str, die: str, rows: Sequence[WoundDefinition]) -> list[Card]:
    """Makes a card for each result of the first die, whose rows are those of the d6."""
    found = []
    for first, group in groupby(sorted(rows, key=lambda w: w.roll or 99), lambda w: w.roll // 10):
        title = f"{name}, {first} on the {die}" if first else f"{name} that are chosen"
        found.append(Card(title, blocks=(*_wound_table(list(group)),)))
    return found


def _wound_table(wounds: Sequence[WoundDefinition]) -> list[Block]:
    """Lists wounds by their d6. A clock that all of them share is given once, above the table."""
    clocks = [
        (
            f"Kills in d6 {wound.kills}." if wound.kills else "",
            f"Medicurgy {signed(wound.treatment)}." if wound.treatment else "",
            f"Heals in d6 {wound.heals}." if wound.heals else "Never heals.",
        )
        for wound in wounds
    ]
    shared = [each for each in clocks[0] if each and all(each in others for others in clocks)]
    rows = (
        (
            f"{wound.roll % 10 or '–'}\xa0{wound.name}",
            " ".join((wound.text, *(each for each in own if each and each not in shared))),
        )
        for wound, own in zip(wounds, clocks, strict=True)
    )
    return [*([text(" ".join(shared), "Each")] if shared else []), *table(rows, ("Effect",))]
