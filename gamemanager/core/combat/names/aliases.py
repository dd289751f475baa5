"""Gives a foe another name for the players, until the GM reveals what it is."""

import re
from collections.abc import Iterable

from gamemanager.core.combat.logs.log import LogLine, LogPart
from gamemanager.core.combat.state import Combatant, Command, FightState, NeutralScene
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.text import fold, listed
from gamemanager.core.value import replace

LONGEST_ALIAS = 60
_DISGUISED = "The players see {:name} as “{}”."


def checked_alias(text: str) -> str:
    """Returns a name for the players with its spaces tidied, or raises a Problem."""
    if len(alias := " ".join(text.split())) > LONGEST_ALIAS:
        raise Problem(f"Keep the name for the players to {LONGEST_ALIAS} letters or fewer.")
    return alias


def bare_alias(fighter: Combatant) -> str:
    return visible(fighter.seen_as) or "someone"


def alias_of(state: FightState, fighter: Combatant) -> str:
    """Returns a foe's name for the players, numbered among those in sight who share it."""
    alias = bare_alias(fighter)
    sharing = [
        each.id
        for each in state.fighters
        if each.seen_as == fighter.seen_as and not (each.hidden or each.arrives)
    ]
    is_numbered = len(sharing) > 1 and fighter.id in sharing
    return f"{alias} {sharing.index(fighter.id) + 1}" if is_numbered else alias


def with_aliases(state: FightState, text: str) -> str:
    """Returns free text, such as a condition's name, with aliases in place of the real names."""
    disguised = [each for each in state.fighters if each.seen_as]
    names = {each.record.title: each for each in disguised} | {f.name: f for f in disguised}
    if not any(name.casefold() in text.casefold() for name in names):
        return text
    known = {fold(each.name) for each in state.fighters if not (each.seen_as or each.hidden)}
    # An alias, an item's name and anybody else's stays whole even if it holds a real name.
    kept = {bare_alias(f) if f.seen_as else f.name for f in state.fighters if not f.hidden}
    kept |= {copy.item.title for each in state.fighters for copy in each.record.inventory}
    kept |= {each.copy.item.title for each in state.ground}
    kept = {name for name in kept if name not in names or fold(name) in known}
    words = sorted(filter(None, {*names, *kept}), key=lambda name: (-len(name), name))

    def swap(found: re.Match[str]) -> str:
        name = words[(found.lastindex or 1) - 1]
        if name in kept:
            return found[0]
        fighter = names[name]
        return bare_alias(fighter) if name == fighter.record.title else alias_of(state, fighter)

    choices = "|".join(f"({re.escape(name)})" for name in words)
    return re.sub(rf"(?<![a-z\d])(?:{choices})(?:e?s)?(?![a-z\d])", swap, text, flags=re.I)


def log_with_aliases(state: FightState, lines: Iterable[LogLine]) -> list[LogLine]:
    """Returns the lines with aliases in place of the real names."""

    def renamed(part: LogPart) -> LogPart:
        if isinstance(part, tuple):
            return tuple(replace(each, label=with_aliases(state, each.label)) for each in part)
        return with_aliases(state, part) if isinstance(part, str) else part

    told = (line for line in lines if line.template != _DISGUISED)
    return [replace(line, parts=tuple(map(renamed, line.parts))) for line in told]


def of_a_kind(state: FightState, who: Iterable[int]) -> tuple[int, ...]:
    """Returns those combatants, and every other copy that the players know by the same name."""
    kinds = {(state.fighters[each].record.id, state.fighters[each].seen_as) for each in who}
    return tuple(each.id for each in state.fighters if (each.record.id, each.seen_as) in kinds)


class SetAlias(Command, frozen=True, tag="SetAlias"):
    who: tuple[int, ...]
    seen_as: str = ""  # empty to reveal them

    def resolve(self, scene: NeutralScene) -> None:
        alias = checked_alias(self.seen_as)
        for who in self.who:
            if alias and scene[who].record.kind == "agent":
                raise Problem(f"The players know {scene[who].name}, who is one of their own.")
            scene.put(replace(scene[who], seen_as=alias))
        names = listed(scene[who].name for who in self.who)
        if alias:
            scene.say(_DISGUISED, names, alias, tone="muted")
        else:
            scene.say("The players now know {:name}.", names)
