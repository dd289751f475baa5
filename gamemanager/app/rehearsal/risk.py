"""Defines the risks that a GM can ask for, and measures them."""

from typing import Literal, NamedTuple

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures

RiskKind = Literal["death", "failure"]
NAMED_RISKS = {"Easy": 0.05, "Tense": 0.2, "Deadly": 0.5}


class Risk(NamedTuple):
    """Holds a chance that was measured, and its 95% margin of error."""

    chance: float
    margin: float

    def __str__(self) -> str:
        return f"{percent(self.chance)} ± {max(1, round(100 * self.margin))}"


def risk_kinds(rehearsal: Rehearsal) -> dict[RiskKind, str]:
    """Returns the risks that apply, the usual one first, in words to follow “the chance that”."""
    failure = "the goal fails" if rehearsal.state.goals else "the party does not win"
    if not rehearsal.dead_word:
        return {"failure": failure}
    return {"death": f"one of the party ends up {rehearsal.dead_word}", "failure": failure}


def usual_risk_kind(rehearsal: Rehearsal) -> RiskKind:
    return next(iter(risk_kinds(rehearsal)))


def risk_of(kind: RiskKind, side: str, tally: RehearsalTally) -> Risk:
    count = tally.deaths[side] if kind == "death" else tally.fights - tally.wins[side]
    return Risk(tally.share(count), tally.margin(count))


def read_percentage(text: str) -> float:
    """Reads a risk that is typed as a percentage, and returns it as a share of 1."""
    try:
        figure = float(as_figures(text).strip().removesuffix("%").replace(",", "."))
    except ValueError:
        figure = -1
    if not 0 <= figure <= 100:
        raise Problem(f"“{text.strip()}” is not a percentage from 0 to 100.")
    return figure / 100
