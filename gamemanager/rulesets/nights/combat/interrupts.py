"""Starting an action, and those who may get in first: overwatch, suppression and Reach."""

from collections.abc import Callable, Iterable

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.text import ordinal
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import resolution, turns
from gamemanager.rulesets.nights.combat.strikes import BURST, QUICK, Strike, at_hand, strike
from gamemanager.rulesets.nights.model import effects
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FULL,
    SLOW,
    NightsFight,
    NightsFighter,
    NightsScene,
)

# The penalty that cover still gives someone who leans out of it for so long.
PEEKING = {FAST: 3, SLOW: 2, FULL: 1}
# Gives whatever stands in the way of an action, in any state of the fight.
Obstacles = Callable[[NightsFight], Iterable[str]]


def burst_penalty(earlier: int) -> Modifier:
    return Modifier(BURST, f"Auto-fire, {ordinal(earlier + 1)} target", -2 - earlier)


def reaction_attack(
    state: NightsFight, fighter: NightsFighter, foe: NightsFighter, actions: int
) -> tuple[Strike, int]:
    """Return the attack that a fighter can make with so many actions, and its cost."""
    slow = actions >= SLOW
    weapon = fighter.weapon if fighter.held_by is None else at_hand(fighter, state, any_form=True)
    blow = strike(state, fighter, weapon, foe, extra=() if slow else (QUICK,))
    return blow, SLOW if slow else FAST


def leaning(fighter: NightsFighter, cost: int) -> NightsFighter:
    """Return the fighter as exposed as an attack of that cost leaves somebody in cover."""
    if not fighter.cover:
        return fighter
    return replace(fighter, peeking=min(PEEKING[cost], fighter.peeking or PEEKING[cost]))


def lean_out(scene: NightsScene, who: int, cost: int) -> None:
    if scene[who].cover:
        scene.put(leaning(scene[who], cost))


def update_suppression(scene: NightsScene, who: int, into_fire: bool) -> None:
    """Take a fighter who moves out from under suppression, or put them under it."""
    for firer in scene.state.fighters:
        if firer.barrage and firer.id != who:
            others = tuple(each for each in firer.barrage.targets if each != who)
            targets = others + ((who,) if into_fire else ())
            scene.put(replace(scene[firer.id], barrage=replace(firer.barrage, targets=targets)))


def goes_ahead(
    scene: NightsScene,
    who: int,
    blow: Strike | None = None,
    exposed: bool = False,
    entering: bool = False,
    obstacles: Obstacles | None = None,
    doing: str = "act",
) -> bool:
    """Let others forestall an action that has been paid for. Returns whether it still happens.

    `exposed` is breaking cover, and `entering` is coming onto ground that is under fire. `doing`
    completes “is about to”, for an action that is not an attack.
    """
    if blow and (effects.SURPRISE in blow.basis.ticked or blow.effects.source_of("disguise")):
        return True
    before = scene.state
    outreached = blow and blow.foe and _outreaches(before, scene[blow.foe.id], blow)
    if not (outreached or _anybody_watching(before)):
        return True
    if blow and scene.watched:
        doing = _attack_in_words(blow)
    for other in turns.in_order(before):
        state, watcher = scene.state, scene[other.id]
        if watcher.id == who or not state.able(watcher) or watcher.pinned:
            continue
        if watcher.barrage and (entering or (exposed and who in watcher.barrage.targets)):
            _under_fire(scene, watcher, who)
        elif watcher.overwatch and watcher.side != scene[who].side:
            _forestall(scene, watcher, who, doing, on_overwatch=True)
        elif blow and blow.foe and blow.foe.id == watcher.id and _outreaches(state, watcher, blow):
            _forestall(scene, watcher, who, doing, on_overwatch=False)
        if scene.state is not state and stopped(scene, before, who, blow, obstacles):
            return False
    return True


def _attack_in_words(blow: Strike) -> str:
    weapon = blow.weapon
    if not blow.foe:
        is_thrown = weapon.gear.base.form == "grenade"
        return f"throw a {weapon.name}" if is_thrown else f"lay down fire with the {weapon.name}"
    using = "" if weapon.gear.base.unarmed else f" with the {weapon.name}"
    return f"{'attack' if blow.melee else 'shoot'} {blow.foe.name}{using}"


def _anybody_watching(state: NightsFight) -> bool:
    for fighter in state.fighters:  # noqa: SIM110, since any() takes three times as long
        if fighter.barrage or fighter.overwatch:
            return True
    return False


def stopped(
    scene: NightsScene,
    before: NightsFight,
    who: int,
    blow: Strike | None,
    obstacles: Obstacles | None = None,
) -> bool:
    """Say whether what has happened since `before` keeps somebody from finishing their action."""

    def in_the_way(state: NightsFight) -> set[str]:
        objections = blow.renewed(state).objections() if blow else ()
        return {*objections, *(obstacles(state) if obstacles else ())}

    after = scene.state
    if not (_disabled(before, after, who, blow) or in_the_way(after) - in_the_way(before)):
        return False
    scene.say("{:name} is stopped before they can act.", scene[who].name, tone="muted")
    return True


def _disabled(before: NightsFight, after: NightsFight, who: int, blow: Strike | None) -> bool:
    was, now = before.fighters[who], after.fighters[who]
    held = blow.weapon.id if blow and blow.weapon.id not in was.dropped else ""
    if held and (held in now.dropped or not now.item(held)):
        return True
    suffered = {
        state
        for hurt in now.sheet.hurts[len(was.sheet.hurts) :]
        for effect in hurt.effects(True, True)
        for state in effect.to
    }
    return (
        (before.able(was) and not after.able(now))
        or not suffered.isdisjoint(("Loses actions", "Immobile"))
        or (now.pinned and not was.pinned)
        or (now.held_by not in (None, was.held_by) and not (blow and blow.melee))
    )


def _outreaches(state: NightsFight, defender: NightsFighter, blow: Strike) -> bool:
    if not (blow.melee and defender.actions) or blow.effects.source_of("reach"):
        return False
    reach = defender.weapon.effects(state.rules).source_of("reach")
    return bool(reach) and defender.held_by is None


def _forestall(
    scene: NightsScene, watcher: NightsFighter, who: int, doing: str, on_overwatch: bool
) -> None:
    """Offer the watcher an attack first: from overwatch, or else because they have the reach."""
    actions = watcher.overwatch if on_overwatch else watcher.actions
    why = "is on overwatch" if on_overwatch else "has the reach"
    likely, cost = reaction_attack(scene.state, watcher, scene[who], actions)
    question = f"{watcher.name} {why}"
    about = f"{scene[who].name} is about to {doing}. {watcher.name} can attack first."
    if blow := resolution.offer_reaction(scene, question, about, ("Attack", "Hold"), likely):
        me, left = scene[watcher.id], actions - cost
        scene.put(replace(me, overwatch=left) if on_overwatch else replace(me, actions=left))
        lean_out(scene, watcher.id, cost)
        resolution.attack(scene, blow, first=True)


def _under_fire(scene: NightsScene, firer: NightsFighter, who: int) -> None:
    assert firer.barrage
    weapon, shots = firer.item(firer.barrage.weapon), firer.barrage.shots
    if not weapon:
        return
    # The round that is being fired is already paid for, though it may have emptied the gun.
    loaded = replace(firer, empty=()) if firer.bursts.get(weapon.id) else firer
    likely = strike(scene.state, loaded, weapon, scene[who], extra=(burst_penalty(shots),))
    question = f"{scene[who].name} comes under {firer.name}’s fire"
    if blow := resolution.offer_reaction(
        scene, question, "It costs no action.", ("Fire", "Hold fire"), likely
    ):
        scene.put(replace(scene[firer.id], barrage=replace(firer.barrage, shots=shots + 1)))
        resolution.attack(scene, blow, first=True)
