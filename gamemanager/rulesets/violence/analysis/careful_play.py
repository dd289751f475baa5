"""Says what Careful fighters do in a rehearsal of Violence that Reckless ones do not."""

from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.positions import SetPosition
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import SimulatedFight
from gamemanager.rulesets.violence.analysis import estimates
from gamemanager.rulesets.violence.check_rules import DIFFICULTY
from gamemanager.rulesets.violence.combat.cover_and_range import COVERED
from gamemanager.rulesets.violence.commands import aid, suppression
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter

ViolenceRehearsal = SimulatedFight[ViolenceFight, ViolenceFighter]
IN_ONE_AREA = 4  # house: with no map, how many one firer suppresses, or one cloud of smoke hides
MOST_FIRERS = 6  # with that many, whoever is exposed is always hit
WORTH_THE_ROUNDS = 1.5  # times the hits of a shot, since it empties the magazine
WORTH_IT_ALONE = 2  # the same, with nobody to cover the reloading


def take_cover(fight: ViolenceRehearsal, me: ViolenceFighter) -> None:
    """Leaves the open. That costs no action, since moving counts as being in cover."""
    fight.do(SetPosition((me.id,), COVERED))


def smoke(
    fight: ViolenceRehearsal, me: ViolenceFighter, foes: list[ViolenceFighter]
) -> Command | None:
    """Hides the thrower and some friends, if several of them are being shot at."""
    state = fight.state
    if me.obscured or not (grenades := me.arms_for(state.rules, "smoke")):
        return None
    if 2 * sum(estimates.shoots_well(state, foe) for foe in foes) < len(foes):
        return None
    seen = [me, *fight.shuffled(each for each in fight.friends(me) if not each.obscured)]
    if len(seen) < 2:
        return None
    zone = next(iter(state.rules.figures.zones))
    return Throw(me.id, grenades[0].id, tuple((each.id, zone) for each in seen[:IN_ONE_AREA]))


def suppressing(fight: ViolenceRehearsal, shot: Shoot, foes: list[ViolenceFighter]) -> Command:
    """Returns suppressing fire in place of a shot, if it is likely to hit more foes."""
    state = fight.state
    me = state.fighters[shot.actor]
    gun = me.arm(shot.weapon)
    if not (gun and gun.gear.magazine) or gun.loaded < suppression.cost(gun.gear, False):
        return shot
    if shot.target in (spared := for_goals.wanted_alive(state, me.side)):
        return shot
    is_double = gun.loaded >= suppression.cost(gun.gear, True)
    under_fire = {foe.id: len(suppression.firers_on(state, foe.id)) for foe in foes}
    open_to_it = [f for f in foes if f.id not in spared and under_fire[f.id] < MOST_FIRERS]
    # Firers add up, so those who are under fire already come first.
    area = sorted(fight.shuffled(open_to_it), key=lambda foe: -under_fire[foe.id])[:IN_ONE_AREA]
    hits = sum([(1 + is_double) / (2 if foe.obscured else 1) for foe in area]) / MOST_FIRERS
    worth = WORTH_THE_ROUNDS if fight.friends(me) else WORTH_IT_ALONE
    if hits <= worth * estimates.to_hit(state, me, state.fighters[shot.target], shot.shots):
        return shot
    targets = tuple(foe.id for foe in area)
    return suppression.Suppress(me.id, gun.id, targets, is_double, shot.distance)


def assistants(
    fight: ViolenceRehearsal, me: ViolenceFighter, foe: ViolenceFighter, most: int
) -> int:
    """Returns the number of assistants that makes the most of each turn that it uses."""
    return max(
        range(most + 1), key=lambda n: estimates.melee_edge(fight.state, me, foe, n) / (n + 1)
    )


def first_aid(fight: ViolenceRehearsal, me: ViolenceFighter) -> Command | None:
    """Aids the worst hurt of those who are Down: a friend, or somebody who is wanted alive."""
    spared = for_goals.wanted_alive(fight.state, me.side)
    down = [f for f in aid.patients(fight.state, me) if f.side == me.side or f.id in spared]
    if not down or me.block:
        return None
    patient = max(fight.shuffled(down), key=lambda each: (each.id in spared, each.injuries))
    skilled = aid.with_medical_skill(me)
    return aid.ViolenceAid(me.id, DIFFICULTY.usual, adjust=skilled, target=patient.id)


def tend(fight: ViolenceRehearsal, side: str) -> None:
    """Gives everyone who can act one try at aid, before those who are Down roll to live."""
    for me in fight.shuffled(each for each in fight.state.fighters if each.able):
        if attempt := first_aid(fight, me):
            fight.do_first([attempt])
