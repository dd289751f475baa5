"""Provides the wording that the cards and the table of contenders share."""

from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest, Stance
from gamemanager.rulesets.infinitas.describe import why_out
from gamemanager.rulesets.infinitas.sheet import InfinitasRules, Preset, ways_of

LIGHT, OUT = "Has a light", "Out of the contest"


def preset_text(preset: Preset) -> str:
    return f"{preset.name} {signed(preset.value)}"


def roll_text(state: Contest, fighter: Contender) -> str:
    return f"d6 {signed(total(state.modifiers(fighter)))}".removesuffix(" +0")


def working(state: Contest, fighter: Contender) -> str:
    return ", ".join(modifier.text for modifier in state.modifiers(fighter))


def fate(fighter: Contender) -> str:
    return why_out(fighter) + (f", {fighter.consent}" if fighter.dead and fighter.consent else "")


def skills(state: Contest, fighter: Contender) -> dict[str, int]:
    """Returns a contender's skill in each way in which they could contend."""
    known = (*ways_of(fighter.sheet, state.rules), state.way(fighter))
    return {way: fighter.sheet.skills.get(way, 0) for way in known}


def needs_light(rules: InfinitasRules, stance: Stance) -> bool:
    return stance.light or any(p.darkness and p.name in stance.presets for p in rules.presets)


def is_headed(side: str, state: Contest) -> bool:
    """Returns whether a side needs a heading. None does when it is each for themselves."""
    members = [f.name for f in state.contenders if f.side == side]
    return bool(members) and (members != [side] or any(f.side != f.name for f in state.contenders))
