"""Initiative, turns and the actions in them."""

from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from gamemanager.core import conditions
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Command
from gamemanager.core.text import signed
from gamemanager.rulesets.nights import harm
from gamemanager.rulesets.nights.effects import Effects
from gamemanager.rulesets.nights.state import FULL, Fighter, Kit, Nights, Stage, actions_in_words

COSTS = {1: "a fast action", 2: "a slow action", 3: "a whole turn"}


def usual_skill(weapon: Kit) -> str:
    return "Athletics" if weapon.melee else "Agility"


def skill_of(fighter: Fighter) -> str:
    return fighter.declared or usual_skill(fighter.weapon)


def rank(state: Nights, fighter: Fighter, skill: str) -> tuple[int, int, int]:
    return _rank(state.effects(fighter, fighter.weapon), fighter.sheet.dice(skill, state.rules))


@lru_cache(maxsize=64)
def _rank(possible: Effects, dice: int) -> tuple[int, int, int]:
    effects = possible.unconditional
    return dice + effects.total("initiative"), int(bool(effects.source_of("ties"))), dice


def in_order(state: Nights) -> list[Fighter]:
    return sorted(state.present, key=attrgetter("rank"), reverse=True)


def advance(scene: Stage) -> None:
    _end_turn(scene)
    while not _start_turn(scene) and any(map(scene.state.able, scene.state.fighters)):
        if scene.state.round:
            conditions.round_ends(scene, scene.state.able)
        scene.set(round=scene.state.round + 1, acted=(), opened=(), unfinished=(), declaring=True)
        scene.say("Round {}", scene.state.round, tone="heading")
        conditions.reinforce(scene, scene.state.round)
        scene.put_all([replace(fighter, actions=FULL) for fighter in scene.state.fighters])
        arrive(scene, [fighter.id for fighter in scene.state.present])


def arrive(scene: Stage, newcomers: list[int]) -> None:
    state, ranked = scene.state, []
    for who in newcomers:
        before = state.fighters[who]
        skill = skill_of(before)
        new = rank(state, before, skill)
        ranked.append(replace(before, rank=new, acts_on=skill))
        if scene.watched and new != before.rank:
            scene.say(
                "{} acts on {} {:muted}",
                before.name,
                new[0],
                f"({skill} {new[2]}{signed(new[0] - new[2]).replace('+0', '')})",
            )
    scene.put_all(ranked)


def settle(scene: Stage) -> None:
    """Nobody keeps a turn that they cannot take."""
    state = scene.state
    if state.turn is None or not state.able(state.fighters[state.turn]):
        advance(scene)
    _let_go(scene)


def _let_go(scene: Stage) -> None:
    """Whoever is out loses what they held."""
    state = scene.state
    for fighter in state.fighters:
        if fighter.held_by is not None and (fighter.gone or not state.able(scene[fighter.held_by])):
            scene.change(fighter.id, held_by=None, pinned=False)
        ready = fighter.defends or fighter.aiming or fighter.overwatch or fighter.barrage
        if (ready or fighter.marks) and not state.able(fighter):
            scene.change(fighter.id, barrage=None, overwatch=0, defends=0, aiming=False, marks=())


def _end_turn(scene: Stage) -> None:
    who = scene.state.turn
    if who is not None:
        conditions.turn_ends(scene, who)
        if made := scene[who].marks:
            marks = (m if m.turns is None else replace(m, turns=m.turns - 1) for m in made)
            scene.change(who, marks=tuple(mark for mark in marks if mark.turns != 0))
        if unfinished := scene.state.unfinished:
            unfinished = tuple(each for each in unfinished if each != who)
        scene.state = replace(scene.state, turn=None, declaring=False, unfinished=unfinished)


def _next_to_act(state: Nights) -> Fighter | None:
    """Of equals, whoever joined first."""
    first: Fighter | None = None
    for fighter in state.fighters:
        ahead = fighter.id not in state.acted and (first is None or fighter.rank > first.rank)
        if ahead and state.able(fighter):
            first = fighter
    return first


def _start_turn(scene: Stage) -> bool:
    while scene.state.round:
        state = scene.state
        if not (me := _next_to_act(state)):
            break
        who = me.id
        opening = who not in state.opened
        opened = state.opened + (who,) * opening
        scene.state = replace(state, turn=who, acted=(*state.acted, who), opened=opened)
        if opening:
            conditions.turn_begins(scene, who)
            if me.defends or me.overwatch or me.barrage or me.peeking:
                scene.change(who, defends=0, overwatch=0, barrage=None, peeking=0)
            if me.burning:
                harm.burn(scene, who)
        if scene.state.able(scene[who]):
            return True
        _end_turn(scene)
    return False


def pay(scene: Stage, who: int, cost: int, struggling: bool = False) -> None:
    """Use up actions: the turn's own, or those held on overwatch. Before round 1 all is free."""
    fighter, state = scene[who], scene.state
    if reason := state.why_out(fighter):
        scene.forbid(f"{fighter.name} {reason}.")
    if fighter.pinned and not struggling:
        scene.forbid(f"{fighter.name} is pinned, and can only try to break free.")
    if not (state.round and cost):
        return
    if state.declaring:
        scene.set(declaring=False)
    own_turn = state.turn == who
    left = fighter.actions if own_turn else fighter.overwatch
    if not own_turn and not left:
        scene.forbid(f"It is not {fighter.name}’s turn, and they are not on overwatch.")
    elif left < cost:
        needs = COSTS.get(cost, "more than a turn")
        scene.forbid(f"That takes {needs}, and {fighter.name} has {actions_in_words(left)} left.")
    left = max(0, left - cost)
    scene.put(replace(fighter, actions=left) if own_turn else replace(fighter, overwatch=left))


def hesitation(state: Nights, fighter: Fighter, skill: str) -> str:
    """Why acting on another skill than the one declared must wait; empty if it need not."""
    if state.turn != fighter.id or fighter.acts_on in ("", skill):
        return ""
    slower = rank(state, fighter, skill)
    waiting = (f for f in state.fighters if state.yet_to_act(f) and state.able(f))
    if slower < fighter.rank and any(other.rank > slower for other in waiting):
        return (
            f"{fighter.name} declared {fighter.acts_on}. On {skill} they act later, on "
            f"{slower[0]}: change it under Declare."
        )
    return ""


def act_on(scene: Stage, who: int, skill: str) -> None:
    """Ruling: only the first skill used in a turn can be a change of mind."""
    fighter = scene[who]
    if reason := hesitation(scene.state, fighter, skill):
        scene.forbid(reason)
    if scene.state.turn == who and fighter.acts_on:
        scene.put(replace(fighter, acts_on=""))


class Declare(Command, frozen=True):
    """The skills that combatants act on. Once the round is under way, it is a change of mind."""

    skills: tuple[tuple[int, str], ...] = ()

    def new_rank(self, state: Nights, fighter: Fighter, skill: str) -> tuple[int, int, int]:
        declared = rank(state, fighter, skill_of(replace(fighter, declared=skill)))
        return declared if state.declaring else min(declared, fighter.rank)

    def outlook(self, state: Nights) -> tuple[str, str]:
        if state.declaring:
            return "Nobody has acted yet", "The order follows these skills, this round and after."
        return (
            "A change of mind",
            "This round, a lower skill means waiting, and a higher is no faster.",
        )

    def resolve(self, scene: Stage) -> None:
        if not self.skills:
            raise Problem("Choose another skill for somebody.")
        for who, skill in self.skills:
            state, fighter = scene.state, scene[who]
            waiting = state.yet_to_act(fighter) or who == state.turn
            new = self.new_rank(state, fighter, skill) if waiting else fighter.rank
            acts_on = skill_of(replace(fighter, declared=skill))
            scene.change(who, declared=skill, rank=new, acts_on=acts_on)
            scene.say(
                "{:name} declares {}, and acts on {}.", fighter.name, skill_of(scene[who]), new[0]
            )
        state = scene.state
        ahead = _next_to_act(state)
        if state.turn is not None and ahead and ahead.rank > scene[state.turn].rank:
            scene.set(turn=None, acted=tuple(who for who in state.acted if who != state.turn))


class Reorder(Command, frozen=True):
    """The GM moves somebody past their neighbours, for this round."""

    who: int
    by: int  # places; negative is earlier

    def resolve(self, scene: Stage) -> None:
        order = [fighter for fighter in in_order(scene.state) if scene.state.able(fighter)]
        ids = [fighter.id for fighter in order]
        if self.who not in ids or not self.by or not 0 <= ids.index(self.who) + self.by < len(ids):
            raise Problem(f"{scene[self.who].name} cannot be moved that way in the order.")
        place = ids.index(self.who) + self.by
        other = order[place]
        ids.remove(self.who)
        ids.insert(place, self.who)
        scene.change(self.who, rank=other.rank)
        # The last tie-break is raised as far up the order as it takes to part them from equals.
        for below, above in pairwise(reversed(ids)):
            initiative, veteran, dice = scene[below].rank
            parted = self.who in (below, above) or above > below
            scene.change(above, rank=max(scene[above].rank, (initiative, veteran, dice + parted)))
        side = "before" if self.by < 0 else "after"
        scene.say("{:name} now acts {} {:name}.", scene[self.who].name, side, other.name)
