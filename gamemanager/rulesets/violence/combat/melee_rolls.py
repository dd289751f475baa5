"""Describes the two rolls of a melee: what the gap between them does, and what each one needs."""

import re
from collections import defaultdict
from typing import NamedTuple

from gamemanager.core import dice
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.rolls.odds import Distribution, Odds, OddsBar, OddsSegment
from gamemanager.core.combat.rolls.prompts import KnownFaces, RollGroup, RollPrompt, RollTerms
from gamemanager.rulesets.violence.combat import rolls
from gamemanager.rulesets.violence.combat.dice_totals import TooManyDice, totals
from gamemanager.rulesets.violence.combat.harm import HarmResult
from gamemanager.rulesets.violence.model.state import ViolenceFighter

CLEAR_WIN, NARROW_WIN = 4, 2
BANDS = (
    (CLEAR_WIN, "Wins clearly", "good"),
    (NARROW_WIN, "Wins narrowly", "warning"),
    (-1, "Level", "muted"),
    (-3, "Loses narrowly", "text"),
    (-4, "Loses clearly", "bad"),
)


def band(gap: int) -> tuple[HarmResult, ...]:
    """Returns the harm to a fighter whose roll is `gap` above the other's, or below if negative."""
    if gap >= CLEAR_WIN:
        return ()
    return ("injured",) if gap >= NARROW_WIN else ("injured", "down")


def band_chances(mine: Distribution, theirs: Distribution) -> list[OddsSegment]:
    bands: dict[object, float] = defaultdict(float)
    for lead, chance in mine.lead_over(theirs, CLEAR_WIN).items():
        bands[band(lead), band(-lead)] += chance
    return [OddsSegment(name, bands[band(lead), band(-lead)], tone) for lead, name, tone in BANDS]


class MeleeRoll(NamedTuple):
    fighter: ViolenceFighter
    expression: str
    bonus: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def formula(self) -> str:
        return re.sub("^1d", "d", self.expression) + rolls.plus(self.bonus)

    def score(self, faces: tuple[int, ...]) -> int:
        return dice.parse(self.expression).total(faces) + self.bonus


def as_group(pair: list[MeleeRoll]) -> RollGroup:
    """Returns the attacker's roll and the defender's, to be made together."""

    def terms(side: int, known: KnownFaces) -> RollTerms:
        mine, other, faces = pair[side], pair[1 - side], known[1 - side]
        score = other.score(faces) if faces else None
        return RollTerms(
            mine.formula, _needs(mine, score), mine.modifiers, _odds(mine, other, score)
        )

    prompts = (
        RollPrompt(f"Melee for {fighter.name}", dice.parse(expression).sides, fighter.id)
        for fighter, expression, _, _ in pair
    )
    title = f"{pair[0].fighter.name} fights {pair[1].fighter.name}"
    return RollGroup(title, tuple(prompts), terms, lambda side, faces: pair[side].score(faces))


def _needs(mine: MeleeRoll, against: int | None) -> str:
    """Says what the dice themselves must show, before anything is added to them."""
    name, pool = mine.fighter.name, dice.parse(mine.expression)
    if against is None:
        return f"{name} needs a lead of {NARROW_WIN} to win, and {CLEAR_WIN} to win clearly"
    lowest, highest = pool.lowest - pool.bonus, pool.highest - pool.bonus
    level = against - mine.bonus - pool.bonus
    narrow, clear = level + NARROW_WIN, level + CLEAR_WIN
    if narrow > highest:
        return f"{name} cannot win"
    if clear <= lowest:
        return f"{name} wins clearly on any roll"
    wins = f"needs {narrow} to win" if narrow > lowest else "wins on any roll"
    if clear > highest:
        return f"{name} {wins}, and cannot win clearly"
    return f"{name} {wins}, and {'' if narrow > lowest else 'needs '}{clear} to win clearly"


def _odds(mine: MeleeRoll, other: MeleeRoll, against: int | None) -> Odds | None:
    try:
        own = totals(mine.expression).shifted(mine.bonus)
        theirs = (
            totals(other.expression).shifted(other.bonus)
            if against is None
            else Distribution(against)
        )
    except TooManyDice:
        return None
    segments = band_chances(own, theirs)
    lead = OddsSegment("to win", segments[0].chance + segments[1].chance)
    return Odds(lead, (OddsBar("", tuple(segments)),))
