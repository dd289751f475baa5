"""Explains the rule behind each modifier's chip."""

from gamemanager.core.combat.items.disarmed import DISARMED_MEANS
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.rulesets.violence.model.rules import ViolenceRules

_BY_KEY = {
    "trained": "Training gives an Advantage to shoot: add the highest of a d6 for each Advantage.",
    "burst": "+1 for each shot after the first, up to +6. After a hit, a die decides how many "
    "land.",
    "evasion": "A monster’s Evasion is added to any roll to shoot it.",
    "still": "A target is assumed to be in cover or moving. One that is neither gives an "
    "Advantage. It is remembered for later shots.",
    "aid": "As a house rule, a passed check on someone Down helps their roll after the fight.",
    "obscured": "Smoke or darkness halves suppression and, as a house rule, gives a Disadvantage.",
    "exposed": "Showing oneself under suppression calls for a d6. At or under the firers, it hits.",
    "injuries": "Each Injury is +2 on Injury Checks and the roll to live, and costs 2 in melee.",
    "calibre": "Rifles add 4 to the Injury Check. Shotguns add 5 at close range, and 2 at medium. "
    "A crossbow’s 2 is a house figure.",
    "armour": "Civilian armour takes 2 from the Injury Check, and a hardsuit 4.",
    "monster": "This monster’s shot changes its victim’s Injury Check.",
    "weapon": "One weapon counts: +1 improvised, +2 small, +3 large. The higher total adds the "
    "gap.",
    "training": "Melee training is +2, or +3 if masterful. The higher total adds the gap.",
    "zone": "The nearer the blast, the more is added to the roll to be hit and the Injury Check.",
    "effectiveness": "The more effective fighter adds the difference to their roll.",
    "table": "From a house table, under Rules and tables.",
    "shield": "A lone shield shifts the roll by 1 towards its bearer.",
    "shieldless": "In Pseudohistorical Violence, a target with no shield gives an Advantage.",
}


def explain(modifier: Modifier, rules: ViolenceRules) -> str:
    return _BY_KEY.get(modifier.key, "")


def terms(rules: ViolenceRules) -> dict[str, str]:
    """Returns what each state that a badge names means."""
    return {
        "Aided": f"They have {rules.aid} off their roll after the fight (house).",
        "In the open": "They are neither in cover nor moving, so shots at them have an Advantage.",
        "Broken down": "A dictated experience came when there was no room left for it.",
        "Disarmed": DISARMED_MEANS,
        "Down": "They are out of the fight. Afterwards, they roll to see whether they live.",
        "Dying": "They are Critically Injured: alive, but dying until they are treated.",
        "Firing": "They are laying down suppressing fire, until their next turn.",
        "Obscured": _BY_KEY["obscured"],
        "Sprawled": "A hit has knocked it over until the next round. It still defends in melee.",
        "Suppressed": "Shooting, fighting, throwing or breaking cover exposes them to the fire.",
    }
