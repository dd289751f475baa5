"""Searches for the rosters that give a wanted risk, and confirms them on other dice."""

from collections.abc import Callable, Sequence
from math import hypot
from typing import NamedTuple

from gamemanager.app.rehearsal.risk import Risk, RiskKind, risk_of
from gamemanager.app.rehearsal.simulation import (
    BATCH,
    BatchRunner,
    Rehearsal,
    RehearsalTally,
    play_here,
)
from gamemanager.app.rehearsal.variations import ChangedRehearsal, RosterChange, Variation

MOST_PROPOSALS = 3
SEARCH_BUDGET = 3  # whole rehearsals for each variation
CLEARLY = 1.3  # margins, which is about 99%, since a sample is looked at several times as it grows
LEAST_LEEWAY, MOST_LEEWAY = 0.02, 0.06
HOPELESS = 0.05  # the chance of winning under which a search adds no more foes


class Proposal(NamedTuple):
    change: RosterChange
    risk: Risk
    tally: RehearsalTally  # of the fights that confirmed it


class BalanceResult(NamedTuple):
    proposals: list[Proposal]
    is_reached: bool  # or else they are the nearest below and above, where there are any
    is_cut_short: bool = False  # the party nearly always lost before the risk was reached


def leeway(wanted: float) -> float:
    """Returns how far from the wanted risk a roster may be, and still be said to give it."""
    return max(LEAST_LEEWAY, min(MOST_LEEWAY, wanted / 4))


def most_fights(base: Rehearsal, variations: int) -> int:
    """Returns about the most fights that balancing can take, for a bar of progress."""
    return base.fights * (SEARCH_BUDGET * variations + min(2 * variations, MOST_PROPOSALS + 2))


class Balancer:
    def __init__(
        self,
        base: Rehearsal,
        changed: ChangedRehearsal,
        kind: RiskKind,
        wanted: float,
        play: BatchRunner = play_here,
        tell: Callable[[str, RosterChange], None] = lambda doing, change: None,
    ) -> None:
        """Prepares a search. `tell` is given a verb and a roster whenever that roster is played."""
        self._base, self._changed, self._play, self._tell = base, changed, play, tell
        self._side, self._kind, self._wanted = base.party, kind, wanted
        self._samples: dict[RosterChange, RehearsalTally] = {}
        self._left = 0  # fights in the budget of the variation under way
        self._is_cut_short = False

    def proposals(self, variations: Sequence[Variation]) -> BalanceResult:
        """Returns up to three rosters that give the risk, or else the nearest on each side."""
        least_wins = HOPELESS if self._kind == "death" else 0
        found = [self._neighbours(variation, least_wins) for variation in variations]
        # The best of each variation comes before any second best, so that the proposals differ.
        ranked = sorted(
            (
                (place, self._distance(change), change)
                for pair in found
                for place, change in enumerate(pair)
            )
        )
        candidates = list(dict.fromkeys(change for _, _, change in ranked))
        allowed, confirmed = leeway(self._wanted), dict[RosterChange, Proposal]()
        for change in [each for each in candidates if self._distance(each) <= allowed]:
            if len(confirmed) < MOST_PROPOSALS and not self._repeats(change, list(confirmed)):
                confirmed[change] = self._confirmed(change)
        if not any(self._miss(each) <= allowed for each in confirmed.values()):
            for is_above in (False, True):
                side = [c for c in candidates if (self._risk(c).chance >= self._wanted) == is_above]
                if side and (change := min(side, key=self._distance)) not in confirmed:
                    confirmed[change] = self._confirmed(change)
        nearest = sorted(confirmed.values(), key=self._miss)
        if good := [each for each in nearest if self._miss(each) <= allowed]:
            return BalanceResult(good[:MOST_PROPOSALS], True)
        below = [each for each in nearest if each.risk.chance < self._wanted]
        above = [each for each in nearest if each.risk.chance >= self._wanted]
        return BalanceResult(below[:1] + above[:1], False, self._is_cut_short and not above)

    def nearest(self, variation: Variation) -> Proposal:
        """Returns the roster whose risk is nearest to the wanted one, however far off that is."""
        return self._confirmed(self._neighbours(variation)[0])

    def _neighbours(self, variation: Variation, least_wins: float = 0) -> list[RosterChange]:
        """Returns the rosters just below and just above the wanted risk, the nearer first.

        It stops short of any roster against which the party wins less than `least_wins`.
        """
        self._left, rosters = SEARCH_BUDGET * self._base.fights, variation.rosters
        if variation.may_be_reversed:
            self._sample([rosters[0], rosters[-1]], 2 * BATCH)
            if self._risk(rosters[0]).chance > self._risk(rosters[-1]).chance:
                rosters = rosters[::-1]
        above = self._first_above(rosters, variation.start, least_wins)
        if above < len(rosters) and self._is_below(rosters[above]):
            self._is_cut_short = True
            return [rosters[max(0, above - 1)]]
        while True:
            pair = list(rosters[max(0, above - 1) : above + 1])
            self._sample_until_told_apart(pair)
            # More fights may have shown that an earlier, quicker look went the wrong way.
            is_too_high = above > 0 and not self._is_below(pair[0])
            is_too_low = above < len(rosters) and self._is_below(pair[-1])
            if is_too_high == is_too_low or self._left < 2 * BATCH:
                break
            above += -1 if is_too_high else 1
        if len(pair) == 2:
            return sorted(pair, key=self._distance)
        # Out of reach. The risk may peak before the end, as when a crowd wins without killing.
        rival = min((each for each in rosters if each in self._samples), key=self._distance)
        self._sample([pair[0], rival], min(self._base.fights // 4, self._left // 2))
        lead = self._distance(pair[0]) - self._distance(rival)
        return (
            [rival] if lead > hypot(self._risk(rival).margin, self._risk(pair[0]).margin) else pair
        )

    def _first_above(self, rosters: Sequence[RosterChange], start: int, least_wins: float) -> int:
        """Strides away from the start until the wanted risk is passed, and then halves the gap."""
        low, high, at, stride = -1, len(rosters), start, 1
        while high - low > 1:
            change = rosters[at]
            goes_on = self._proves_below(change) and not self._is_hopeless(change, least_wins)
            low, high = (at, high) if goes_on else (low, at)
            if low < 0:
                at = max(0, high - stride)
            elif high == len(rosters):
                at = min(high - 1, low + stride)
            else:
                at = (low + high) // 2
            stride *= 2
        return high

    def _proves_below(self, change: RosterChange) -> bool:
        """Plays a roster until it is clearly off, or has had a quarter of a rehearsal."""
        most = self._base.fights // 4
        self._sample([change], BATCH)
        while (done := self._samples[change].fights) < most and self._left > done:
            if self._distance(change) > CLEARLY * self._risk(change).margin:
                break
            self._sample([change], min(most, 2 * done))
        return self._is_below(change)

    def _sample_until_told_apart(self, pair: list[RosterChange]) -> None:
        """Plays two neighbours until it is clear which is nearer, or the budget is spent."""
        self._sample(pair, BATCH)
        while len(pair) == 2:
            low, high = map(self._risk, pair)
            lead = abs(low.chance + high.chance - 2 * self._wanted)
            vaguer = pair[low.margin < high.margin]
            done = self._samples[vaguer].fights
            more = min(done, self._base.fights - done, self._left)
            if lead > CLEARLY * hypot(low.margin, high.margin) or more < BATCH:
                return
            self._sample([vaguer], done + more)

    def _sample(self, changes: list[RosterChange], fights: int) -> None:
        """Brings the number of fights that each roster has had in the search up to `fights`."""
        for change in changes:
            so_far = self._samples.get(change, RehearsalTally())
            if (more := fights - so_far.fights) > 0:
                self._tell("Trying", change)
                self._samples[change] = so_far + self._played(change, f"{so_far.fights}", more)
                self._left -= more

    def _confirmed(self, change: RosterChange) -> Proposal:
        self._tell("Confirming", change)
        tally = self._played(change, "confirming", self._base.fights)
        return Proposal(change, risk_of(self._kind, self._side, tally), tally)

    def _played(self, change: RosterChange, purpose: str, fights: int) -> RehearsalTally:
        seed = "/".join((self._base.seed, *map(str, change), purpose))
        return self._changed(change)._replace(fights=fights, seed=seed).played(self._play)

    def _repeats(self, change: RosterChange, others: list[RosterChange]) -> bool:
        """Says whether another variation has already arrived at the very same roster."""

        def cast(change: RosterChange) -> list[tuple[str, str, int]]:
            return sorted((f.record.id, f.side, f.arrives) for f in self._changed(change).cast)

        return cast(change) in map(cast, others)

    def _risk(self, change: RosterChange) -> Risk:
        return risk_of(self._kind, self._side, self._samples[change])

    def _is_hopeless(self, change: RosterChange, least_wins: float) -> bool:
        """Says whether the party is all but sure to lose, with the wanted risk not yet near."""
        tally, is_off = self._samples[change], self._distance(change) > leeway(self._wanted)
        return is_off and tally.share(tally.wins[self._side]) < least_wins

    def _is_below(self, change: RosterChange) -> bool:
        return self._risk(change).chance < self._wanted

    def _distance(self, change: RosterChange) -> float:
        return abs(self._risk(change).chance - self._wanted)

    def _miss(self, proposal: Proposal) -> float:
        return abs(proposal.risk.chance - self._wanted)
