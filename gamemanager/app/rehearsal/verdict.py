"""Puts a rehearsal's result into one sentence."""

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.core.combat.goals.wording import sentence_in
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.records.goals import Goal
from gamemanager.core.text import dotted, listed

# The least chance of winning for which each is said.
JUDGEMENTS = (
    (0.9, "An easy fight"),
    (0.65, "A likely win"),
    (0.35, "A toss-up"),
    (0.1, "Long odds"),
    (0, "A massacre"),
)
MOST_GOALS_NAMED = 3
# The least chance of a death for which each is said of a win. They lie between the named risks.
COSTS = ((0.35, "A costly win"), (0.125, "A tense fight"))


def verdict(rehearsal: Rehearsal, tally: RehearsalTally) -> str:
    """Returns the result from the party's point of view, with how often one of them dies."""
    side, dead = rehearsal.party, rehearsal.dead_word
    wins, draws, deaths = (
        tally.share(count) for count in (tally.wins[side], tally.draws, tally.deaths[side])
    )
    fate = f"one of them ends up {dead} in {percent(deaths)}"
    toll = f", and {fate if deaths else f'none of them ends up {dead}'}" if dead else ""
    if rehearsal.state.goals and rehearsal.state.goals.plan.side == side:
        return f"{aim(rehearsal)}: {side} succeed in {percent(wins)} of fights{toll}."
    if draws > 0.5:
        return f"A stalemate: nobody wins {percent(draws)} of the time, and {side} {percent(wins)}."
    judgement = next(words for least, words in JUDGEMENTS if wins >= least)
    if wins < 0.1 and tally.share(tally.wipe_outs[side]) < 0.5:
        judgement = "A rout"
    elif wins >= 0.65:
        judgement = next((words for least, words in COSTS if deaths >= least), judgement)
    return f"{judgement} for {side}: they win {percent(wins)} of fights{toll}."


def aim(rehearsal: Rehearsal) -> str:
    """Says in a few words what the goals are, with the winning ones first."""
    state = rehearsal.state
    assert state.goals
    plan = state.goals.plan
    if len(plan.goals) > MOST_GOALS_NAMED:
        return f"All {len(plan.goals)} goals" if plan.needs_all else "The goals"

    def clause(goal: Goal) -> str:
        words = goal.brief if goal.kind == "deadline" else sentence_in(state, goal)
        return words if goal.kind == "task" and goal.text else words[0].lower() + words[1:]

    wins = [clause(goal) for goal in plan.goals if goal.can_win] or ["beat every foe"]
    deadlines = [clause(goal) for goal in plan.goals if goal.kind == "deadline"]
    guarded = [clause(goal) for goal in plan.goals if goal.kind == "protect"]
    won = " ".join((listed(wins, "and" if plan.needs_all else "or"), *deadlines))
    words = ", and ".join((won, *guarded))
    return words[0].upper() + words[1:]


def in_brief(rehearsal: Rehearsal, tally: RehearsalTally) -> str:
    """Returns the verdict's two figures, in few enough words for a list."""
    side, dead = rehearsal.party, rehearsal.dead_word
    wins, deaths = (percent(tally.share(each[side])) for each in (tally.wins, tally.deaths))
    won = "Goal met" if rehearsal.state.goals else "Won"
    return dotted(f"{won} {wins}", f"someone {dead} {deaths}" if dead else "")
