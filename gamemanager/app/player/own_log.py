"""Words a player's rolls for the strip, and reads them back from the journal for the log."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.logs.log import LogLine, LogPart, Rolled, plain
from gamemanager.core.combat.own_rolls import PLAYER
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.records.record_types import Evening
from gamemanager.core.value import replace

_FACE = re.compile(r"\[([0-9]{1,3})\]")
_NAME = "{:name} "
_OF_SHEETS = ("time", "wound")  # whose entries have a name, a colon, and then all that happened


class LoggedEntry(NamedTuple):
    at: int  # in seconds since 1970
    lines: list[LogLine]  # the first is its headline


def summary(title: str, lines: Sequence[LogLine]) -> list[LogLine]:
    """Returns a headline, which has the player's dice if there is one roll, and then the rest."""
    own = [n for n, line in enumerate(lines) if line.by == PLAYER]
    if not own and len(lines) == 1 and any(isinstance(p, Rolled) for p in lines[0].parts):
        own = [0]
    if len(own) == 2 and len(lines[own[0]].parts) == 1 < len(lines[own[1]].parts):
        return summary(title, _as_rerolled(lines, *own))
    if len(own) != 1:
        return [LogLine(_NAME.strip(), (title,)), *lines[bool(own) :]]
    # The first line says what the title says, unless it has the dice.
    before, dice, after = lines[1 : own[0]], lines[own[0]], list(lines[own[0] + 1 :])
    template, parts = dice.template, dice.parts
    if template.startswith(_NAME):
        template, parts = template.removeprefix(_NAME), parts[1:]
    if len(parts) == 1 and after:  # bare dice, whose meaning comes last
        verdict = after.pop()
        template, parts = f"{template}  {{:{verdict.tone}}}", (*parts, plain(verdict))
    elif _modifiers(dice):
        parts = (*parts[:-1], ())
    working = ", ".join(each.text for line in (*before, dice) for each in _modifiers(line))
    return [
        LogLine(f"{_NAME} {template}", (title, *parts)),
        *after,
        *([LogLine("{}", (working,), "muted")] if working else []),
    ]


def _as_rerolled(lines: Sequence[LogLine], first: int, again: int) -> list[LogLine]:
    """Puts the dice of a reroll in place of the first ones, and keeps the rest of its line."""
    reroll, found = lines[again], list(lines)
    dice = tuple(part for part in reroll.parts if isinstance(part, Rolled))
    words = tuple("for" if isinstance(part, Rolled) else part for part in reroll.parts)
    found[first], found[again] = replace(lines[first], parts=dice), LogLine(reroll.template, words)
    return found


def _modifiers(line: LogLine) -> tuple[Modifier, ...]:
    return line.parts[-1] if line.parts and isinstance(line.parts[-1], tuple) else ()


def _with_dice(text: str, look: str = "{}") -> LogLine:
    """Returns a line of the journal, with each “[11]” as a die again."""
    pieces = _FACE.split(text)
    parts: list[LogPart] = [
        Rolled((0,), (int(piece),)) if n % 2 else piece for n, piece in enumerate(pieces)
    ]
    return LogLine(look + "{}" * (len(parts) - 1), tuple(parts))


def entries(campaign: Campaign, most: int) -> list[LoggedEntry]:
    """Returns the latest entries, the newest first."""
    found: list[LoggedEntry] = []
    rows = sorted(campaign.index.of_kinds(["evening"]), key=lambda row: -row.changed)
    for evening in campaign.readable(rows[:most]):
        for entry in reversed(evening.entries) if isinstance(evening, Evening) else ():
            text = entry.text.replace(": ", "\n", 1) if entry.category in _OF_SHEETS else entry.text
            first, *rest = text.split("\n")
            lines = [_with_dice(first, _NAME.strip()), *map(_with_dice, rest)]
            found.append(LoggedEntry(entry.at, lines))
            if len(found) == most:
                return found
    return found
