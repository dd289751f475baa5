"""Says how a rehearsal plays Infinitas."""

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.playing.special_choice import SpecialChoice
from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.combat.tactics import Fate, SimulatedFight, Tactics
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.core.records.goals import Goal
from gamemanager.core.records.special_actions import HarmKind
from gamemanager.rulesets.infinitas.combat.commands import RollAlone, passes
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest
from gamemanager.rulesets.infinitas.combat.goal_work import GOALS
from gamemanager.rulesets.infinitas.combat.special import InfinitasSpecial

STATED = (
    "Everyone rolls every round, with the modifiers that they have now and, unless you have said "
    "otherwise, the skill that goes with what they have in hand. They play for the goals, and use "
    "any special action that helps. Dice never kill."
)
_D6 = range(1, 7)
SimulatedContest = SimulatedFight[Contest, Contender]


def _aptitude(state: Contest, me: Contender, task: Goal) -> float:
    work = GOALS.work(state, me.id, task)
    assert isinstance(work, RollAlone)
    lead = total(work.adjust.active(work.offers(state)[0])) - (work.against or 0)
    return sum([passes(ours + lead, theirs) for ours in _D6 for theirs in _D6]) / 36


def _play_for_goals(fight: SimulatedContest) -> None:
    for me in fight.shuffled(fight.state.contenders):
        fight.do_first(for_goals.errands(fight, me, _aptitude))
    # A whole side loses a point together, so the only way to guard anybody is to get them out.
    leaving = [
        me.id
        for me in fight.state.contenders
        if for_goals.should_flee(fight, me) or (me.points == 1 and for_goals.is_guarded(fight, me))
    ]
    if leaving:
        fight.do(TakeWayOut(tuple(leaving), "fled"))


def _harm_worth(victim: Contender, kind: HarmKind, amount: float) -> float:
    return 1 if kind == "grave" else amount / max(1, victim.points)


_SPECIALS = SpecialChoice(InfinitasSpecial, _harm_worth)


def _use_specials(fight: SimulatedContest, owners: list[Contender]) -> None:
    """They cost nothing, so any that helps is used. Chance says who gets theirs in first."""
    for me in fight.shuffled(owners):
        if fight.state.fighters[me.id].contending:
            fight.do_first(_SPECIALS.best(fight, fight.state.fighters[me.id]))


def _play_round(fight: SimulatedContest) -> None:
    if owners := [each for each in fight.state.fighters if each.record.special_actions]:
        _use_specials(fight, owners)
    if fight.state.goals:
        _play_for_goals(fight)
    if not fight.state.goals or fight.state.goals.status == "open":
        fight.do(Next())


TACTICS = Tactics[Contest, Contender](
    STATED,
    ("flee_at",),
    ("Loses a point", "Incapacitated", ""),
    lambda state, began, ended: Fate(ended.lost > began.lost, not ended.points, False),
    _play_round,
    round_in_play=lambda state: state.round + 1,
)
