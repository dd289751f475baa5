"""What the players may see of a fight. It is built up from what is safe, not cut down to it."""

import re
from itertools import dropwhile
from typing import Any, NamedTuple

from gamemanager.app.fight import LiveFight
from gamemanager.core.fight import Badge, Standing
from gamemanager.core.log import Rolled

RECENT_STEPS = 30


class Seen(NamedTuple):
    name: str
    portrait: str
    line: str
    badges: tuple[Badge, ...]
    acting: bool
    out: bool


class LastRoll(NamedTuple):
    name: str
    dice: tuple[Rolled, ...]


def _is_player(fighter: Any) -> bool:
    return bool(fighter.record.kind == "agent" and not fighter.hidden)


def _seen(fight: LiveFight, standing: Standing) -> Seen:
    fighter, fighters = fight.state.fighters[standing.id], fight.state.fighters
    name, line, badges = fighter.name, standing.line, standing.badges
    if not _is_player(fighter):
        # A number on the end would count those of its kind that have not been seen.
        if any(f.record.id == fighter.record.id and (f.hidden or f.arrives) for f in fighters):
            name = re.sub(r" \d+$", "", name)
        hurt = any(badge.text[0].isdigit() for badge in badges)
        plain = (
            badge._replace(text=re.split(r"[,\d×−]", badge.text)[0].strip())
            for badge in badges
            if badge.tone != "good"
        )
        line, badges = (
            "",
            (*(badge for badge in plain if badge.text), *[Badge("Hurt", "warning")] * hurt),
        )
    conditions = tuple(Badge(each.name) for each in fighter.conditions)
    return Seen(
        name, fighter.record.portrait, line, badges + conditions, standing.acting, standing.out
    )


def order(fight: LiveFight) -> list[Seen]:
    standings = fight.combat.standings(fight.state)
    return [_seen(fight, each) for each in standings if not fight.state.fighters[each.id].hidden]


def last_rolls(fight: LiveFight) -> list[LastRoll]:
    """Each player's latest bare dice, from the last step in which any rolled.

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


def up_next(seen: list[Seen]) -> Seen | None:
    """Within the round, since the next may have a new order."""
    after = list(dropwhile(lambda each: not each.acting, seen))[1:]
    return next((each for each in after if not each.out), None)
