"""Finds how many of one foe a side can beat, by rehearsing against more and more of them."""

from collections.abc import Sequence
from typing import NamedTuple

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.core.combat.commands import MOST_COMBATANTS

ALWAYS_TRIED = range(1, 9)
THEN = (10, 12, 16, 20, 25, 30, 40)  # for as long as they still win
SHARE_OF_FIGHTS = 4


class FoeCountSearch(NamedTuple):
    foe: str
    record: str  # the foe's id in the library
    foes_side: str
    side: str  # the one that is asking
    now: int
    numbers: tuple[int, ...]
    rehearsals: tuple[Rehearsal, ...]

    @classmethod
    def against(cls, whole: Rehearsal, like: int) -> "FoeCountSearch":
        foe = whole.state.fighters[like]
        side = next(each for each in whole.sides if each != foe.side)
        now = sum((f.record.id, f.side) == (foe.record.id, foe.side) for f in whole.cast)
        room = MOST_COMBATANTS - len(whole.state.fighters) + now
        numbers = tuple(n for n in sorted({*ALWAYS_TRIED, *THEN, now}) if n <= max(room, now))
        each = whole._replace(fights=max(1, whole.fights // SHARE_OF_FIGHTS))
        rehearsals = tuple(each.with_number(like, number) for number in numbers)
        return cls(foe.record.title, foe.record.id, foe.side, side, now, numbers, rehearsals)

    def is_won(self, tally: RehearsalTally) -> bool:
        return tally.share(tally.wins[self.side]) >= 0.5

    def is_enough(self, index: int, tally: RehearsalTally) -> bool:
        """Says whether the search can stop after the number of foes at that index."""
        return self.numbers[index] >= max(ALWAYS_TRIED[-1], self.now) and not self.is_won(tally)

    def played(self, tallies: Sequence[RehearsalTally]) -> list[tuple[int, RehearsalTally]]:
        return [(n, t) for n, t in zip(self.numbers, tallies, strict=True) if t.fights]

    def verdict(self, tallies: Sequence[RehearsalTally]) -> str:
        played = self.played(tallies)
        most = max((n for n, tally in played if self.is_won(tally)), default=0)
        if not most:
            return f"{self.foe}: even one is too many for {self.side} to win more often than not."
        too_many = next((n for n, _ in played if n > most), None)
        told = f"up to {most}" if too_many == most + 1 else f"at least {most}"
        told += f" but not {too_many}" if too_many not in (None, most + 1) else ""
        return f"{self.foe}: {self.side} can take {told}, and still win more often than not."
