"""Sets out the rules of Violence as tables, for reference cards."""

from collections.abc import Collection, Sequence

from gamemanager.core.card_content import Block, Card, part, table, text
from gamemanager.core.ruleset import USUAL_RULES
from gamemanager.core.text import signed
from gamemanager.rulesets.violence.display.shown_figures import NONE, only_pseudohistorical
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, MatchupRow, ViolenceRules

COLUMNS_ON_A_CARD = 4


def cards(rules: ViolenceRules, variants: Collection[str] = USUAL_RULES) -> list[Card]:
    usual = not only_pseudohistorical(variants)
    pages = {
        "Rolls": _rolls(rules),
        "Shooting": _shooting(rules, usual),
        "Melee": _melee(rules, usual),
        "Blasts and suppression": _blasts(rules),
    }
    if PSEUDOHISTORICAL in variants:
        pages |= {
            "Pseudohistorical": _pseudohistorical(rules),
            "Pseudohistorical weapons": _grid("Weapon against weapon", rules.weapon_against_weapon),
            "Pseudohistorical armour": [
                *_grid("Melee against armour", rules.melee_against_armour),
                *_grid("Ranged against armour", rules.ranged_against_armour),
            ],
        }
    return [Card(title, blocks=tuple(blocks)) for title, blocks in pages.items() if blocks]


def _rolls(rules: ViolenceRules) -> list[Block]:
    dead_on, each = rules.figures.dead_on, signed(rules.figures.per_injury)
    rolls = (
        ("Initiative", "d20 for each person or group, every round"),
        ("Check", "d20 over the Difficulty. Skills, traits, experiences and injuries count."),
    )
    advantage = (
        ("Advantages", "Roll a d6 for each; add the highest"),
        ("Disadvantages", "Roll a d6 for each; take away the highest"),
        ("Both", "They cancel one for one"),
    )
    afterwards = ((f"{dead_on}+", "Dead"), ("Less", "Dies unless treated"))
    return [
        *table(rolls),
        *part("On a d20, never in melee", table(advantage)),
        *part(f"Down: d20, {each} for each Injury", table(afterwards)),
    ]


def _shooting(rules: ViolenceRules, usual: bool) -> list[Block]:
    figures = rules.figures
    to_hit = (
        ("Trained", "Advantage"),
        ("Still, in the open", "Advantage"),
        ("Each further shot", f"+1, up to {signed(figures.longest_burst)}"),
        ("A hit with N shots", "dN of them land"),
    )
    checks = [("Each Injury", signed(figures.per_injury))]
    for kind in figures.classes.values() if usual else ():
        at = ", ".join(f"{signed(bonus)} {distance}" for distance, bonus in kind.check_at.items())
        if at or kind.check:
            checks.append(
                (kind.name, (at or signed(kind.check)) + (" (house)" if kind.house else ""))
            )
    checks += [] if usual else [("Weapon and armour", "From the tables")]
    return [
        *part(f"To hit: d20, {figures.to_hit}+", table(to_hit)),
        *part(
            "Injury Check: d20 a bullet",
            table(checks),
            text(f"On {rules.down_on}+ they are Down; otherwise Injured."),
        ),
    ]


def _melee(rules: ViolenceRules, usual: bool) -> list[Block]:
    figures = rules.figures
    edges = [(kind.name, signed(kind.melee)) for kind in figures.classes.values() if kind.melee]
    edges += [(level.title(), signed(bonus)) for level, bonus in figures.training.items() if bonus]
    edges = edges if usual else [("Effectiveness", "+0 to +5")]
    cost = f"{signed(-figures.per_injury)} {'each' if rules.injuries_stack else 'in all'}"
    lost = "Injured, Down" if usual else "Injured, Injury Check"
    bands = (("0–1", lost, lost), ("2–3", "Injured", lost), ("4+", "Unhurt", lost))
    return [
        text("Each rolls a d12. Whoever has the higher modifiers adds the difference."),
        *part("Modifiers", table([*edges, ("Injuries", cost)])),
        *part("Won by", table(bands, ("Winner", "Loser"))),
    ]


def _blasts(rules: ViolenceRules) -> list[Block]:
    zones = (
        (z.name, z.injuries.replace("-", "−") or NONE, signed(z.to_be_shot), signed(z.check))
        for z in rules.figures.zones.values()
    )
    suppression = (
        ("Exposed", "Roll a d6. At or under the number of firers, the roll is the number of hits."),
        ("Obscured", "Halve the firers"),
        ("Cost", "Half a magazine, or a tenth for a machine gun"),
        ("Doubled", "Counts as two firers"),
    )
    return [
        *part("In a blast", table(zones, ("Injuries", "To hit", "Check"))),
        *part("Suppression", table(suppression)),
    ]


def _pseudohistorical(rules: ViolenceRules) -> list[Block]:
    changes = (
        ("Weapons", "Modify the player’s roll"),
        ("A lone shield", "Shifts that roll by 1"),
        ("No shield", "Shots at them have an Advantage"),
        ("Losing", "Injury Check, not Down"),
    )
    levels = ((signed(level), name) for level, name in enumerate(rules.figures.effectiveness))
    return [*table(changes), *part("The better adds the difference", table(levels))]


def _grid(title: str, rows: Sequence[MatchupRow]) -> list[Block]:
    """Makes a table with a few columns at a time, so that each column has its whole name."""
    names = list(dict.fromkeys(name for row in rows for name in row.values))
    blocks: list[Block] = []
    for start in range(0, len(names), COLUMNS_ON_A_CARD):
        some = names[start : start + COLUMNS_ON_A_CARD]
        figures = ((row.name, *(signed(row.values.get(n, 0)) for n in some)) for row in rows)
        blocks += part(f"{title} (house)", table(figures, some))
    return blocks
