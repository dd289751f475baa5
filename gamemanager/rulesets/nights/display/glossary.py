"""Explains the rule behind each modifier that a roll offers."""

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.rulesets.nights.model.rules import (
    Feature,
    NightsRules,
    Situation,
    Talent,
    WoundDefinition,
)

_REDUCTION = "Stress Reduction comes off the Stress. Injury Reduction adds to the cost of wounds."
# By the first word of a chip's key.
_BY_KEY = {
    "attribute": "A pool is an attribute and a skill, in d6. Each 6 is a success.",
    "skill": "A pool is an attribute and a skill, in d6. Each 6 is a success.",
    "aim": "Aiming gives two more dice on the next attack.",
    "quick": "A quick attack is a fast action, with two dice fewer.",
    "burst": "Auto-fire is −2 on the first target, and one worse on each after it.",
    "range": "Long range is −1 and Extreme −2. One step past the weapon’s range is −3.",
    "engaged": "Shooting at Close range while engaged is −3.",
    "helpless": "Shooting someone unaware or immobile at Close range is +3.",
    "cover": f"Cover or a shield takes dice from the attack; only the worse counts. {_REDUCTION}",
    "armour": _REDUCTION,
    "hide": _REDUCTION,
    "shield": "Used actively, a shield adds dice to defend. Hidden behind, it is cover. "
    f"{_REDUCTION}",
    "prone": "The GM may rule that fighting while prone is harder. The figure is house.",
    "foe": "A prone target is −1 to shoot.",
    "grappled": "Someone grappled attacks their holder at −2.",
    "grappling": "A holder has +2 against whom they hold, unarmed or with a Light weapon.",
    "pinned": "Breaking a pin is at −2.",
    "smoke": "Fighting blind, in smoke, is −3.",
    "mark": "Won by a manoeuvre, against this foe.",
    "free": "A free success counts towards hitting.",
    "treatment": "The worst criticals are harder to treat.",
    "hidden": "A Mercurium hilt is harder to spot.",
    "bar": "While this is ticked, the wound rules the roll out.",
    "Surprise": "A surprised target cannot Defend, and nobody gets in first.",
}


def explain(modifier: Modifier, rules: NightsRules) -> str:
    entries: tuple[Feature | Talent | Situation | WoundDefinition, ...] = (
        *rules.features,
        *rules.talents,
        *rules.situations,
        *rules.injuries,
        *rules.criticals,
    )
    names = (modifier.label, modifier.label.partition(" (")[0])
    named = (entry.text for entry in entries if entry.name in names)
    asking = (e.text for e in entries if any(modifier.key in effect.when for effect in e.effects))
    return next(named, "") or _BY_KEY.get(modifier.key.partition(" ")[0]) or next(asking, "")
