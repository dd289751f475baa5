"""Says how a rehearsal plays Violence."""

from gamemanager.core import dice
from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import Fate, PlayLevel, Tactics
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.rulesets.violence.analysis import careful_play, estimates
from gamemanager.rulesets.violence.analysis.careful_play import ViolenceRehearsal
from gamemanager.rulesets.violence.analysis.estimates import stops
from gamemanager.rulesets.violence.commands import assisting, suppression
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

STATED = (
    "Grenades go first, and catch three foes, one in each zone. Monsters shoot only if they hit as "
    "often as a person does. Nobody shoots at a foe that bullets cannot stop if they can close in."
)
LEVELS: dict[PlayLevel, str] = {
    "reckless": (
        "They attack with their best weapon, use special actions and play for the goals. Monsters "
        "that can assist do so."
    ),
    "careful": (
        "They also take cover, throw smoke and suppress. They aid their fallen when there is "
        "nobody to attack."
    ),
}
USUAL_ASSISTANTS = 2


def _minus_injuries(fighter: ViolenceFighter) -> int:
    return -len(fighter.sheet.injuries)


def _grenade(
    fight: ViolenceRehearsal, me: ViolenceFighter, grenade: CarriedGear, foes: list[ViolenceFighter]
) -> Command | None:
    state = fight.state
    spared = for_goals.wanted_alive(state, me.side)
    caught = [foe.id for foe in foes if foe.id not in spared and stops(foe, "explosive")]
    zones = (*zip(fight.shuffled(caught), state.rules.figures.zones, strict=False),)
    return Throw(me.id, grenade.id, zones) if zones else None


def _keeps_away(fight: ViolenceRehearsal, me: ViolenceFighter, foe: ViolenceFighter) -> bool:
    """Says whether the goals make a melee a bad risk, since it can fell whoever starts it."""
    state = fight.state
    if for_goals.is_guarded(fight, me):
        return True
    if not for_goals.is_holding_out(state, me) or estimates.shoots_well(state, foe):
        return False
    return estimates.melee_edge(state, me, foe) <= 0


def _assistants(fight: ViolenceRehearsal, me: ViolenceFighter, foe: ViolenceFighter) -> int:
    block = me.sheet.block
    if not (block and assisting.can_be_assisted(me)) or dice.parse(block.per_assistant).highest < 1:
        return 0
    free = len(assisting.free_to_assist(fight.state, me.id, (foe.id,)))
    most = min(free, USUAL_ASSISTANTS)
    return careful_play.assistants(fight, me, foe, most) if fight.is_careful(me) else most


def _attack(
    fight: ViolenceRehearsal, me: ViolenceFighter, foes: list[ViolenceFighter]
) -> Command | None:
    state, orders, block = fight.state, fight.orders[me.side], me.sheet.block
    if orders.grenades and me.arms:
        grenades = me.arms_for(state.rules, "explosive")
        if grenades and (throw := _grenade(fight, me, grenades[0], foes)):
            return throw
        if orders.level == "careful" and (throw := careful_play.smoke(fight, me, foes)):
            return throw
    shoots = block.shoots if block else "carried"
    guns = me.arms_for(state.rules, "gun") if shoots == "carried" else []
    armed = shoots == "own" or bool(guns)
    chosen = for_goals.first_targets(fight, me, foes) if state.goals else foes
    shootable = [foe for foe in chosen if stops(foe, "shot")] if armed else []
    foe = fight.pick(me, shootable or chosen, _minus_injuries)
    apart, burst = fight.at_range(me, foe), orders.burst
    stays_back = apart or bool(state.goals and _keeps_away(fight, me, foe))
    is_worth_a_shot = shootable and (not block or block.hits_on <= state.rules.figures.to_hit)
    if state.goals and foe.id in for_goals.wanted_alive(state, me.side):
        # One bullet fells with no Injury, and each Injury makes death likelier after the fight.
        burst = 1
        if estimates.destroys(foe, "shot") and not estimates.destroys(foe, "melee"):
            armed = False
    if armed and (stays_back or is_worth_a_shot or not stops(foe, "melee")):
        distance: ViolenceRange = "medium" if apart else "close"
        if shoots == "own":
            return Shoot(me.id, foe.id, area=tuple([each.id for each in foes]))
        if gun := estimates.best_gun(guns, state, distance):
            if not (shots := min(burst, gun.loaded)):
                return Reload(me.id, gun.id)
            shot = Shoot(me.id, foe.id, gun.id, shots, distance)
            if not fight.is_careful(me):
                return shot
            return careful_play.suppressing(fight, shot, [f for f in foes if stops(f, "shot")])
    if stays_back:
        return None
    return Melee(me.id, foe.id, assistants=(_assistants(fight, me, foe) if block else 0, 0))


def _played_for_goals(fight: ViolenceRehearsal, me: ViolenceFighter) -> bool:
    """Runs any errand for the goals, and then flees if it is time. Says whether either was done."""
    is_busy = fight.do_first(for_goals.errands(fight, me, estimates.aptitude))
    if not (fight.state.fighters[me.id].able and for_goals.should_flee(fight, me)):
        return is_busy
    if not is_busy and suppression.firers_on(fight.state, me.id):
        fight.do(suppression.Expose(me.id))
    if fight.state.turn == me.id and fight.state.fighters[me.id].able:
        fight.do(TakeWayOut((me.id,), "fled"))
    return True


def _act(fight: ViolenceRehearsal, me: ViolenceFighter) -> None:
    if me.in_the_open and (fight.is_careful(me) or for_goals.is_guarded(fight, me)):
        careful_play.take_cover(fight, me)
    if fight.state.goals and _played_for_goals(fight, me):
        return
    foes = fight.foes(me)
    action = _attack(fight, me, foes) if foes else None
    if me.record.special_actions and foes:
        to_beat = estimates.attack_worth(fight.state, me, foes) if action else 0
        if fight.do_first(estimates.SPECIALS.best(fight, me, to_beat)):
            return
    if not action and fight.is_careful(me):
        action = careful_play.first_aid(fight, me)
    if action:
        fight.do(action)


def _take_turn(fight: ViolenceRehearsal) -> None:
    began = fight.state
    if began.turn is not None:
        _act(fight, began.fighters[began.turn])
    if fight.state.turn == began.turn and fight.state.round == began.round:
        fight.do(Next())


def _fate(state: ViolenceFight, began: ViolenceFighter, ended: ViolenceFighter) -> Fate:
    down = ended.down or ended.dead
    return Fate(down or len(ended.sheet.injuries) > len(began.sheet.injuries), down, ended.dead)


TACTICS = Tactics[ViolenceFight, ViolenceFighter](
    STATED,
    ("level", "focus", "rounds_at_range", "burst", "grenades", "flee_at"),
    ("Hurt", "Down", "Dead"),
    _fate,
    _take_turn,
    tend=careful_play.tend,
    levels=LEVELS,
)
