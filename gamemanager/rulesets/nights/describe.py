"""Records in words."""

from typing import Any

from gamemanager.core.records import Character, Item
from gamemanager.core.ruleset import Summary
from gamemanager.rulesets.nights import gear
from gamemanager.rulesets.nights.rules import Rules


def summary(record: Character | Item, rules: Rules) -> Summary:
    if isinstance(record, Character):
        return Summary()
    return Summary(", ".join(gear.named(gear.features(gear.GEAR.of(record), rules))))


def facts(record: Character | Item, rules: Rules) -> dict[str, Any]:
    if isinstance(record, Character):
        return {}
    profile = gear.GEAR.of(record)
    found = {
        "features": gear.named(gear.features(profile, rules)),
        "tier": gear.tier(profile, rules),
    }
    if record.kind not in ("armour", "shield"):
        return found
    return found | {
        "stress_reduction": profile.stress_reduction,
        "injury_reduction": profile.injury_reduction,
    }
