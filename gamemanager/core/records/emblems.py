"""Lists the icons and colours that stand in for a picture on a record's card.

A record stores the key of each. A key that is not listed here counts as no choice.
"""

import re
from functools import lru_cache

from gamemanager.core.records.record_types import Character, Item

# All are dark enough to carry white text.
COLOURS = {
    "navy": "#28415f",
    "blue": "#1c5a94",
    "teal": "#2b4a4d",
    "green": "#1f5c3b",
    "olive": "#3d4a2b",
    "gold": "#7a5c0c",
    "brown": "#5a4526",
    "orange": "#96430f",
    "red": "#6b2218",
    "rose": "#80234f",
    "purple": "#4b3a5e",
    "grey": "#3a3d44",
}
# By its name among the Material Design Icons: what it is called, and the words that suggest it.
_ICONS = {
    "account-tie": ("Agent", ""),
    "account": ("Person", ""),
    "account-group": ("Crowd", ""),
    "incognito": ("Spy", ""),
    "police-badge": ("Badge", ""),
    "doctor": ("Doctor", ""),
    "wizard-hat": ("Sorcerer", ""),
    "crown": ("Crown", "crown"),
    "spider": ("Spider", "spider"),
    "skull": ("Skull", "dead skeleton zombie skull"),
    "ghost": ("Ghost", "ghost spectre spirit"),
    "alien": ("Alien", "alien"),
    "dog-side": ("Dog", "dog"),
    "paw": ("Beast", "hound wolf beast claws bear cat"),
    "snake": ("Serpent", "snake serpent worm eel"),
    "bat": ("Bat", "vampire"),
    "bee": ("Insect", "insect swarm wasp"),
    "jellyfish": ("Tentacles", "tentacle"),
    "mushroom": ("Fungus", "fungus"),
    "robot": ("Robot", "robot drone exo"),
    "pistol": ("Gun", "pistol revolver gun"),
    "ammunition": ("Rounds", "ammunition"),
    "bow-arrow": ("Bow", "bow longbow crossbow"),
    "bullseye-arrow": ("Target", "sling"),
    "sword": ("Sword", "sword sabre blade"),
    "knife-military": ("Knife", "knife dagger"),
    "axe-battle": ("Axe", "axe halberd"),
    "mace": ("Mace", "mace club"),
    "spear": ("Spear", "spear"),
    "baseball-bat": ("Stick", "baton staff improvised"),
    "boxing-glove": ("Fist", "unarmed"),
    "bomb": ("Bomb", "grenade bomb"),
    "shield": ("Armour", ""),
    "shield-outline": ("Shield", ""),
    "tshirt-crew": ("Clothing", "clothing suit vest shirt"),
    "bag-personal": ("Bag", ""),
    "medical-bag": ("First aid", "aid medical"),
    "flashlight": ("Torch", "torch flashlight"),
    "handcuffs": ("Handcuffs", "handcuffs"),
    "radio-handheld": ("Radio", "radio"),
    "camera": ("Camera", "camera"),
    "toolbox": ("Tools", "toolkit tools"),
    "lasso": ("Rope", "rope whip"),
    "key-variant": ("Key", "key"),
    "book-open-variant": ("Book", "book tome diary"),
    "flask": ("Flask", "potion flask"),
    "diamond-stone": ("Gem", "gem jewel"),
    "car": ("Car", "car van"),
    "eye": ("Eye", ""),
    "fire": ("Fire", ""),
    "lightning-bolt": ("Lightning", ""),
    "star-four-points": ("Star", ""),
    "bandage": ("Bandage", ""),
    "alert-circle": ("Warning", ""),
}
ICON_NAMES = {key: name for key, (name, _) in _ICONS.items()}
_BY_WORD = {word: key for key, (_, words) in _ICONS.items() for word in words.split()}


def own_icon(record: Character | Item) -> str:
    """Returns the icon that the GM chose, or else any that the name of a thing suggests."""
    if record.icon and record.icon in ICON_NAMES:
        return record.icon
    return "" if record.kind in ("agent", "npc") else _suggested(record.name)


@lru_cache(512)
def _suggested(name: str) -> str:
    """Returns the icon for the last word of a thing's name that suggests one, or else nothing."""
    words = reversed(re.findall(r"\w+", name.casefold()))
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), "")
