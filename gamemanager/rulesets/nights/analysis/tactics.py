"""Chooses every fighter's actions when a fight is rehearsed."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import Fate, PlayLevel, Tactics
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.analysis import answers, careful_play, estimates
from gamemanager.rulesets.nights.analysis.careful_play import NightsRehearsal
from gamemanager.rulesets.nights.analysis.estimates import best_arms
from gamemanager.rulesets.nights.combat import strikes, turns
from gamemanager.rulesets.nights.commands import skill_actions
from gamemanager.rulesets.nights.commands.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.model.effects import RANGED
from gamemanager.rulesets.nights.model.rules import DISTANCES
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FULL,
    SLOW,
    FightItem,
    NightsFight,
    NightsFighter,
)

STATED = (
    "Each first deals with a grapple, a fire, a jam or an empty gun. Grenades go first, and "
    "catch two foes. Shots are aimed, at Short range. Everyone defends when they can, and players "
    "pray after a miss. Successes buy the Stress that breaks a foe, or else a critical, or else "
    "Stress."
)
LEVELS: dict[PlayLevel, str] = {
    "reckless": "They attack with their best weapon, use special actions and play for the goals.",
    "careful": (
        "They also take cover, suppress and get broken friends up. They aid the dying when there "
        "is nobody to attack."
    ),
}
WORTH_A_BURST = 9  # dice
_RESILIENCE, _COVER = attrgetter("sheet.current_resilience"), attrgetter("cover")
# Whom each of those who tie has chosen to attack, before any of them rolls.
Aims = Mapping[int, int]


def _escapes(me: NightsFighter, state: NightsFight) -> list[Command]:
    """List the commands that would get the fighter out of a grapple or a fire."""
    skill = max(
        skill_actions.ESCAPES, key=lambda skill: state.acting_sheet(me).dice(skill, state.rules)
    )
    options: list[Command] = []
    if me.held_by is not None:
        options.append(skill_actions.BreakFree(actor=me.id, skill=skill))
    if me.burning:
        options.append(skill_actions.Douse(actor=me.id, patient=me.id))
    return options


def _target(
    fight: NightsRehearsal, me: NightsFighter, besides: int | None = None
) -> NightsFighter | None:
    state = fight.state
    reachable = foes = fight.foes(me)
    if any(map(_COVER, foes)):
        reachable = [foe for foe in foes if not strikes.out_of_reach(foe)] or foes
    if besides is not None:
        reachable = [foe for foe in reachable if foe.id != besides]
    if not reachable:
        return None
    if state.goals:
        reachable = for_goals.first_targets(fight, me, reachable)
    if not state.tie:
        return fight.pick(me, reachable, _RESILIENCE)
    return fight.pick(me, reachable, lambda foe: state.acting_sheet(foe).current_resilience)


def _specials(
    fight: NightsRehearsal, me: NightsFighter, weapon: FightItem | None, foe: NightsFighter
) -> list[Command]:
    """Lists the special actions that beat an attack on that foe with that weapon."""
    if not me.record.special_actions:
        return []
    to_beat = estimates.attack_worth(fight.state.fighter_effects(me), weapon, foe)
    return [*estimates.SPECIALS.best(fight, me, to_beat)]


def _answering(fight: NightsRehearsal, me: NightsFighter, aims: Aims) -> tuple[int, ...]:
    """List those of a tie who mean to attack this fighter with what they have in hand."""
    state, found = fight.state, []
    for who, aim in aims.items():
        if aim == me.id and state.yet_to_act(foe := state.fighters[who]):
            grenades, weapon = best_arms(state.fighter_effects(foe), fight.at_range(foe, me))
            busy = foe.held_by is not None or foe.burning or _specials(fight, foe, weapon, me)
            if weapon == foe.weapon and not (
                busy or (grenades and fight.orders[foe.side].grenades)
            ):
                found.append(who)
    return tuple(found)


def _for_goals(fight: NightsRehearsal, me: NightsFighter) -> Iterator[Command]:
    for errand in for_goals.errands(fight, me, estimates.aptitude):
        if not isinstance(errand, skill_actions.SkillAction):
            yield errand
        elif me.actions == FULL:
            yield careful_play.in_its_turn(fight.state, errand)


def _fled(fight: NightsRehearsal, who: int) -> bool:
    """Runs for the way out, through any fire. Returns whether the fighter's turn is over."""
    round, me = fight.state.round, fight.state.fighters[who]
    if me.prone:
        fight.do_first([Reposition(who, "stand")])
    if not (fight.state.turn == who and fight.do_first([Reposition(who, "move")])):
        return fight.state.turn != who
    if fight.state.turn == who and not fight.state.fighters[who].prone:
        fight.do_first([TakeWayOut((who,), "fled")])
    return fight.state.turn != who or fight.state.round != round


def _attacks(fight: NightsRehearsal, me: NightsFighter, aims: Aims) -> list[Command]:
    """Lists how the fighter would like to go on with an attack, best first."""
    state, has_time, is_careful = fight.state, me.actions >= SLOW, fight.is_careful(me)
    chosen = state.fighters[aims[me.id]] if me.id in aims else None
    if not (foe := chosen if chosen and state.able(chosen) else _target(fight, me)):
        return [*careful_play.first_aid(fight, me)] if is_careful and me.actions == FULL else []
    is_guarded = bool(state.goals) and for_goals.is_guarded(fight, me)
    grenades, weapon = best_arms(state.fighter_effects(me), is_guarded or fight.at_range(me, foe))
    options: list[Command] = []
    if me.actions == FULL and (is_careful or state.goals):
        options += _precautions(fight, me, weapon, is_guarded)
    if has_time and me.record.special_actions:
        options += _specials(fight, me, weapon, foe)
    if grenades and has_time and fight.orders[me.side].grenades:
        spared = for_goals.wanted_alive(state, me.side)
        caught = (each for each in (foe, _target(fight, me, foe.id)) if each)
        if near := tuple([(each.id, DISTANCES[0]) for each in caught if each.id not in spared]):
            options += [Grenade(me.id, grenade.id, near) for grenade in grenades]
    if weapon and weapon.id in me.dropped:
        options.append(Handle(me.id, "pick up", weapon.id))
    if weapon and has_time:
        options += _with_weapon(fight, me, weapon, foe, _answering(fight, me, aims) if aims else ())
    return options


def _precautions(
    fight: NightsRehearsal, me: NightsFighter, weapon: FightItem | None, is_guarded: bool
) -> list[Command]:
    """Lists what comes before an attack for the Careful, and for those who have to last."""
    state, is_careful, options = fight.state, fight.is_careful(me), []
    has_time = is_careful and not for_goals.is_hurrying(state, me)
    if has_time:
        options += careful_play.rallying(fight, me, weapon)
    takes_cover = has_time or for_goals.is_holding_out(state, me)
    # Cover lasts until they move, so it is not for those who mean to close in.
    if is_guarded or (takes_cover and estimates.prefers_a_gun(state, me)):
        options += careful_play.cover(fight, me)
    if is_careful and not weapon:
        options += careful_play.first_aid(fight, me)
    return options


def _with_weapon(
    fight: NightsRehearsal,
    me: NightsFighter,
    weapon: FightItem,
    foe: NightsFighter,
    answering: tuple[int, ...],
) -> list[Command]:
    state = fight.state
    options: list[Command] = []
    if weapon.id in me.jammed:
        options.append(skill_actions.Unjam(actor=me.id, weapon=weapon.id))
    if weapon.id in me.empty:
        options.append(Handle(me.id, "reload", weapon.id))
    if turns.why_must_wait(state, me, skill := turns.usual_skill(weapon)):
        options.append(turns.Declare(((me.id, skill),)))
    if me.actions == FULL and not weapon.melee and (weapon.equipped or weapon.natural):
        if fight.orders[me.side].burst > 1 and weapon.effects(state.rules).source_of("auto-fire"):
            if fight.is_careful(me):
                options += careful_play.suppression(fight, me, weapon)
            is_skilled = state.acting_sheet(me).dice(RANGED, state.rules) >= WORTH_A_BURST
            if is_skilled and (other := _target(fight, me, foe.id)):
                options.append(AutoFire(me.id, weapon.id, (foe.id, other.id), answering=answering))
        if not me.aiming:
            options.append(Ready(me.id, "aim"))
    options.append(Attack(me.id, foe.id, weapon.id, answering=answering))
    return options


def _has_errand(fight: NightsRehearsal, me: NightsFighter) -> bool:
    errand = next(for_goals.errands(fight, me, estimates.aptitude), None)
    return errand is not None or for_goals.should_flee(fight, me)


def _take_moment(fight: NightsRehearsal) -> None:
    """Play the next turn, or the turns of all who tie for it."""
    state = fight.state
    if state.turn is None:
        fight.do(Next())
        return
    first = state.fighters[state.turn]
    if not (others := state.tied_with(first)):
        _take_turn(fight, first.id, {})
        return
    tied = [first, *others]
    # Somebody has to be first to draw a Defend or an overwatch shot, so chance says who.
    fight.chance.shuffle(tied)
    fighting = [me for me in tied if not _has_errand(fight, me)] if state.goals else tied
    aims = {me.id: foe.id for me in fighting if (foe := _target(fight, me))}
    for me in tied:
        now = fight.state
        if now.round != state.round or now.turn is None:
            return
        if now.turn != me.id:
            waiting = now.fighters[me.id]
            if not (now.at_once(now.fighters[now.turn], waiting) and now.able(waiting)):
                continue
            fight.do(turns.HandOver(me.id))
        if fight.state.turn == me.id:
            _take_turn(fight, me.id, aims)


def _take_turn(fight: NightsRehearsal, who: int, aims: Aims) -> None:
    round = fight.state.round
    for _ in range(FULL + 1):
        me = fight.state.fighters[who]
        if fight.state.goals and me.actions and for_goals.should_flee(fight, me):
            if _fled(fight, who):
                return
            me = fight.state.fighters[who]
        if not (me.actions and _acted(fight, me, aims)):
            break
        if fight.state.turn != who or fight.state.round != round:
            return
    fight.do(Next())


def _acted(fight: NightsRehearsal, me: NightsFighter, aims: Aims) -> bool:
    """Does the best thing that the rules allow the fighter now. Returns whether there was one."""
    state, has_time = fight.state, me.actions >= SLOW
    in_trouble = has_time and (me.held_by is not None or me.burning)
    if in_trouble and fight.do_first(_escapes(me, state)):
        return True
    if has_time and state.goals and fight.do_first(_for_goals(fight, me)):
        return True
    options = _attacks(fight, me, aims) if has_time or me.dropped else []
    if me.prone and me.actions == FAST:
        options.append(Reposition(me.id, "stand"))
    options.append(Ready(me.id, "defend"))
    return _did_one(fight, options, fight.orders[me.side].focus)


def _did_one(fight: NightsRehearsal, options: list[Command], focused: bool = False) -> bool:
    for command in options:
        try:
            fight.do(command)
        except Problem:
            continue
        # Taking aim changes nothing that the choice of a focused shot rests on.
        aimed = type(command) is Ready and command.how == "aim"
        if not (aimed and focused):
            return True
    return False


def _fate(state: NightsFight, began: NightsFighter, ended: NightsFighter) -> Fate:
    was, now = began.sheet, ended.sheet
    dying = ended.dead or any(hurt.dies_in is not None for hurt in now.hurts)
    down = not state.able(replace(ended, left=False, id=-1))
    worse = (
        now.current_resilience < was.current_resilience
        or now.current_fortitude < was.current_fortitude
    )
    return Fate(worse or down or len(now.hurts) > len(was.hurts), down, dying)


TACTICS = Tactics[NightsFight, NightsFighter](
    STATED,
    ("level", "focus", "rounds_at_range", "burst", "grenades", "flee_at"),
    ("Hurt", "Broken", "Dying"),
    _fate,
    _take_moment,
    answers.choose,
    tend=careful_play.tend,
    levels=LEVELS,
)
