"""Chooses every fighter's actions and answers when a fight is rehearsed."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.prompts import ChoicePrompt, Picks, Prompt
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import Fate, SimulatedFight, Tactics
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import strikes, turns
from gamemanager.rulesets.nights.combat.rolls import PRAY, SecondChance
from gamemanager.rulesets.nights.combat.spends import PurchaseOptions, SpendPrompt
from gamemanager.rulesets.nights.commands import skill_actions
from gamemanager.rulesets.nights.commands.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.model.effects import ATTACK, MELEE, RANGED
from gamemanager.rulesets.nights.model.rules import DISTANCES
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FAST,
    FULL,
    SLOW,
    FighterEffects,
    FightItem,
    NightsFight,
    NightsFighter,
)

DESCRIPTION = (
    "Each first deals with a grapple, a fire, a jam or an empty gun, and throws any grenade, at "
    "two "
    "foes. Then they use whichever weapon gives the most dice and Stress: aiming before a shot, "
    "and "
    "holding a Defend after a blow. With a burst of 2 or more, a big pool auto-fires at two foes. "
    "Everyone defends when they can. Successes buy the Stress that breaks a foe, or else a "
    "critical, "
    "or else Stress. Players pray after a miss. Shots are at Short range. Nobody gives first aid. "
    "Those who tie choose their targets before any of them rolls, and are taken in a random order."
)
WORTH_A_BURST = 9  # dice
STRESSING = ("Shock", "Stun", "Subdue", "Intimidate")  # best first
_RESILIENCE = attrgetter("sheet.current_resilience")
# Whom each of those who tie has chosen to attack, before any of them rolls.
Aims = Mapping[int, int]


def _worth(own: FighterEffects, weapon: FightItem) -> int:
    effects = weapon.effects(own.rules).unconditional
    dice = own.figures.dice(MELEE if weapon.melee else RANGED, own.rules)
    return dice + effects.total("dice", ATTACK) + 2 * effects.most("stress", 1) + weapon.equipped


@lru_cache(maxsize=64)
def _best_arms(own: FighterEffects, apart: bool) -> tuple[tuple[FightItem, ...], FightItem | None]:
    """Return a fighter's grenades that do harm, and their best weapon."""
    grenades = (item for item in own.kit if item.gear.base.form == "grenade" and item.count)
    harmful = tuple(item for item in grenades if not item.effects(own.rules).source_of("smoke"))
    usable = [
        item
        for item in (*own.kit, BARE_HANDS)
        if item.kind == "weapon"
        and item.gear.base.form != "grenade"
        and not (apart and item.melee)
        and strikes.could_use(own, item)
    ]
    return harmful, max(usable, key=lambda item: _worth(own, item), default=None)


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
    fight: SimulatedFight[NightsFight, NightsFighter], me: NightsFighter, besides: int | None = None
) -> NightsFighter | None:
    state, foes = fight.state, fight.foes(me)
    reachable = [foe for foe in foes if not (foe.cover and strikes.out_of_reach(foe))] or foes
    if besides is not None:
        reachable = [foe for foe in reachable if foe.id != besides]
    if not reachable:
        return None
    if not state.tie:
        return fight.pick(me, reachable, _RESILIENCE)
    return fight.pick(me, reachable, lambda foe: state.acting_sheet(foe).current_resilience)


def _answering(
    fight: SimulatedFight[NightsFight, NightsFighter], me: NightsFighter, aims: Aims
) -> tuple[int, ...]:
    """List those of a tie who mean to attack this fighter with what they have in hand."""
    state, found = fight.state, []
    for who, aim in aims.items():
        if aim == me.id and state.yet_to_act(foe := state.fighters[who]):
            grenades, weapon = _best_arms(state.fighter_effects(foe), fight.at_range(foe, me))
            busy = foe.held_by is not None or foe.burning
            if weapon == foe.weapon and not (
                busy or (grenades and fight.orders[foe.side].grenades)
            ):
                found.append(who)
    return tuple(found)


def _options(
    fight: SimulatedFight[NightsFight, NightsFighter], me: NightsFighter, aims: Aims
) -> list[Command]:
    """List what the fighter would like to do next, best first. The rules may refuse any of it."""
    state, has_time = fight.state, me.actions >= SLOW
    options: list[Command] = []
    if has_time or me.dropped:
        chosen = state.fighters[aims[me.id]] if me.id in aims else None
        if not (foe := chosen if chosen and state.able(chosen) else _target(fight, me)):
            return []
        grenades, weapon = _best_arms(state.fighter_effects(me), fight.at_range(me, foe))
        if grenades and has_time and fight.orders[me.side].grenades:
            other = _target(fight, me, foe.id)
            near = tuple([(each.id, DISTANCES[0]) for each in (foe, other) if each])
            options += [Grenade(me.id, grenade.id, near) for grenade in grenades]
        if weapon and weapon.id in me.dropped:
            options.append(Handle(me.id, "pick up", weapon.id))
        if weapon and has_time:
            options += _with_weapon(
                fight, me, weapon, foe, _answering(fight, me, aims) if aims else ()
            )
    if me.prone and me.actions == FAST:
        options.append(Reposition(me.id, "stand"))
    options.append(Ready(me.id, "defend"))
    return options


def _with_weapon(
    fight: SimulatedFight[NightsFight, NightsFighter],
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
        if (
            fight.orders[me.side].burst > 1
            and weapon.effects(state.rules).source_of("auto-fire")
            and state.acting_sheet(me).dice(RANGED, state.rules) >= WORTH_A_BURST
            and (other := _target(fight, me, foe.id))
        ):
            options.append(AutoFire(me.id, weapon.id, (foe.id, other.id), answering=answering))
        if not me.aiming:
            options.append(Ready(me.id, "aim"))
    options.append(Attack(me.id, foe.id, weapon.id, answering=answering))
    return options


def _take_moment(fight: SimulatedFight[NightsFight, NightsFighter]) -> None:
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
    aims = {me.id: foe.id for me in tied if (foe := _target(fight, me))}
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


def _take_turn(fight: SimulatedFight[NightsFight, NightsFighter], who: int, aims: Aims) -> None:
    round = fight.state.round
    for _ in range(FULL + 1):
        me = fight.state.fighters[who]
        if not (me.actions and _acted(fight, me, aims)):
            break
        if fight.state.turn != who or fight.state.round != round:
            return
    fight.do(Next())


def _acted(
    fight: SimulatedFight[NightsFight, NightsFighter], me: NightsFighter, aims: Aims
) -> bool:
    in_trouble = (me.held_by is not None or me.burning) and me.actions >= SLOW
    if in_trouble and _did_one(fight, _escapes(me, fight.state)):
        return True
    return _did_one(fight, _options(fight, me, aims), fight.orders[me.side].focus)


def _did_one(
    fight: SimulatedFight[NightsFight, NightsFighter], options: list[Command], focused: bool = False
) -> bool:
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


def _choose(state: NightsFight, prompt: Prompt) -> Picks:
    if not isinstance(prompt, SpendPrompt):
        assert isinstance(prompt, ChoicePrompt)
        prays = isinstance(prompt, SecondChance) and prompt.by_player and prompt.missed
        return Picks((PRAY if prays else prompt.options[0].key,))
    winner = prompt.winner
    if (
        prompt.prayer
        and state.fighters[prompt.attacker].player
        and not (winner and not winner.defending)
    ):
        return Picks((PRAY,))
    if not winner:
        return Picks(())
    target, budget = state.fighters[prompt.target], prompt.budget
    dealt = budget + prompt.purchases.stress
    wanted: tuple[str, ...] = ()
    if dealt < state.acting_sheet(target).current_resilience:
        wanted = ("Critical",) if dealt > 0 else ("Critical", "Injury", "Upper Hand")
    return _buy(prompt.purchases, budget, wanted)


@lru_cache(maxsize=128)
def _buy(purchases: PurchaseOptions, budget: int, wanted: tuple[str, ...]) -> Picks:
    """Buy the first wanted purchase that can be had, and spend the rest on Stress."""
    costs = {p.key: p.cost for p in purchases if p.cost <= budget and not p.barred}
    stress = next(filter(costs.__contains__, STRESSING), None)
    if not stress:
        return Picks(())
    for first in wanted:
        if first in costs:
            return Picks((first, *[stress] * ((budget - costs[first]) // costs[stress])))
    return Picks((stress,) * (budget // costs[stress]))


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
    DESCRIPTION,
    ("focus", "rounds_at_range", "burst", "grenades", "flee_at"),
    ("Hurt", "Broken", "Dying"),
    _fate,
    _take_moment,
    _choose,
)
