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
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, Attribute, NightsRules, Threat
from gamemanager.rulesets.nights.model.sheet import SHEET

K = TypeVar("K")
AGENT_ATTRIBUTES, AGENT_SKILLS, AGENT_BEST_SKILL = 14, 10, 3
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


def _profile(
    person: Character,
    rules: NightsRules,
    preferences: Mapping[str, int],
    points: tuple[int, int],
    best: int,
    chance: Random,
) -> Character:
    """Spend points on attributes and skills, favouring the skills that suit the person."""
    arms = [GEAR.of(copy.item) for copy in person.inventory if copy.item.kind == "weapon"]
    used = {effects.MELEE if arm.base.form == "melee" else effects.RANGED for arm in arms}
    preference = {s.name: preferences.get(s.name, 0) + 2 * (s.name in used) for s in rules.skills}
    first = dict.fromkeys(
        sorted((s for s in preference if preference[s]), key=lambda s: -preference[s])[
            : points[1] // 2
        ],
        1,
    )
    skills = _share(
        points[1], first, {name: 0.3 + 2 * lean for name, lean in preference.items()}, best, chance
    )
    weights: dict[Attribute, float] = {
        attribute: 1
        + sum(rating for name, rating in skills.items() if rules.skill(name).attribute == attribute)
        for attribute in ATTRIBUTES
    }
    power = max((gear.effects(arm, rules).most("strength") for arm in arms), default=0)
    least = dict.fromkeys(ATTRIBUTES, LEAST_ATTRIBUTE)
    least["Power"] = max(LEAST_ATTRIBUTE, power)
    attributes = _share(points[0], least, weights, BEST, chance)
    return SHEET.put(person, replace(SHEET.of(person), attributes=attributes, skills=skills))


def fit(agent: Character, rules: NightsRules, words: Sequence[str], chance: Random) -> Character:
    """Give a character a profile that suits the words that describe them."""
    folded = [f" {fold(word)}" for word in words]
    preferences = {
        skill.name: sum(
            any(f" {fold(cue)}" in word for cue in (skill.name, *skill.cues)) for word in folded
        )
        for skill in rules.skills
    }
    return _profile(
        agent, rules, preferences, (AGENT_ATTRIBUTES, AGENT_SKILLS), AGENT_BEST_SKILL, chance
    )


def roll_npc(
    npc: Character, level: int, rules: NightsRules, catalogue: Catalogue, chance: Random
) -> Character:
    threat = rules.threats[min(level, len(rules.threats) - 1)] if rules.threats else Threat()
    npc = replace(npc, role=chance.choice(threat.roles or ("",)))
    for names in (threat.weapons, threat.armour):
        if names and (item := catalogue(chance.choice(names))):
            npc = inventory.give(npc, item)
    preferences = dict.fromkeys(("Athletics", "Agility", effects.MELEE), 1)
    npc = _profile(
        npc, rules, preferences, (threat.attributes, threat.skills), min(BEST, 2 + level), chance
    )
    styles = sorted({talent.style for talent in rules.talents} - {"General"})
    style = chance.choice(styles) if styles else ""
    general = [talent.name for talent in rules.talents if talent.style == "General"][:1]
    learnt = [talent.name for talent in rules.talents if talent.style == style]
    talents = (general + chance.sample(learnt, len(learnt)))[: threat.talents]
    signature = npc.inventory[0].item.title if npc.inventory else ""
    return SHEET.put(npc, replace(SHEET.of(npc), talents=tuple(talents), signature=signature))
