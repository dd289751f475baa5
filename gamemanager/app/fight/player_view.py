"""Builds what the players see of a fight, from only those parts that are safe to show."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.fight.play import uneventful
from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.goals.wording import GoalLine, public_goal_lines
from gamemanager.core.combat.logs.log import Rolled
from gamemanager.core.combat.names.aliases import alias_of, with_aliases
from gamemanager.core.combat.rolls.prompts import Answer, Faces, Prompt, RollPrompt, Unanswered
from gamemanager.core.combat.state import HURT, Badge, Combatant, FightState, TrackerRow
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold
from gamemanager.core.value import replace

RECENT_STEPS = 30


class PlayerViewRow(NamedTuple):
    name: str
    portrait: str
    line: str
    badges: tuple[Badge, ...]
    acting: bool
    out: bool


class LastRoll(NamedTuple):
    name: str
    dice: tuple[Rolled, ...]


def _is_player(fighter: Combatant) -> bool:
    return fighter.record.kind == "agent" and not fighter.hidden


def _name(fight: LiveFight, who: int) -> str:
    """Returns the name that the players see.

    A foe loses the number on the end of its name if that would count unseen foes of its kind.
    """
    fighter, fighters = fight.state.fighters[who], fight.state.fighters
    if fighter.seen_as:
        return alias_of(fight.state, fighter)
    unseen = (fold(f.record.title) for f in fighters if f.hidden or f.arrives)
    if _is_player(fighter) or fighter.name == fighter.record.title:
        return fighter.name
    return (
        re.sub(r" \d+$", "", fighter.name) if fold(fighter.record.title) in unseen else fighter.name
    )


def _foe_badges(badges: tuple[Badge, ...]) -> tuple[Badge, ...]:
    """Keeps only what each badge says the players see. Wounds become one badge, at the end."""
    seen = [Badge(badge.players_see, badge.tone) for badge in badges if badge.players_see]
    others = tuple(badge for badge in seen if badge.text != HURT)
    return others if len(others) == len(seen) else (*others, Badge(HURT, "warning"))


def _player_row(fight: LiveFight, row: TrackerRow) -> PlayerViewRow:
    fighter = fight.state.fighters[row.id]
    name, line, badges = _name(fight, row.id), row.line, row.badges
    if not _is_player(fighter):
        line, badges = "", _foe_badges(badges)
    conditions = tuple(Badge(each.name) for each in fighter.conditions)
    told = partial(with_aliases, fight.state)
    badges = tuple(
        Badge(told(each.text), each.tone, told(each.players_see)) for each in badges + conditions
    )
    portrait = "" if fighter.seen_as else fighter.record.portrait
    return PlayerViewRow(name, portrait, told(line), badges, row.acting, row.out)


def order(fight: LiveFight) -> list[PlayerViewRow]:
    """Describes the fight as if those who are hidden had never joined it."""
    state, marked = fight.state, _shown_as_acting(fight)
    fighters = tuple(replace(f, left=True, way_out="") if f.hidden else f for f in state.fighters)
    is_secret = state.goals and any(
        g.kind == "task" and not g.public for g in state.goals.plan.goals
    )
    seen = replace(state, fighters=fighters, goals=None if is_secret else state.goals)
    standings = full_order(fight.combat, seen)
    return [_player_row(fight, each._replace(acting=each.id == marked)) for each in standings]


def goals(fight: LiveFight) -> list[GoalLine]:
    """Returns the goals that the players may see, with the names that they know."""
    lines = public_goal_lines(fight.combat, fight.state, lambda fighter: _name(fight, fighter.id))
    return [each._replace(text=with_aliases(fight.state, each.text)) for each in lines]


def _acting(fight: LiveFight, state: FightState) -> int | None:
    return next((each.id for each in fight.combat.standings(state) if each.acting), None)


def _lowest_dice(prompt: Prompt) -> Answer | None:
    return Faces((1,) * len(prompt.sides)) if isinstance(prompt, RollPrompt) else uneventful(prompt)


def _turns_to_come(fight: LiveFight) -> Iterator[int]:
    """Passes the turn on a copy of the fight, since the listed order is not always the real one.

    It stops with the round, as the next may have a new order. Nobody hidden is among them.
    """
    state = fight.state
    for _ in state.fighters if _acting(fight, state) is not None else ():
        try:
            state, _ = fight.combat.resolve(Next(), state, GameTable(source=_lowest_dice))
        except (Problem, Unanswered):
            return
        if state.round != fight.state.round or (who := _acting(fight, state)) is None:
            return
        if not state.fighters[who].hidden:
            yield who


def _shown_as_acting(fight: LiveFight) -> int | None:
    """Returns whose turn the players are shown. A hidden foe's looks like its neighbour's."""
    fighters, acting = fight.state.fighters, _acting(fight, fight.state)
    if acting is None or not fighters[acting].hidden:
        return acting
    to_come = list(_turns_to_come(fight))
    standings = fight.combat.standings(fight.state)
    able = [s.id for s in standings if not (s.out or fighters[s.id].hidden or s.id in to_come)]
    return next(iter(able[-1:] + to_come), None)


def up_next(fight: LiveFight) -> str:
    """Returns the name of whoever the players will see acting next, within the round."""
    marked = _shown_as_acting(fight)
    who = next((each for each in _turns_to_come(fight) if each != marked), None)
    return "" if who is None else _name(fight, who)


def last_rolls(fight: LiveFight) -> list[LastRoll]:
    """Returns each player's latest bare dice, from the last step in which any rolled.

    The modifiers, and a foe's dice, would give its figures away.
    """
    cursor = fight.row.cursor
    steps = fight.log(max(0, cursor - RECENT_STEPS), cursor)
    for lines in reversed([*steps, fight.waiting.table.lines if fight.waiting else ()]):
        rolls = {
            line.by: LastRoll(roller.name, tuple(p for p in line.parts if isinstance(p, Rolled)))
            for line in lines
            if line.by is not None and _is_player(roller := fight.state.fighters[line.by])
        }
        if rolls:
            return list(rolls.values())
    return []
