"""Says what kind of wound a weapon leaves, going by its name. All of this is house."""

import re
from functools import lru_cache
from typing import Literal

WoundCause = Literal["shot", "arrow", "blade", "blunt", "claws", "burn", "explosive"]
CAUSE_NAMES: dict[WoundCause, str] = {
    "shot": "Bullet",
    "arrow": "Arrow",
    "blade": "Blade",
    "blunt": "Blunt",
    "claws": "Claws",
    "burn": "Burn",
    "explosive": "Blast",
}
_CLOSE: dict[WoundCause, str] = {
    "claws": "claw talon fang teeth bite jaw maw beak tusk proboscis beast",
    "blade": "knife knives dagger sword blade axe hatchet machete cleaver sabre saber rapier razor "
    "scalpel spear halberd pike glaive bayonet katana scimitar sickle scythe bottle",
    "blunt": "staff quarterstaff club mace baton hammer sledgehammer warhammer bat crowbar wrench "
    "pipe cudgel flail whip knuckle knuckleduster fist unarmed chair",
}
_AFAR: dict[WoundCause, str] = {
    "burn": "burn heat thermal laser plasma flame flamethrower stun disruptor taser",
    "arrow": "bow longbow shortbow crossbow harpoon dart",
    "blunt": "sling",
}


@lru_cache(maxsize=256)
def cause_named(name: str, in_melee: bool) -> WoundCause | None:
    """Returns the cause that a weapon's name suggests. Its last telling word decides."""
    for word in reversed(re.findall(r"\w+", name.casefold())):
        for cause, words in (_CLOSE if in_melee else _AFAR).items():
            if {word, word.removesuffix("s")} & {*words.split()}:
                return cause
    return None
