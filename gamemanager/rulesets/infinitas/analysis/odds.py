"""Works out each side's chance of winning the round."""

from functools import lru_cache

import icepool

from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.combat.rolls.odds import Odds, OddsBar, OddsSegment
from gamemanager.core.combat.state import Command
from gamemanager.rulesets.infinitas.combat.commands import RollAlone, passes
from gamemanager.rulesets.infinitas.combat.contest import Contest, winning_sides
from gamemanager.rulesets.infinitas.combat.special import InfinitasSpecial

MOST_SIDES = 6
VERDICTS = {
    frozenset({"ours"}): ("Wins", "good"),
    frozenset({"ours", "theirs"}): ("Ties", "muted"),
    frozenset({"theirs"}): ("Loses", "bad"),
}


@lru_cache(maxsize=256)
def _best(bonuses: tuple[int, ...]) -> icepool.Die[int]:
    """Returns the distribution of the highest total among contenders with these bonuses."""
    groups = [(icepool.d6 + bonus).highest(bonuses.count(bonus)) for bonus in set(bonuses)]
    return icepool.highest(groups)


def _of_check(bonus: int, against: int) -> Odds:
    faces = range(1, 7)
    chance = sum(passes(ours + bonus, theirs + against) for ours in faces for theirs in faces) / 36
    segments = OddsSegment("Passes", chance, "good"), OddsSegment("Fails", 1 - chance)
    return Odds(OddsSegment("to pass", chance), (OddsBar("", segments),))


def of(command: Command, state: Contest) -> Odds | None:
    if isinstance(command, InfinitasSpecial):
        return command.odds(state)
    if isinstance(command, RollAlone) and command.against is not None:
        return _of_check(total(command.adjust.active(command.offers(state)[0])), command.against)
    # In the order of joining, or the one bar would change sides when somebody dropped out.
    rolling = [fighter for fighter in state.contenders if fighter.busy_in <= state.round]
    left = {fighter.side for fighter in rolling}
    sides = list(dict.fromkeys(fighter.side for fighter in state.fighters if fighter.side in left))
    if len(sides) < 2:
        return None
    bonuses = [(fighter.side, total(state.modifiers(fighter))) for fighter in rolling]
    bars = []
    for side in sides[: 1 if len(sides) == 2 else MOST_SIDES]:
        ours, theirs = (
            _best(tuple(sorted(b for s, b in bonuses if (s == side) == own)))
            for own in (True, False)
        )
        verdict: icepool.Die[str] = icepool.map(
            lambda a, b: VERDICTS[frozenset(winning_sides([("ours", a), ("theirs", b)]))][0],
            ours,
            theirs,
        )
        segments = (
            OddsSegment(name, float(verdict.probability(name)), tone)
            for name, tone in VERDICTS.values()
        )
        bars.append(OddsBar(side, tuple(segments)))
    return Odds(
        None,
        tuple(bars),
        f"The first {MOST_SIDES} sides are shown." if len(sides) > MOST_SIDES else "",
    )
