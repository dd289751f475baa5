"""Rolling profiles for agents and NPCs. The points and lists are house."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Catalogue
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model import effects, gear
from gamemanager.rulesets.nights.model.gear import GEAR, NightsGear
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, Attribute, NightsRules, Threat
from gamemanager.rulesets.nights.model.sheet import SHEET

K = TypeVar("K")
LEAST_ATTRIBUTE, BEST = 2, 5


def _share(
    points: int, start: Mapping[K, int], weights: Mapping[K, float], most: int, chance: Random
) -> dict[K, int]:
    shares = dict(start)
    for _ in range(points - sum(shares.values())):
        if room := [key for key in weights if shares.get(key, 0) < most]:
            key = chance.choices(room, [weights[key] for key in room])[0]
            shares[key] = shares.get(key, 0) + 1
    return shares


def _arms(person: Character) -> list[NightsGear]:
    return [GEAR.of(copy.item) for copy in person.inventory if copy.item.kind == "weapon"]


def roll_skills(
    person: Character,
    rules: NightsRules,
    preferences: Mapping[str, int],
    points: int,
    best: int,
    chance: Random,
) -> Character:
    """Spends points on skills, favouring those that suit the person and their weapons."""
    used = {effects.MELEE if arm.base.form == "melee" else effects.RANGED for arm in _arms(person)}
    preference = {s.name: preferences.get(s.name, 0) + 2 * (s.name in used) for s in rules.skills}
    favoured = sorted((s for s in preference if preference[s]), key=lambda s: -preference[s])
    first = dict.fromkeys(favoured[: points // 2], 1)
    weights = {name: 0.3 + 2 * lean for name, lean in preference.items()}
    skills = _share(points, first, weights, best, chance)
    return SHEET.put(person, replace(SHEET.of(person), skills=skills))


def roll_attributes(
    person: Character, rules: NightsRules, points: int, limits: tuple[int, int], chance: Random
) -> Character:
    """Spends points on attributes, favouring those behind the person's skills."""
    sheet, (lowest, highest) = SHEET.of(person), limits
    weights: dict[Attribute, float] = {
        attribute: 1
        + sum(n for name, n in sheet.skills.items() if rules.skill(name).attribute == attribute)
        for attribute in ATTRIBUTES
    }
    power = max((gear.effects(arm, rules).most("strength") for arm in _arms(person)), default=0)
    least = dict.fromkeys(ATTRIBUTES, lowest)
    least["Power"] = max(lowest, power)
    attributes = _share(points, least, weights, highest, chance)
    return SHEET.put(person, replace(sheet, attributes=attributes))


def cued_skills(words: Sequence[str], rules: NightsRules) -> dict[str, int]:
    """Counts, for each skill, the words that suggest it."""
    folded = [f" {fold(word)}" for word in words]
    return {
        skill.name: sum(
            any(f" {fold(cue)}" in word for cue in (skill.name, *skill.cues)) for word in folded
        )
        for skill in rules.skills
    }


def fit(agent: Character, rules: NightsRules, words: Sequence[str], chance: Random) -> Character:
    """Gives a character a profile, within the budget, that suits the words that describe them."""
    budget, cued = rules.budget, cued_skills(words, rules)
    agent = roll_skills(agent, rules, cued, budget.skills, budget.best_skill, chance)
    return roll_attributes(agent, rules, budget.attributes, budget.attribute_limits, chance)


def roll_npc(
    npc: Character, level: int, rules: NightsRules, catalogue: Catalogue, chance: Random
) -> Character:
    threat = rules.threats[min(level, len(rules.threats) - 1)] if rules.threats else Threat()
    npc = replace(npc, role=chance.choice(threat.roles or ("",)))
    for names in (threat.weapons, threat.armour):
        if names and (item := catalogue(chance.choice(names))):
            npc = inventory.give(npc, item)
    preferences = dict.fromkeys(("Athletics", "Agility", effects.MELEE), 1)
    npc = roll_skills(npc, rules, preferences, threat.skills, min(BEST, 2 + level), chance)
    npc = roll_attributes(npc, rules, threat.attributes, (LEAST_ATTRIBUTE, BEST), chance)
    styles = sorted({talent.style for talent in rules.talents} - {"General"})
    style = chance.choice(styles) if styles else ""
    general = [talent.name for talent in rules.talents if talent.style == "General"][:1]
    learnt = [talent.name for talent in rules.talents if talent.style == style]
    talents = (general + chance.sample(learnt, len(learnt)))[: threat.talents]
    signature = npc.inventory[0].item.title if npc.inventory else ""
    return SHEET.put(npc, replace(SHEET.of(npc), talents=tuple(talents), signature=signature))
