"""Puts a rehearsal's result into one sentence."""

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.core.combat.odds import percent

# The least chance of winning for which each is said.
JUDGEMENTS = (
    (0.9, "An easy fight"),
    (0.65, "A likely win"),
    (0.35, "A toss-up"),
    (0.1, "Long odds"),
    (0, "A massacre"),
)
WITHOUT_GOALS = "The goals were not played: a win here means being the last side standing."


def verdict(rehearsal: Rehearsal, tally: RehearsalTally) -> str:
    """Returns the result from the first side's point of view, and says what it leaves out."""
    sentence = _sentence(rehearsal, tally)
    return f"{sentence} {WITHOUT_GOALS}" if rehearsal.state.goals else sentence


def _sentence(rehearsal: Rehearsal, tally: RehearsalTally) -> str:
    side = rehearsal.sides[0]
    wins, draws, deaths = (
        tally.share(count) for count in (tally.wins[side], tally.draws, tally.deaths[side])
    )
    if draws > 0.5:
        return f"A stalemate: nobody wins {percent(draws)} of the time, and {side} {percent(wins)}."
    judgement = next(words for least, words in JUDGEMENTS if wins >= least)
    if wins < 0.1 and tally.share(tally.wipe_outs[side]) < 0.5:
        judgement = "A rout"
    elif wins >= 0.65 and deaths >= 0.25:
        judgement = "A costly win"
    dead = rehearsal.ruleset.engine.tactics.words[2].lower()
    fate = (
        f"one of them ends up {dead} in {percent(deaths)}"
        if deaths
        else f"none of them ends up {dead}"
    )
    toll = f", and {fate}" if dead else ""
    return f"{judgement} for {side}: they win {percent(wins)} of fights{toll}."
