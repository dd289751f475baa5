"""Applies Pseudohistorical Violence: effectiveness, and three house tables of arms and armour."""

from collections.abc import Sequence

from gamemanager.core.combat.rolls.modifiers import Modifier, Offer
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.rulesets.violence.combat import harm
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, MatchupRow, ViolenceRules
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

UNARMED, BEAST, UNARMOURED = "Unarmed", "Beast", "Unarmoured"


def in_use(state: ViolenceFight) -> bool:
    return state.variant == PSEUDOHISTORICAL


def family(arm: CarriedGear, rules: ViolenceRules) -> str:
    return arm.gear.family or rules.gear_class(arm.gear.kind).family


def weapon_family(
    fighter: ViolenceFighter, weapon: CarriedGear | None, rules: ViolenceRules
) -> str:
    if fighter.block:
        return BEAST
    return family(weapon, rules) if weapon else UNARMED


def has_shield(fighter: ViolenceFighter, rules: ViolenceRules) -> bool:
    return any(arm.equipped for arm in fighter.arms_for(rules, "shield"))


def checked(table: tuple[MatchupRow, ...], families: Sequence[str]) -> tuple[MatchupRow, ...]:
    """Returns the table, or raises a Problem unless it has exactly one row for each family."""
    names = [row.name for row in table]
    for number, name in enumerate(names, 1):
        if name not in families or name in names[: number - 1]:
            raise Problem(
                f"Row {number} {f'repeats {name}' if name in families else 'names no weapon'}."
            )
    if missing := [name for name in families if name not in names]:
        raise Problem(f"There is no row for {listed(missing)}.")
    return table


def _look_up(table: Sequence[MatchupRow], row: str, column: str) -> list[Modifier]:
    value = next((each.values.get(column, 0) for each in table if each.name == row), 0)
    return [Modifier("table", f"{row} against {column.lower()} (house)", value)] if value else []


def favoured(pair: tuple[ViolenceFighter, ViolenceFighter]) -> int:
    """Returns whose roll the weapons modify: 0 for the attacker, or 1 for the defender.

    Ruling: it is the player's, or the attacker's if both or neither are players.
    """
    return int(pair[1].record.kind == "agent" and pair[0].record.kind != "agent")


def match_up(
    pair: tuple[ViolenceFighter, ViolenceFighter],
    weapons: Sequence[CarriedGear | None],
    rules: ViolenceRules,
) -> Offer:
    mine = favoured(pair)
    families = [weapon_family(f, w, rules) for f, w in zip(pair, weapons, strict=True)]
    modifiers = _look_up(rules.weapon_against_weapon, families[mine], families[1 - mine])
    if shield := has_shield(pair[mine], rules) - has_shield(pair[1 - mine], rules):
        modifiers.append(
            Modifier("shield", "The only shield" if shield > 0 else "Foe’s shield", shield)
        )
    return Offer("weapons", f"Weapons, on {pair[mine].name}’s roll", tuple(modifiers))


def check_modifiers(
    table: Sequence[MatchupRow],
    weapon: str,
    more: Sequence[Modifier],
    rules: ViolenceRules,
    target: ViolenceFighter,
) -> list[Modifier]:
    """Returns an Injury Check's modifiers, with the table in place of calibre and armour."""
    worn = target.worn(rules)
    against = _look_up(table, weapon, family(worn, rules) if worn else UNARMOURED)
    return [*harm.injury_modifiers(target, rules), *against, *more]
