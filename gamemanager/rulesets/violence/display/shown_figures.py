"""Works out a character's headline figures from the modifiers that their rolls use."""

from collections.abc import Collection

from gamemanager.core.card_content import Block, Stat, text
from gamemanager.core.combat.rolls.modifiers import Modifier, total
from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import signed
from gamemanager.rulesets.violence.combat import pseudohistorical as historical
from gamemanager.rulesets.violence.combat import rolls
from gamemanager.rulesets.violence.commands import melee, shooting
from gamemanager.rulesets.violence.display import describe
from gamemanager.rulesets.violence.model.rules import PSEUDOHISTORICAL, ViolenceRules
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter

NONE = "–"


def only_pseudohistorical(variants: Collection[str]) -> bool:
    return PSEUDOHISTORICAL in variants and "" not in variants


def as_fighter(record: Character) -> ViolenceFighter:
    """Returns the character as they would enter a fight."""
    return ViolenceFighter.enlist(Combatant(id=0, name=record.title, side="", record=record))


def _melee_modifiers(
    fighter: ViolenceFighter, rules: ViolenceRules, variant: str
) -> tuple[Modifier, ...]:
    state = ViolenceFight(id="", name="", rules=rules, variant=variant)
    return melee.modifiers_for(fighter, melee.best_weapon(fighter, rules), state)


def _shooting(fighter: ViolenceFighter) -> str:
    modifiers = shooting.own_modifiers(fighter)
    net, flat = rolls.net_advantage(modifiers), total(modifiers)
    edge = "Adv." if net > 0 else "Disadv."
    parts = (
        f"{abs(net)} {edge}" if abs(net) > 1 else edge if net else "",
        signed(flat) if flat else "",
    )
    return " ".join(filter(None, parts))


def stats(
    fighter: ViolenceFighter, rules: ViolenceRules, variants: Collection[str]
) -> tuple[Stat, ...]:
    """Returns the usual figures, unless only Pseudohistorical rules are being played."""
    usual = not only_pseudohistorical(variants)
    bonus = total(_melee_modifiers(fighter, rules, "" if usual else PSEUDOHISTORICAL))
    aim = _shooting(fighter)
    if block := fighter.block:
        needs = f"{block.hits_on}+ ({aim})" if aim else f"{block.hits_on}+"
        return (
            Stat("Auto" if block.always_hit else signed(block.evasion), "Evasion"),
            Stat(NONE if block.shoots == "no" else needs, "Shooting"),
            Stat("Dodge" if block.devours else describe.dice_with(block.melee, bonus), "Melee"),
        )
    worn = fighter.worn(rules)
    if not worn:
        armour = NONE
    elif usual:
        armour = signed(rules.gear_class(worn.gear.kind).check)
    else:
        armour = historical.family(worn, rules)
    return (
        Stat(aim or NONE, "Shooting"),
        Stat(signed(bonus), "Melee" if usual else "Pseudohistorical melee"),
        Stat(armour, "Armour"),
    )


def working(
    fighter: ViolenceFighter, rules: ViolenceRules, variants: Collection[str]
) -> list[Block]:
    """Says what the Melee figure is made of, when Injuries or conditions have changed it."""
    usual = not only_pseudohistorical(variants)
    modifiers = _melee_modifiers(fighter, rules, "" if usual else PSEUDOHISTORICAL)
    lasting = ("weapon", "training", "effectiveness")
    if all(each.key in lasting for each in modifiers) or (fighter.block and fighter.block.devours):
        return []
    return [text(f"{', '.join(each.text for each in modifiers)}.", "Counted in Melee")]


def pseudohistorical(fighter: ViolenceFighter, rules: ViolenceRules) -> str:
    """Gives a person's Pseudohistorical figures, for a card headed by the usual ones."""
    level, worn = fighter.sheet.effectiveness, fighter.worn(rules)
    bonus = total(_melee_modifiers(fighter, rules, PSEUDOHISTORICAL))
    weapon = historical.weapon_family(fighter, melee.best_weapon(fighter, rules), rules)
    armour = historical.family(worn, rules) if worn else historical.UNARMOURED
    rank = rules.figures.effectiveness[level]
    return f"Melee {signed(bonus)} ({rank}), {weapon.lower()}, {armour.lower()}."
