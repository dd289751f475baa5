"""Explains the features, talents, wounds and states that sheets and fights show only by name."""

from gamemanager.core.combat.items.disarmed import DISARMED_MEANS
from gamemanager.rulesets.nights.model.rules import (
    Feature,
    NightsRules,
    Talent,
    Technology,
    WoundDefinition,
)

STATES = {
    "Aiming": "Aiming gives two more dice on the next attack.",
    "Broken": "They cannot act, because Resilience or Fortitude has reached 0.",
    "Cover": "Cover takes dice from attacks on them. It lasts until they move or are moved.",
    "Defend": "They have saved a Defend, which lasts until their next turn.",
    "Disarmed": DISARMED_MEANS,
    "Dying": "A critical will kill them when its death clock runs out, unless it is treated.",
    "Fire": "They are burning. The fire rolls this many dice, and each 6 deals 1 Stress.",
    "Grappled": "They are held. They attack their holder at −2, with their body or a small weapon.",
    "Grappling": "They have +2 against whom they hold, unarmed or with a Light weapon.",
    "Immobile": "A wound stops them moving. A shot at them from Close range has three more dice.",
    "Cannot walk": "A wound stops them walking or standing up.",
    "In smoke": "An attack into or out of smoke is made blind, at −3.",
    "Overwatch": "Until their next turn, they may attack just before an enemy acts.",
    "Pinned": "They are held down and cannot Defend. Breaking a pin is at −2.",
    "Prone": "They are on the ground, and −1 to shoot.",
    "Suppressed": "If they attack, move, stand up or pick something up, they can be shot at.",
    "Unconscious": "They are prone, and cannot act.",
}


def terms(rules: NightsRules) -> dict[str, str]:
    entries: tuple[Feature | Talent | Technology | WoundDefinition, ...] = (
        *rules.injuries,
        *rules.criticals,
        *rules.technologies,
        *rules.talents,
        *rules.features,
    )
    return STATES | {entry.name: entry.text for entry in entries if entry.text}
