"""Works out the chance of each total of a dice expression."""

from collections import Counter
from functools import lru_cache

from gamemanager.core import dice
from gamemanager.core.combat.rolls.odds import Distribution

# Counted over all the passes that it takes to add up the dice. More would take several frames.
MOST_TOTALS = 40_000


class TooManyDice(Exception):
    pass


@lru_cache(maxsize=64)
def totals(expression: str) -> Distribution:
    parsed = dice.parse(expression)
    # A d66 is rolled as two dice, of which the first counts ten times.
    tens = sum(abs(weight) > 1 for weight in parsed.weights)
    units = Counter(s for s, w in zip(parsed.sides, parsed.weights, strict=True) if abs(w) == 1)
    passes = 4 + units.total() - max(units.values(), default=0) + 60 * tens
    if passes * (parsed.highest - parsed.lowest) > MOST_TOTALS:
        raise TooManyDice
    distribution = Distribution.of_dice(units, parsed.lowest)
    for _ in range(tens):
        distribution = distribution.plus(Distribution.of(dict.fromkeys(range(0, 60, 10), 1 / 6)))
    return distribution
