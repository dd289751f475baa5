"""Exact chances under Violence, from the engine's own modifiers, bands and harm procedure."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import icepool
from msgspec.structs import replace

from gamemanager.core import dice, ranges
from gamemanager.core.fight import Command
from gamemanager.core.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.core.odds import Bar, Odds, Slice, percent
from gamemanager.core.value import put_at
from gamemanager.rulesets.violence import (
    bullets,
    checks,
    explosives,
    harm,
    historical,
    melee,
    rolls,
    suppression,
)
from gamemanager.rulesets.violence.checks import Check
from gamemanager.rulesets.violence.explosives import Throw
from gamemanager.rulesets.violence.harm import Result
from gamemanager.rulesets.violence.melee import Melee
from gamemanager.rulesets.violence.profiles import Injury
from gamemanager.rulesets.violence.shooting import Shoot
from gamemanager.rulesets.violence.statblock import AS_A_PERSON, Effect, Source
from gamemanager.rulesets.violence.state import Fighter, Fire, Violence

MOST_PIPS = 180  # in one expression; more would take too long to work out
MOST_BARS = 4
# From the least that can befall a target to the worst.
MISSED, UNHARMED, INJURED, SPRAWLS, DOWN, DRIVEN_OFF, DESTROYED = range(7)
NAMES = ("Miss", "Unharmed", "Injured", "Sprawls", "Down", "Driven off", "Destroyed")
TONES = ("muted", "text", "warning", "good", "good", "good", "good")
WORST: dict[Effect, int] = {
    "injury": INJURED,
    "sprawl": SPRAWLS,
    "down": DOWN,
    "destroyed": DESTROYED,
}
BANDS = (
    (4, "Wins clearly", "good"),
    (2, "Wins narrowly", "warning"),
    (-1, "Level", "muted"),
    (-3, "Loses narrowly", "text"),
    (-4, "Loses clearly", "bad"),
)


class TooManyDice(Exception):
    pass


class Plight(NamedTuple):
    """As much of a target's state as bears on what happens to it next."""

    worst: int = UNHARMED
    injuries: int = 0  # gained
    rolls: int = 0  # made on a table that escalates


Plights = icepool.Die[tuple[int, int, int]]


@cache
def _die(expression: str) -> icepool.Die[int]:
    parsed = dice.parse(expression)
    if sum(parsed.sides) > MOST_PIPS:
        raise TooManyDice
    return sum(
        (icepool.d(s) * w for s, w in zip(parsed.sides, parsed.weights, strict=True)),
        icepool.Die([parsed.bonus]),
    )


@cache
def _d20(net: int) -> icepool.Die[int]:
    sixes = icepool.d6.highest(abs(net)) if net else icepool.Die([0])
    return icepool.d20 + sixes.map(lambda highest: rolls.edge(net, [highest]))


def _rolled(modifiers: Sequence[Modifier], judge: Callable[[int], Any]) -> icepool.Die[Any]:
    flat = total(modifiers)
    return _d20(rolls.net_advantage(modifiers)).map(lambda face: judge(face + flat))


class _Victim:
    """Carries a distribution of plights through the harm procedure, a blow at a time."""

    def __init__(
        self,
        state: Violence,
        fighter: Fighter,
        source: Source,
        offer: Callable[[Fighter], Offer],
        adjust: Adjustments,
    ) -> None:
        self._state, self._fighter, self._offer, self._adjust = state, fighter, offer, adjust
        self.harm = harm.harm_of(fighter, source)
        self.suffer, self.hit, self.check = (
            cache(self._suffer),
            cache(self._hit),
            cache(self._check),
        )

    def _after(self, plight: Plight, effects: Sequence[Effect], least: int = UNHARMED) -> Plight:
        worst = max(plight.worst, least, *(WORST[effect] for effect in effects))
        # Injuries are counted only while another Injury Check could still make things worse.
        settled = (
            self.harm.all_on_one_table
            or worst >= DRIVEN_OFF
            or (worst == DOWN and self.harm == AS_A_PERSON)
        )
        injuries = 0 if settled else plight.injuries + effects.count("injury")
        return Plight(worst, injuries, plight.rolls if worst < DRIVEN_OFF else 0)

    def _suffer(self, state: tuple[int, int, int], result: Result) -> Plights:
        plight = Plight(*state)
        if plight.worst >= DRIVEN_OFF:
            return icepool.Die([state])
        table, effects = harm.consequence(self._fighter, self.harm, result)
        if not table:
            return icepool.Die([tuple(self._after(plight, effects))])
        earlier = (self._fighter.harm_rolls + plight.rolls) * table.escalates
        plight = plight._replace(rolls=plight.rolls + table.escalates)

        def row(roll: int) -> tuple[int, ...]:
            found = ranges.look_up(table.rows, roll + earlier)
            return tuple(
                self._after(plight, found.effects, DRIVEN_OFF if found.driven_off else UNHARMED)
            )

        return _die(table.dice).map(row)

    def _check(self, injuries: int) -> icepool.Die[Result]:
        sheet = self._fighter.sheet
        hurt = replace(
            self._fighter,
            sheet=replace(sheet, injuries=sheet.injuries + (Injury("", id=""),) * injuries),
        )
        return _rolled(
            self._adjust.active(self._offer(hurt)), partial(harm.result_of, rules=self._state.rules)
        )

    def _hit(self, state: tuple[int, int, int]) -> Plights:
        if self.harm.all_on_one_table or state[0] >= DRIVEN_OFF:
            return self.suffer(state, "injured")
        down = self._fighter.down or state[0] == DOWN
        return (
            self.check(state[1])
            .map(lambda result: self.suffer(state, harm.on_top(result, down, self.harm)))
            .simplify()
        )

    def then(self, plights: Plights, step: Callable[[tuple[int, int, int]], Plights]) -> Plights:
        return icepool.Die(
            [step(state) for state in plights], times=plights.quantities()
        ).simplify()

    def so_many(
        self, plights: Plights, times: icepool.Die[int], step: Callable[[Plights], Plights]
    ) -> Plights:
        chain = [plights]
        for _ in range(times.max_outcome()):
            settled = len(chain) > 1 and chain[-1].equals(chain[-2])
            chain.append(chain[-1] if settled else step(chain[-1]))
        return icepool.Die([chain[max(0, n)] for n in times], times=times.quantities()).simplify()

    def injured(self, plights: Plights, times: str) -> Plights:
        return self.so_many(
            plights, _die(times or "0"), lambda p: self.then(p, lambda s: self.suffer(s, "injured"))
        )


UNTOUCHED: Plights = icepool.Die([tuple(Plight())])


def _bar(title: str, *shares: tuple[float, Plights | None], hostile: bool = True) -> Bar:
    chances = [0.0] * len(NAMES)
    for share, plights in shares:
        for state, quantity in plights.items() if plights is not None else [((MISSED,), 1)]:
            chances[state[0]] += share * (
                quantity / plights.denominator() if plights is not None else 1
            )
    tones = [tone if hostile else tone.replace("good", "bad") for tone in TONES]
    return Bar(title, tuple(map(Slice, NAMES, chances, tones))[::-1])


def _to_hit(target: Fighter, modifiers: Sequence[Modifier], needs: int) -> float:
    if target.block and target.block.always_hit:
        return 1
    return float(_rolled(modifiers, partial(bullets.hits, needs=needs)).probability(True))


def _shoot(shot: Shoot, state: Violence) -> Odds:
    me, target = state.fighters[shot.actor], state.fighters[shot.target]
    offer = partial(bullets.check_offer, me, me.arm(shot.weapon), shot.distance, state=state)
    victim = _Victim(state, target, "shot", offer, shot.adjust)
    extra = bullets.extra_injuries(me, target)

    def bullet(plights: Plights) -> Plights:
        return victim.then(victim.injured(plights, extra) if extra else plights, victim.hit)

    chance = _to_hit(target, shot.adjust.active(shot.aim(state)), shot.needs(state))
    landed = victim.so_many(UNTOUCHED, icepool.d(shot.shots), bullet)
    longest, gun = state.rules.figures.longest_burst + 1, me.arm(shot.weapon)
    most = replace(shot, shots=min(longest, gun.loaded if gun else 0))
    better = (
        _to_hit(target, most.adjust.active(most.aim(state)), most.needs(state))
        if most.shots > shot.shots
        else 0
    )
    remark = f"{most.shots} shots would hit {percent(better)} of the time." * (better > chance)
    return Odds(Slice("to hit", chance), (_bar("", (chance, landed), (1 - chance, None)),), remark)


def _throw(throw: Throw, state: Violence) -> Odds | None:
    bars = []
    for who, key in () if throw.is_smoke(state) else throw.zones[:MOST_BARS]:
        target, zone = state.fighters[who], state.rules.figures.zones[key]
        victim = _Victim(
            state,
            target,
            "explosive",
            partial(explosives.check_offer, zone, state.rules),
            throw.adjust,
        )
        chance = _to_hit(
            target, throw.adjust.active(explosives.aim(target, zone)), state.rules.figures.to_hit
        )
        blasted = victim.injured(UNTOUCHED, zone.injuries)
        hostile = target.side != state.fighters[throw.actor].side
        bars.append(
            _bar(
                target.name,
                (chance, victim.then(blasted, victim.hit)),
                (1 - chance, blasted),
                hostile=hostile,
            )
        )
    more = f"The first {MOST_BARS} in the blast are shown." * (len(throw.zones) > MOST_BARS)
    return Odds(None, tuple(bars), more) if bars else None


def _passing(
    fighter: Fighter,
    difficulty: int,
    adjust: Adjustments,
    words: tuple[str, str, str] = ("to pass", "Passes", "Fails"),
) -> Odds:
    modifiers = adjust.active(checks.offer_for(fighter, ""))
    chance = float(
        _rolled(modifiers, partial(checks.passes, difficulty=difficulty)).probability(True)
    )
    return Odds(
        Slice(words[0], chance),
        (Bar("", (Slice(words[1], chance, "good"), Slice(words[2], 1 - chance))),),
    )


def _struck(blow: Melee, state: Violence, side: int, results: tuple[Result, ...]) -> Plights:
    def offer(hurt: Fighter) -> Offer:
        return blow.check(replace(state, fighters=put_at(state.fighters, hurt.id, hurt)), side)

    victim, plights = _Victim(state, blow.pair(state)[side], "melee", offer, blow.adjust), UNTOUCHED
    for result in results[:1] if victim.harm.all_on_one_table else results:

        def step(now: tuple[int, int, int], result: Result = result) -> Plights:
            if result == "injured" or not historical.in_use(state):
                return victim.suffer(now, result)
            return victim.check(now[1]).map(
                lambda check: victim.suffer(now, check) if check == "down" else now
            )

        plights = victim.then(plights, step)
    return plights


def _melee(blow: Melee, state: Violence) -> Odds:
    pair = attacker, defender = blow.pair(state)
    if attacker.block and attacker.block.devours:
        words = ("to dodge", "Dodges", "Destroyed")
        return _passing(defender, attacker.block.dodge, blow.adjust, words)
    if defender.block and defender.block.devours:
        return Odds(None, (_bar(defender.name, (1, _struck(blow, state, 1, ("injured",)))),))
    mine, theirs = (
        _die(melee.dice_for(f, n)) + b
        for f, n, b in zip(pair, blow.assistants, blow.bonuses(state), strict=True)
    )
    gap = mine - theirs
    bands: icepool.Die[tuple[int, int]] = gap.map(
        lambda lead: (len(melee.band(lead)), len(melee.band(-lead)))
    )
    shapes = [(len(melee.band(lead)), len(melee.band(-lead))) for lead, _, _ in BANDS]
    slices = [
        Slice(name, float(bands.probability(shape)), tone)
        for shape, (_, name, tone) in zip(shapes, BANDS, strict=True)
    ]
    bars = [Bar("", tuple(slices))]
    for side in (1, 0):
        if attacker.block or defender.block or historical.in_use(state):
            leads = (
                (each.chance, lead * (-1 if side else 1))
                for each, (lead, _, _) in zip(slices, BANDS, strict=True)
            )
            shares = [
                (c, _struck(blow, state, side, melee.outcome(pair[side], pair[1 - side], lead)))
                for c, lead in leads
            ]
            bars.append(_bar(pair[side].name, *shares, hostile=bool(side)))
    return Odds(Slice("to win", slices[0].chance + slices[1].chance), tuple(bars))


def _shot_by(firers: int) -> float:
    hits: icepool.Die[int] = icepool.d6.map(lambda face: suppression.hits_from(face, firers))
    return float(hits.probability(">", 0))


def _suppress(command: suppression.Suppress, state: Violence) -> Odds | None:
    """What each target would risk by showing itself, with this fire added to any other."""
    fire = Fire(command.targets, 1 + command.double, command.weapon, command.distance)
    firer = replace(state.fighters[command.actor], fire=fire)
    state = replace(state, fighters=put_at(state.fighters, firer.id, firer))
    bars = []
    for who in command.targets[:MOST_BARS]:
        shot = _shot_by(suppression.effective_firers(state, who, True, AS_OFFERED) or 0)
        slices = (Slice("Shot if exposed", shot, "good"), Slice("Unharmed", 1 - shot))
        bars.append(Bar(state.fighters[who].name, slices))
    more = f"The first {MOST_BARS} are shown." * (len(command.targets) > MOST_BARS)
    return Odds(None, tuple(bars), more) if bars else None


def _under_fire(command: Any, state: Violence) -> float:
    """The chance of being shot before the action."""
    fire = next((offer for offer in command.offers(state) if offer.roll == "fire"), None)
    if not fire:
        return 0
    firers = suppression.effective_firers(
        state, command.actor, fire.modifiers[0].on, command.adjust
    )
    return _shot_by(firers or 0)


def of(command: Command, state: Violence) -> Odds | None:
    odds = None
    try:
        if isinstance(command, Shoot):
            odds = _shoot(command, state)
        elif isinstance(command, Melee):
            odds = _melee(command, state)
        elif isinstance(command, Throw):
            odds = _throw(command, state)
        elif isinstance(command, suppression.Suppress):
            odds = _suppress(command, state)
        elif isinstance(command, Check):
            odds = _passing(state.fighters[command.actor], command.difficulty, command.adjust)
    except TooManyDice:
        return Odds(None, (), "There are too many dice here to work out the odds.")
    if not (shot := _under_fire(command, state)):
        return odds
    if not odds:
        return Odds(Slice("to be shot", shot))
    return odds._replace(
        remark=f"First, {percent(shot)} to be shot by the suppressing fire. {odds.remark}".strip()
    )
