"""Says what Careful fighters do in a rehearsal of 1001 Nights that Reckless ones do not."""

from collections.abc import Iterator

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import SimulatedFight
from gamemanager.rulesets.nights.analysis import estimates
from gamemanager.rulesets.nights.combat import harm, turns
from gamemanager.rulesets.nights.commands.attacks import SuppressLocations
from gamemanager.rulesets.nights.commands.simple_actions import Reposition
from gamemanager.rulesets.nights.commands.skill_actions import Aid, SkillAction
from gamemanager.rulesets.nights.model.effects import RANGED
from gamemanager.rulesets.nights.model.rules import Cover
from gamemanager.rulesets.nights.model.state import FULL, FightItem, NightsFight, NightsFighter

NightsRehearsal = SimulatedFight[NightsFight, NightsFighter]
USUAL_COVER = Cover("Half covered", penalty=2)  # house: with no map, there is always this much
WORTH_SUPPRESSING = 5  # dice
WORTH_RALLYING = 0.9  # times the helper's own attack, since whoever gets up also draws blows
NEARLY_BROKEN = 2  # Resilience; it is better to finish such a foe first


def cover(fight: NightsRehearsal, me: NightsFighter) -> list[Command]:
    """Takes cover from any foe who would rather shoot."""
    state = fight.state
    if me.cover or me.prone or not any(estimates.prefers_a_gun(state, f) for f in fight.foes(me)):
        return []
    return [Reposition(me.id, "cover", USUAL_COVER)]


def suppression(fight: NightsRehearsal, me: NightsFighter, weapon: FightItem) -> list[Command]:
    """Lays fire on two or more unarmoured foes, each of whom then draws a shot by attacking."""
    state = fight.state
    sheet = state.acting_sheet(me)
    if sheet.dice(RANGED, state.rules) < WORTH_SUPPRESSING:
        return []
    unarmoured = (f for f in fight.foes(me) if not any(each.stress for each in harm.worn(f)))
    area = fight.shuffled(unarmoured)[: sheet.skills.get(RANGED, 0)]
    targets = tuple(foe.id for foe in area)
    return [SuppressLocations(me.id, weapon.id, targets)] if len(targets) > 1 else []


def in_its_turn(state: NightsFight, action: SkillAction) -> Command:
    """Returns an action, or else the wait for its skill's place in the order."""
    skill = action.terms(state)[0]
    must_wait = turns.why_must_wait(state, state.fighters[action.actor], skill)
    return turns.Wait(action.actor, skill) if must_wait else action


def _fallen(fight: NightsRehearsal, me: NightsFighter) -> list[NightsFighter]:
    state = fight.state
    side = (each for each in state.fighters if each.side == me.side and not each.gone)
    return fight.shuffled(each for each in side if not state.able(each))


def rallying(fight: NightsRehearsal, me: NightsFighter, weapon: FightItem | None) -> list[Command]:
    """Gets a broken friend back up, if they are likely to do more than the helper's own attack."""
    state, options = fight.state, []
    if weapon and any(foe.sheet.current_resilience <= NEARLY_BROKEN for foe in fight.foes(me)):
        return []
    mine = estimates.weapon_worth(state.fighter_effects(me), weapon) if weapon else 0
    for friend in _fallen(fight, me):
        own, sheet = state.fighter_effects(friend), friend.sheet
        theirs = estimates.best_arms(own, False)[1]
        if own.unconscious or not (theirs and sheet.total_resilience and sheet.total_fortitude):
            continue
        mends = "Fortitude" if sheet.current_resilience else "Resilience"
        for aid in (
            Aid(actor=me.id, target=friend.id, skill="Command", mends=mends),
            Aid(actor=me.id, target=friend.id, skill="Medicurgy", mends=mends),
        ):
            gain = estimates.successes(aid, state) * estimates.weapon_worth(own, theirs)
            if gain > WORTH_RALLYING * mine:
                options.append((gain, aid))
    return [in_its_turn(state, max(options, key=lambda each: each[0])[1])] if options else []


def first_aid(fight: NightsRehearsal, me: NightsFighter) -> Iterator[Command]:
    """Yields an attempt on each death clock of the fighter's side."""
    state = fight.state
    side = [each for each in state.fighters if each.side == me.side and not each.gone]
    for patient in fight.shuffled(side):
        for hurt in patient.sheet.hurts:
            if hurt.dies_in is not None:
                yield in_its_turn(state, Aid(actor=me.id, target=patient.id, mends=hurt.id))


def _is_anybody_dying(state: NightsFight, side: str) -> bool:
    present = (each for each in state.fighters if each.side == side and not each.gone)
    return any(hurt.dies_in is not None for each in present for hurt in each.sheet.hurts)


def tend(fight: NightsRehearsal, side: str) -> None:
    """Gives everyone who is standing one try at first aid, unless a fire might fell them first."""
    if not _is_anybody_dying(fight.state, side):
        return
    waiting = {each.id for each in fight.state.fighters if fight.state.able(each)}
    if any(fight.state.fighters[who].burning for who in waiting):
        return
    last_round = fight.state.round + 1
    while waiting and fight.state.round <= last_round and _is_anybody_dying(fight.state, side):
        who = fight.state.turn
        if who is None or who not in waiting or fight.state.fighters[who].actions < FULL:
            fight.do(Next())
            continue
        is_tried = fight.do_first(first_aid(fight, fight.state.fighters[who]))
        if not (is_tried and fight.state.fighters[who].actions):  # or else they are still waiting
            waiting.remove(who)
