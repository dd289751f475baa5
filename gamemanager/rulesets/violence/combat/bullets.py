"""Rolls to hit, and applies each bullet that lands."""

from collections.abc import Sequence

from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.prompts import RollOwner
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import harm, pseudohistorical, rolls, wound_names
from gamemanager.rulesets.violence.model.profiles import Ammunition
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
)

_HITTING = rolls.Stakes("Hits", "Misses")


def target_modifiers(target: ViolenceFighter) -> list[Modifier]:
    block = target.sheet.block
    is_still = target.down or target.in_the_open
    still = Modifier("still", "Still, in the open", 0, rolls.ADVANTAGE, is_still)
    modifiers = [still, *conditions.against(target)] if target.conditions else [still]
    if block and block.evasion:
        return [Modifier("evasion", "Evasion", block.evasion), *modifiers]
    return modifiers


def remember_cover(scene: ViolenceScene, who: int, adjust: Adjustments, roll: str) -> None:
    """Keeps what the GM has said of a target's cover, for later shots at it."""
    if (still := adjust.switched.get(f"{roll}/still")) is not None and not scene[who].down:
        scene.put(replace(scene[who], in_the_open=still))


def require_shooter(scene: ViolenceScene, who: int, gun: CarriedGear | None) -> None:
    shooter = scene[who]
    block = shooter.sheet.block
    if block and block.shoots == "no":
        scene.forbid(f"{shooter.name} does not shoot.")
    elif gun and not gun.serves(scene.state.rules, "gun"):
        scene.forbid(f"The {gun.name} cannot be fired.")
    elif not gun and not (block and block.shoots == "own"):
        scene.forbid(f"{shooter.name} carries no gun.")


def hits(result: int, needs: int) -> bool:
    return result >= needs


def extra_injuries(shooter: ViolenceFighter, target: ViolenceFighter) -> str:
    """Returns the dice for the extra Injuries of a monster's shot, or nothing if none apply."""
    block = shooter.sheet.block
    extra = block.extra_injuries if block else ""
    return "" if extra and harm.harm_of(target, "shot").all_on_one_table else extra


def roll_to_hit(
    scene: ViolenceScene,
    owner: RollOwner,
    label: str,
    who: int,
    needs: int,
    modifiers: Sequence[Modifier],
    by: int | None = None,
) -> bool:
    block = scene[who].sheet.block
    if block and block.always_hit:
        scene.say("{:name} cannot be missed: {:good}", scene[who].name, "a hit")
        return True
    result, working = rolls.d20(scene.table, owner, label, modifiers, needs, _HITTING)
    hit = hits(result, needs)
    if scene.watched:
        verdict, word = ("{:good}", "a hit") if hit else ("{:muted}", "a miss")
        template = rolls.WORKING + ", needs {}: " + verdict + "{}"
        scene.say(template, *working, needs, word, tuple(modifiers), by=by)
    return hit


def check_offer(
    shooter: ViolenceFighter,
    gun: CarriedGear | None,
    distance: ViolenceRange,
    target: ViolenceFighter,
    state: ViolenceFight,
    roll: str = "check",
) -> Offer:
    return harm.check_offer(target, _check_modifiers(shooter, gun, distance, target, state), roll)


def _check_modifiers(
    shooter: ViolenceFighter,
    gun: CarriedGear | None,
    distance: ViolenceRange,
    target: ViolenceFighter,
    state: ViolenceFight,
) -> list[Modifier]:
    rules, block, own = state.rules, shooter.sheet.block, []
    if block and block.check:
        own.append(Modifier("monster", shooter.record.title, block.check))
    if gun and pseudohistorical.in_use(state):
        family = pseudohistorical.family(gun, rules)
        return pseudohistorical.check_modifiers(
            rules.ranged_against_armour, family, own, rules, target
        )
    if gun:
        calibre = rules.gear_class(gun.gear.kind)
        if check := calibre.check_at.get(distance, calibre.check):
            label = f"{calibre.name}, {distance}" if calibre.check_at else calibre.name
            label = f"{label} (house)" if calibre.house else label
            own.insert(0, Modifier("calibre", label, check))
    return harm.check_modifiers(target, rules, own)


def land(
    scene: ViolenceScene,
    shooter: ViolenceFighter,
    gun: CarriedGear | None,
    distance: ViolenceRange,
    who: int,
    adjust: Adjustments,
    roll: str = "check",
) -> None:
    """Applies one bullet to the combatant `who`."""
    cause = wound_names.of_shot(shooter, gun, scene.state.rules) if scene.watched else None
    if (extra := extra_injuries(shooter, scene[who])) and not scene[who].gone:
        injuries = scene.table.total(shooter.id, f"Extra Injuries for {scene[who].name}", extra)
        harm.injure(scene, who, "shot", injuries, cause)
    if not (target := scene[who]).gone:
        modifiers = _check_modifiers(shooter, gun, distance, target, scene.state)
        harm.hit(scene, target, "shot", adjust.applied(roll, modifiers), cause)


def spend(scene: ViolenceScene, who: int, gun: CarriedGear, rounds: int) -> None:
    fired, spare = min(gun.gear.capacity, gun.ammunition.fired + rounds), gun.ammunition.spare
    if scene.state.rules.gear_class(gun.gear.kind).nocks and spare != 0:
        fired, spare = 0, spare and spare - 1
    scene.put(scene[who].with_arm(replace(gun, ammunition=Ammunition(fired, spare))))
