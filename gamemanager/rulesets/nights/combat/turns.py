"""Runs initiative and turns, and keeps count of the actions in them."""

from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import ClassVar

from gamemanager.core.combat import conditions
from gamemanager.core.combat.state import Command, RefusalWithRemedy
from gamemanager.core.errors import Problem
from gamemanager.core.text import signed
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import consequences, harm
from gamemanager.rulesets.nights.model import unusable_gear
from gamemanager.rulesets.nights.model.state import (
    FULL,
    FighterEffects,
    FightItem,
    NightsFight,
    NightsFighter,
    NightsScene,
    actions_in_words,
)

COSTS = {1: "a fast action", 2: "a slow action", 3: "a whole turn"}


def usual_skill(weapon: FightItem) -> str:
    return "Athletics" if weapon.melee else "Agility"


def skill_of(fighter: NightsFighter) -> str:
    return fighter.declared or usual_skill(fighter.weapon)


def rank(state: NightsFight, fighter: NightsFighter, skill: str) -> tuple[int, int, int]:
    return _acting_on(state.fighter_effects(fighter), skill)[1]


@lru_cache(maxsize=64)
def _acting_on(own: FighterEffects, declared: str) -> tuple[str, tuple[int, int, int]]:
    """Return the skill that somebody acts on after that declaration, and their rank with it."""
    skill = declared or usual_skill(own.weapon)
    effects, dice = own.with_tool(own.weapon).unconditional, own.figures.dice(skill, own.rules)
    return skill, (dice + effects.total("initiative"), int(bool(effects.source_of("ties"))), dice)


def in_order(state: NightsFight) -> list[NightsFighter]:
    return sorted(state.present, key=attrgetter("rank"), reverse=True)


def advance(scene: NightsScene) -> None:
    _end_turn(scene)
    while not _start_turn(scene) and any(map(scene.state.able, scene.state.fighters)):
        if scene.state.round:
            conditions.round_ends(scene, scene.state.able)
        _new_round(scene)


def _new_round(scene: NightsScene) -> None:
    number = scene.state.round + 1
    scene.state = replace(
        scene.state, round=number, acted=(), opened=(), unfinished=(), declaring=True
    )
    scene.say("Round {}", number, tone="heading")
    new = [f.id for f in scene.state.fighters if number == 1 or f.arrives] if scene.watched else []
    conditions.reinforce(scene, number)
    if new:
        _warn_of_gear(scene, new)
    fighters = [
        replace(fighter, actions=FULL) if fighter.left else _ranked(scene, fighter, FULL)
        for fighter in scene.state.fighters
    ]
    scene.state = replace(scene.state, fighters=tuple(fighters))
    if number == 1 and (surprised := scene.state.surprised):
        scene.put_all([replace(scene[who], actions=0) for who in surprised])
        scene.state = replace(scene.state, acted=surprised)


def arrive(scene: NightsScene, newcomers: list[int]) -> None:
    scene.put_all([_ranked(scene, scene[who], scene[who].actions) for who in newcomers])
    _warn_of_gear(scene, newcomers)


def _warn_of_gear(scene: NightsScene, newcomers: list[int]) -> None:
    records = (scene[who].record for who in newcomers if not scene[who].left)
    warnings = (w for record in records for w in unusable_gear.warnings(record, scene.state.rules))
    for warning in dict.fromkeys(warnings):
        scene.say("{}", warning, tone="warning")


def _ranked(scene: NightsScene, fighter: NightsFighter, actions: int) -> NightsFighter:
    skill, new = _acting_on(scene.state.fighter_effects(fighter), fighter.declared)
    if scene.watched and new != fighter.rank and not fighter.dead:
        working = f"({skill} {new[2]}{signed(new[0] - new[2]).replace('+0', '')})"
        scene.say("{} acts on {} {:muted}", fighter.name, new[0], working)
    return replace(fighter, rank=new, acts_on=skill, actions=actions)


def settle(scene: NightsScene) -> None:
    """Pass the turn on if whoever has it cannot act, and release what the fallen held."""
    state = scene.state
    if state.turn is None or not state.able(state.fighters[state.turn]):
        advance(scene)
    _release_holds(scene)


def _release_holds(scene: NightsScene) -> None:
    """End the grapples, held actions and bonuses of everybody who is out of the fight."""
    state = scene.state
    for fighter in state.fighters:
        if fighter.held_by is not None and (fighter.gone or not state.able(scene[fighter.held_by])):
            scene.put(replace(scene[fighter.id], held_by=None, pinned=False))
        if (
            fighter.defends
            or fighter.aiming
            or fighter.overwatch
            or fighter.barrage
            or fighter.marks
        ) and not state.able(fighter):
            scene.put(
                replace(
                    scene[fighter.id], barrage=None, overwatch=0, defends=0, aiming=False, marks=()
                )
            )


def _end_turn(scene: NightsScene) -> None:
    who = scene.state.turn
    if who is not None:
        conditions.turn_ends(scene, who)
        if made := scene[who].marks:
            marks = (m if m.turns is None else replace(m, turns=m.turns - 1) for m in made)
            scene.put(replace(scene[who], marks=tuple(mark for mark in marks if mark.turns != 0)))
        if unfinished := scene.state.unfinished:
            unfinished = tuple(each for each in unfinished if each != who)
        scene.state = replace(scene.state, turn=None, declaring=False, unfinished=unfinished)


def _next_to_act(state: NightsFight) -> NightsFighter | None:
    """Return who acts next. A tie under way is finished first, and equals go in joining order."""
    first: NightsFighter | None = None
    acted, tie = state.acted, state.tie
    for fighter in state.fighters:
        if fighter.id in acted or (first and fighter.rank <= first.rank):
            continue
        if (not tie or fighter.rank == tie.rank) and state.able(fighter):
            first = fighter
    return first


def _start_turn(scene: NightsScene) -> bool:
    while scene.state.round:
        state = scene.state
        if not (me := _next_to_act(state)):
            if not state.tie:
                break
            consequences.end_tie(scene)
            continue
        who = me.id
        if who in state.opened:
            scene.state = replace(state, turn=who, acted=(*state.acted, who))
            return True
        # The turns of all who tie begin together, so that what they hold lapses together.
        starting, opened = [me], (*state.opened, who)
        for other in state.tied_with(me):
            if other.id not in opened:
                starting.append(other)
                opened += (other.id,)
        scene.state = replace(state, turn=who, acted=(*state.acted, who), opened=opened)
        for fighter in starting:
            _open_turn(scene, fighter)
        if not me.burning or scene.state.able(scene[who]):
            return True
        _end_turn(scene)
    return False


def _open_turn(scene: NightsScene, me: NightsFighter) -> None:
    conditions.turn_begins(scene, me.id)
    if me.defends or me.overwatch or me.barrage or me.peeking:
        scene.put(replace(scene[me.id], defends=0, overwatch=0, barrage=None, peeking=0))
    if me.burning:
        harm.burn(scene, me.id)


def pay(scene: NightsScene, who: int, cost: int, struggling: bool = False) -> None:
    """Use up actions: the turn's own, or those held on overwatch. Before round 1 all is free."""
    state = scene.state
    fighter = state.fighters[who]
    if not state.able(fighter):
        scene.forbid(f"{fighter.name} {state.why_out(fighter)}.")
    if fighter.pinned and not struggling:
        scene.forbid(f"{fighter.name} is pinned, and can only try to break free.")
    if not (state.round and cost):
        return
    if state.declaring:
        scene.state = replace(state, declaring=False)
    own_turn = state.turn == who
    left = fighter.actions if own_turn else fighter.overwatch
    if not own_turn and not left:
        scene.forbid(f"It is not {fighter.name}’s turn, and they are not on overwatch.")
    elif left < cost:
        needs = COSTS.get(cost, "more than a turn")
        scene.forbid(f"That takes {needs}, and {fighter.name} has {actions_in_words(left)} left.")
    left = left - cost if left > cost else 0
    scene.put(replace(fighter, actions=left) if own_turn else replace(fighter, overwatch=left))


def why_must_wait(state: NightsFight, fighter: NightsFighter, skill: str) -> str:
    """Say why acting on a skill other than the declared one must wait, or return nothing."""
    if state.turn != fighter.id or fighter.acts_on in ("", skill):
        return ""
    slower = rank(state, fighter, skill)
    waiting = (f for f in state.fighters if state.yet_to_act(f) and state.able(f))
    if slower < fighter.rank and any(other.rank > slower for other in waiting):
        how = "declared" if fighter.declared == fighter.acts_on else "is acting on"
        return f"{fighter.name} {how} {fighter.acts_on}. On {skill} they act later, on {slower[0]}."
    return ""


def act_on(scene: NightsScene, who: int, skill: str) -> None:
    """Ruling: only the first skill used in a turn can be a change of mind."""
    state = scene.state
    fighter = state.fighters[who]
    if reason := why_must_wait(state, fighter, skill):
        label = f"Wait until {rank(state, fighter, skill)[0]}"
        scene.forbid(RefusalWithRemedy(reason, label, Wait(who, skill)))
    if state.turn == who and fighter.acts_on:
        scene.put(replace(fighter, acts_on=""))


class Declare(Command, frozen=True, tag="Declare"):
    """Declares the skills that combatants act on. During a round, it is a change of mind."""

    skills: tuple[tuple[int, str], ...] = ()
    passes_turn: ClassVar[bool] = True

    def new_rank(
        self, state: NightsFight, fighter: NightsFighter, skill: str
    ) -> tuple[int, int, int]:
        declared = rank(state, fighter, skill_of(replace(fighter, declared=skill)))
        return declared if state.declaring else min(declared, fighter.rank)

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        if state.declaring:
            return "Nobody has acted yet", "The order follows these skills, this round and after."
        return (
            "A change of mind",
            "This round, a lower skill means waiting, and a higher is no faster.",
        )

    def resolve(self, scene: NightsScene) -> None:
        if not self.skills:
            raise Problem("Choose another skill for somebody.")
        for who, skill in self.skills:
            state, fighter = scene.state, scene[who]
            waiting = state.yet_to_act(fighter) or who == state.turn
            new = self.new_rank(state, fighter, skill) if waiting else fighter.rank
            acts_on = skill_of(replace(fighter, declared=skill))
            scene.put(replace(scene[who], declared=skill, rank=new, acts_on=acts_on))
            scene.say(
                "{:name} declares {}, and acts on {}.", fighter.name, skill_of(scene[who]), new[0]
            )
        _yield_to_the_faster(scene)


def _yield_to_the_faster(scene: NightsScene) -> None:
    """Put off the turn under way, if somebody else now comes first."""
    state = scene.state
    if state.turn is None:
        return
    ahead, mine = _next_to_act(state), scene[state.turn].rank
    if (ahead and ahead.rank > mine) or (state.tie and state.tie.rank != mine):
        acted = tuple(who for who in state.acted if who != state.turn)
        scene.state = replace(state, turn=None, acted=acted)


class Wait(Command, frozen=True, tag="Wait"):
    """Puts off a turn until a lower skill's place in the order, for this round only."""

    actor: int
    skill: str
    passes_turn: ClassVar[bool] = True

    def resolve(self, scene: NightsScene) -> None:
        me = scene[self.actor]
        if scene.state.turn != me.id:
            raise Problem(f"It is not {me.name}’s turn.")
        later = min(rank(scene.state, me, self.skill), me.rank)
        scene.put(replace(me, rank=later, acts_on=self.skill))
        scene.say("{:name} waits to use {}, and acts on {}.", me.name, self.skill, later[0])
        _yield_to_the_faster(scene)


class HandOver(Command, frozen=True, tag="HandOver"):
    """Gives the turn to another of those who tie. Whoever had it keeps their actions."""

    to: int
    passes_turn: ClassVar[bool] = True

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        return "No action", "Those who tie act at the same moment, and can be taken in any order."

    def resolve(self, scene: NightsScene) -> None:
        state, other = scene.state, scene[self.to]
        turn = state.turn
        if turn is None or not (state.at_once(scene[turn], other) and state.able(other)):
            raise Problem(f"{other.name} does not act at the same moment, or has acted already.")
        acted = (*[who for who in state.acted if who != turn], self.to)
        scene.state = replace(state, turn=self.to, acted=acted)
        scene.say("{:name} is taken first.", other.name, tone="muted")
        if self.to not in state.opened:
            scene.state = replace(scene.state, opened=(*state.opened, self.to))
            _open_turn(scene, other)


class NightsReorder(Command, frozen=True, tag="Reorder"):
    """The GM moves somebody past their neighbours, for this round."""

    who: int
    by: int  # places; negative is earlier

    def resolve(self, scene: NightsScene) -> None:
        order = [fighter for fighter in in_order(scene.state) if scene.state.able(fighter)]
        ids = [fighter.id for fighter in order]
        if self.who not in ids or not self.by or not 0 <= ids.index(self.who) + self.by < len(ids):
            raise Problem(f"{scene[self.who].name} cannot be moved that way in the order.")
        place = ids.index(self.who) + self.by
        other = order[place]
        ids.remove(self.who)
        ids.insert(place, self.who)
        scene.put(replace(scene[self.who], rank=other.rank))
        # The last tie-break is raised as far up the order as it takes to part them from equals.
        for below, above in pairwise(reversed(ids)):
            initiative, veteran, dice = scene[below].rank
            parted = self.who in (below, above) or above > below
            scene.put(
                replace(
                    scene[above], rank=max(scene[above].rank, (initiative, veteran, dice + parted))
                )
            )
        side = "before" if self.by < 0 else "after"
        scene.say("{:name} now acts {} {:name}.", scene[self.who].name, side, other.name)
