"""Words a player's rolls for the strip, and reads them back from the journal for the log."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.logs.log import LogLine, LogPart, Rolled
from gamemanager.core.combat.own_rolls import PLAYER
from gamemanager.core.records.record_types import Evening

_FACE = re.compile(r"\[([0-9]{1,3})\]")
_NAME = "{:name} "


class LoggedEntry(NamedTuple):
    at: int  # in seconds since 1970
    lines: list[LogLine]  # the first is its headline


def summary(title: str, lines: Sequence[LogLine]) -> list[LogLine]:
    """Returns a headline, which has the player's dice if there is one roll, and then the rest."""
    own = [n for n, line in enumerate(lines) if line.by == PLAYER]
    if not own and len(lines) == 1 and any(isinstance(p, Rolled) for p in lines[0].parts):
        own = [0]
    if len(own) != 1:
        return [LogLine(_NAME.strip(), (title,)), *lines]
    place = own[0]
    template, parts = lines[place].template, lines[place].parts
    if template.startswith(_NAME):
        template, parts = template.removeprefix(_NAME), parts[1:]
    rest = [*lines[1:place], *lines[place + 1 :]]  # the first says what the title says
    if parts and isinstance(modifiers := parts[-1], tuple):
        parts = (*parts[:-1], ())
        if modifiers:
            rest.append(LogLine("{}", (", ".join(each.text for each in modifiers),), "muted"))
    return [LogLine(f"{_NAME} {template}", (title, *parts)), *rest]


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
            first, *rest = entry.text.split("\n")
            lines = [_with_dice(first, _NAME.strip()), *map(_with_dice, rest)]
            found.append(LoggedEntry(entry.at, lines))
            if len(found) == most:
                return found
    return found
