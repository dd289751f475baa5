"""Rolls a pool of dice, and offers the prayer that rolls its failures again."""

from functools import partial

from msgspec import Struct

from gamemanager.core.combat.logs.log import Rolled
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.rolls.prompts import (
    DECLINE,
    ChoicePrompt,
    Faces,
    Option,
    RollPrompt,
    RollTerms,
    SuccessCount,
)
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat.harm import SUCCESS
from gamemanager.rulesets.nights.combat.pools import Attempt, DicePool, pool_of
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter, NightsScene

PRAY = "pray"
PRAY_KEY = "P"
NO_FACES = Rolled((), ())


class RolledPool(Struct, frozen=True):
    """A pool of dice that has been rolled, with its result."""

    pool: DicePool
    shown: Rolled  # no faces, if nobody is watching or the GM gave only the number of successes
    failed: tuple[int, ...]  # the sides of the dice that a prayer would roll again
    successes: int
    modifiers: tuple[Modifier, ...] = ()


class SecondChance(ChoicePrompt, frozen=True):
    """The offer to roll the failed dice again."""

    by_player: bool = False
    missed: bool = False  # it is an attack, and would miss as it stands


def successes_of_face(face: int, rules: NightsRules) -> int:
    return 2 if face == 8 and rules.eight_counts_twice else int(face >= SUCCESS)


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def _terms(
    pool: DicePool, modifiers: tuple[Modifier, ...], is_again: bool, needs: str
) -> RollTerms:
    if is_again:
        return RollTerms(needs="Each 6 or more adds a success")
    return RollTerms(str(pool), needs or "Each 6 or more is a success", modifiers)


def _roll_dice(
    scene: NightsScene,
    owner: int,
    label: str,
    pool: DicePool,
    modifiers: tuple[Modifier, ...],
    earlier: RolledPool | None = None,
    needs: str = "",
) -> RolledPool:
    rules, sides = scene.state.rules, earlier.failed if earlier else pool.sides
    most = 1 if pool.desperate else len(sides)
    if 8 in sides:
        most += sides.count(8) * (successes_of_face(8, rules) - 1)
    terms = partial(_terms, pool, modifiers, bool(earlier), needs) if scene.watched else None
    answer = scene.table.ask(RollPrompt(label, sides, owner, most, terms))
    before = earlier.successes if earlier else pool.free
    if not isinstance(answer, Faces):
        assert isinstance(answer, SuccessCount)
        left = () if pool.desperate and answer.count else sides[answer.count :]
        return RolledPool(pool, NO_FACES, left, before + answer.count, modifiers)
    faces = answer.values
    gained, failed = _counted(sides, faces, rules)
    if pool.desperate:
        gained = 0 if failed else 1
    shown = _shown_dice(sides, faces, earlier) if scene.watched else NO_FACES
    return RolledPool(pool, shown, failed, before + gained, modifiers)


def _counted(
    sides: tuple[int, ...], faces: tuple[int, ...], rules: NightsRules
) -> tuple[int, tuple[int, ...]]:
    """Return the number of successes, and the sides of the dice that failed."""
    if 8 not in sides:
        sixes = faces.count(SUCCESS)
        return sixes, sides[sixes:]
    failed = [size for size, face in zip(sides, faces, strict=True) if face < SUCCESS]
    return sum([successes_of_face(face, rules) for face in faces]), tuple(failed)


def _shown_dice(
    sides: tuple[int, ...], faces: tuple[int, ...], earlier: RolledPool | None
) -> Rolled:
    """Arrange the dice and any earlier successes for showing, by size and then best first."""
    old = zip(earlier.shown.sides, earlier.shown.faces, strict=True) if earlier else ()
    dice = [die for die in old if die[1] >= SUCCESS] + list(zip(sides, faces, strict=True))
    dice.sort(key=lambda die: (die[0], -die[1]))
    return Rolled(tuple(size for size, _ in dice), tuple(face for _, face in dice), SUCCESS)


def roll_pool(scene: NightsScene, attempt: Attempt, what: str, needs: str = "") -> RolledPool:
    """Roll for an attempt. `needs` is told to whoever is asked for real dice."""
    name, active = attempt.fighter.name, attempt.active()
    pool = pool_of(active)
    result = _roll_dice(scene, attempt.fighter.id, f"{name}: {what}", pool, active, None, needs)
    if scene.watched:
        count = f"{successes(result.successes)}{', on two sixes only' if pool.desperate else ''}"
        scene.say("{}: {}{}", name, count, active)
        if result.shown.faces:
            scene.say("{}", result.shown, by=attempt.fighter.id)
    return result


def prayer(state: NightsFight, fighter: NightsFighter, result: RolledPool) -> str:
    """Return the label of the reroll that is open to the fighter, or nothing if none is."""
    if not result.failed:
        return ""
    if fighter.player:
        return "Pray: +1 Darkness"
    return "Reroll: −1 Darkness" if state.darkness_points > 0 else ""


def pray(scene: NightsScene, fighter: NightsFighter, result: RolledPool) -> RolledPool:
    label = f"{fighter.name}: the dice that failed"
    again = _roll_dice(scene, fighter.id, label, result.pool, result.modifiers, result)
    scene.state = replace(
        scene.state, darkness=scene.state.darkness + (1 if fighter.player else -1)
    )
    how, cost = ("prays", "+1") if fighter.player else ("is rerolled", "−1")
    parts = (fighter.name, how, again.shown, successes(again.successes), f"{cost} Darkness")
    scene.say("{} {} {} {}, {:warning}", *parts, by=fighter.id)
    return again


def second_chance(
    scene: NightsScene,
    fighter: NightsFighter,
    result: RolledPool,
    enough: int | None = None,
    missed: bool = False,
) -> RolledPool:
    """Offer the prayer, unless the roll has all the successes that it could use."""
    offer = prayer(scene.state, fighter, result)
    if not offer or (enough is not None and result.successes >= enough):
        return result
    options = (Option(DECLINE, "Keep the roll"), Option(PRAY, offer, PRAY_KEY))
    label = f"{fighter.name} has {successes(result.successes)}"
    picked = scene.table.choose(
        SecondChance(label, options, by_player=fighter.player, missed=missed)
    )
    return pray(scene, fighter, result) if PRAY in picked.keys else result


def roll_with_prayer(
    scene: NightsScene, attempt: Attempt, what: str, enough: int | None = None
) -> int:
    needs = f"{attempt.fighter.name} needs {successes(enough or 1)}" if scene.watched else ""
    result = roll_pool(scene, attempt, what, needs)
    return second_chance(scene, attempt.fighter, result, enough).successes


def called_for(state: NightsFight, who: int, skill: str) -> Attempt | None:
    """Return a roll that another rule calls for, if the fighter is able to make it."""
    attempt = Attempt(state, state.fighters[who], skill)
    return attempt if state.able(attempt.fighter) and not attempt.objections() else None


def roll_forced(scene: NightsScene, who: int, skill: str, what: str, needed: int = 1) -> bool:
    """Have a fighter make a roll, and say whether it succeeds. One who cannot make it fails."""
    if not (attempt := called_for(scene.state, who, skill)):
        return False
    scene.say("{:name} rolls {} {}", scene[who].name, skill, what)
    return roll_with_prayer(scene, attempt, f"{skill} {what}", needed) >= needed
