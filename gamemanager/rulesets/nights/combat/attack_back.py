"""Attacking back: the answer open to a target who acts at the same moment as their attacker."""

from typing import NamedTuple

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.value import put_at, replace
from gamemanager.rulesets.nights.combat import defence, interrupts, resolution
from gamemanager.rulesets.nights.combat.strikes import AIM, Strike
from gamemanager.rulesets.nights.model import effects
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FULL,
    NightsFight,
    NightsFighter,
    NightsScene,
)

AIM_FIRST = Modifier("aim first", "Aim, for a fast action", AIM.value)
# The targets who chose beforehand to attack back, as in a rehearsal. With None, each is asked.
Answering = tuple[int, ...] | None


class AttackBack(NamedTuple):
    answer: Strike
    cost: int  # in actions, without any Aim
    met: Strike  # the first attack, once its target has leant out of cover and paid to answer it


def open_to(state: NightsFight, blow: Strike, answering: Answering = None) -> AttackBack | None:
    """Return the attack that the blow's target could make in answer, if there is one."""
    assert blow.foe
    me, foe = state.fighters[blow.fighter.id], state.fighters[blow.foe.id]
    if not (state.at_once(me, foe) and state.able(foe) and foe.actions) or foe.pinned:
        return None
    unaware = effects.SURPRISE in blow.ticked or blow.effects.source_of("disguise")
    if unaware or (answering is not None and foe.id not in answering):
        return None
    answer, cost = interrupts.reaction_attack(state, foe, me, foe.actions)
    if not (blow.melee or answer.melee) and answer.distance != blow.distance:
        answer = answer.at_range(blow.distance)
    if foe.actions == FULL and not foe.aiming:
        # The attacker had the chance to take aim, so the target has it too.
        likely = me.aiming if answering is None else not answer.melee
        answer = answer.with_extra((replace(AIM_FIRST, on=likely),))
    met = blow
    if foe.cover or defence.outreaches(blow, answer):
        fighters = put_at(state.fighters, foe.id, _having_paid(foe, cost))
        met = blow.renewed(replace(state, fighters=fighters))
    return None if answer.objections() else AttackBack(answer, cost, met)


def attack(scene: NightsScene, blow: Strike, answering: Answering = None) -> None:
    """Make an attack, together with any that its target makes in answer."""
    possible = None if answering == () else open_to(scene.state, blow, answering)
    answer = possible and _offer(scene, possible)
    if not answer:
        resolution.attack(scene, blow)
        return
    paid, who = scene.state, answer.fighter.id
    if not interrupts.goes_ahead(scene, who, answer, exposed=True):
        resolution.attack(scene, blow.renewed(scene.state))
        return
    if scene.state is not paid or answer.fighter.cover:
        blow, answer = blow.renewed(scene.state), answer.renewed(scene.state)
    if not defence.outreaches(blow, answer):
        resolution.clash(scene, blow, answer)
        return
    before = scene.state
    scene.say("{:name} has the reach.", blow.fighter.name, tone="muted")
    resolution.attack(scene, blow, first=True)
    if not interrupts.stopped(scene, before, who, answer):
        resolution.attack(scene, answer.renewed(scene.state))


def _offer(scene: NightsScene, possible: AttackBack) -> Strike | None:
    likely, cost, met = possible
    foe = likely.fighter
    question = f"{foe.name} acts at the same moment"
    about = "If they attack back, both roll, neither defends, and only the higher roll hits."
    if scene.watched and defence.outreaches(met, likely):
        about = f"{met.fighter.name} has the reach, and strikes first even if they attack back."
    verbs = ("Attack back", "Something else")
    if answer := resolution.offer_reaction(scene, question, about, verbs, likely, met):
        aimed = any(modifier.key == AIM_FIRST.key for modifier in answer.active())
        scene.put(_having_paid(foe, cost, aimed))
    return answer


def _having_paid(fighter: NightsFighter, cost: int, aimed: bool = False) -> NightsFighter:
    left = fighter.actions - cost - (FAST if aimed else 0)
    return replace(interrupts.leaning(fighter, cost), actions=left, acts_on="")
