"""Works out exact chances under Violence, from the modifiers and procedures that play uses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial, reduce

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.odds import Distribution, Odds, OddsBar, OddsSegment, percent
from gamemanager.core.combat.state import Command
from gamemanager.core.value import drop_at, put_at, replace
from gamemanager.rulesets.violence.analysis.harm_chances import (
    MISSED,
    UNTOUCHED,
    HarmChances,
    HarmState,
    Victim,
    d20,
    further_injured,
    weighted_sum,
)
from gamemanager.rulesets.violence.combat import bullets, pseudohistorical
from gamemanager.rulesets.violence.combat.dice_totals import TooManyDice, totals
from gamemanager.rulesets.violence.combat.harm import HarmResult
from gamemanager.rulesets.violence.combat.melee_rolls import BANDS, band_chances
from gamemanager.rulesets.violence.commands import aid, checks, explosives, melee, suppression
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.stat_block import HarmSource
from gamemanager.rulesets.violence.model.state import (
    SuppressingFire,
    ViolenceFight,
    ViolenceFighter,
)
from gamemanager.rulesets.violence.special import ViolenceSpecial

MOST_BARS = 4
TOO_MANY = "There are too many dice here to work out the odds."
NAMES = ("Miss", "Unharmed", "Injured", "Sprawls", "Down", "Driven off", "Destroyed")
TONES = ("muted", "text", "warning", "good", "good", "good", "good")


# The commands that can draw suppressing fire.
_Exposable = (
    Shoot
    | Reload
    | Melee
    | Throw
    | Check
    | suppression.Suppress
    | suppression.Expose
    | ViolenceSpecial
)
NOT_HIT: HarmChances = {HarmState(MISSED): 1.0}


def _chance(modifiers: Sequence[Modifier], holds: Callable[[int], bool]) -> float:
    rolled = d20(modifiers)
    holding = [chance for result, chance in rolled.items() if holds(result)]
    return 1 if len(holding) == len(rolled.chances) else sum(holding)


def _victim(
    state: ViolenceFight,
    fighter: ViolenceFighter,
    source: HarmSource,
    offer: Callable[[ViolenceFighter], Offer],
    adjust: Adjustments,
) -> Victim:
    return Victim(state, fighter, source, [lambda hurt: adjust.active(offer(hurt))])


def _bar(title: str, *shares: tuple[float, HarmChances], hostile: bool = True) -> OddsBar:
    chances = [0.0] * len(NAMES)
    for harm_state, chance in weighted_sum(shares).items():
        chances[harm_state.worst] += chance
    tones = [tone if hostile else tone.replace("good", "bad") for tone in TONES]
    return OddsBar(title, tuple(map(OddsSegment, NAMES, chances, tones))[::-1])


def _to_hit(target: ViolenceFighter, modifiers: Sequence[Modifier], needs: int) -> float:
    if target.block and target.block.always_hit:
        return 1
    return _chance(modifiers, partial(bullets.hits, needs=needs))


def _shoot(shot: Shoot, state: ViolenceFight) -> Odds:
    me, target = state.fighters[shot.actor], state.fighters[shot.target]
    offer = partial(bullets.check_offer, me, me.arm(shot.weapon), shot.range_in(state), state=state)
    victim = _victim(state, target, "shot", offer, shot.adjust)
    extra = bullets.extra_injuries(me, target)

    def bullet(harm_states: HarmChances) -> HarmChances:
        return victim.struck(victim.injured(harm_states, extra))

    chance = _to_hit(target, shot.adjust.active(shot.aim(state)), shot.needs(state))
    landed = victim.repeated(UNTOUCHED, Distribution(1, (1 / shot.shots,) * shot.shots), bullet)
    longest, gun = state.rules.figures.longest_burst + 1, me.arm(shot.weapon)
    most = replace(shot, shots=min(longest, gun.loaded if gun else 0))
    better = (
        _to_hit(target, most.adjust.active(most.aim(state)), most.needs(state))
        if most.shots > shot.shots
        else 0
    )
    remark = (
        f"{most.shots} shots would hit {percent(better)} of the time." if better > chance else ""
    )
    return Odds(
        OddsSegment("to hit", chance), (_bar("", (chance, landed), (1 - chance, NOT_HIT)),), remark
    )


def _throw(throw: Throw, state: ViolenceFight) -> Odds | None:
    bars = []
    for who, key in () if throw.is_smoke(state) else throw.zones[:MOST_BARS]:
        target, zone = state.fighters[who], state.rules.figures.zones[key]
        victim = _victim(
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
                (chance, victim.struck(blasted)),
                (1 - chance, blasted),
                hostile=hostile,
            )
        )
    more = f"The first {MOST_BARS} in the blast are shown." if len(throw.zones) > MOST_BARS else ""
    return Odds(None, tuple(bars), more) if bars else None


def _check_odds(
    fighter: ViolenceFighter,
    difficulty: int,
    adjust: Adjustments,
    words: tuple[str, str, str] = ("to pass", "Passes", "Fails"),
) -> Odds:
    modifiers = adjust.active(checks.offer_for(fighter, ""))
    chance = _chance(modifiers, partial(checks.passes, difficulty=difficulty))
    return Odds(
        OddsSegment(words[0], chance),
        (OddsBar("", (OddsSegment(words[1], chance, "good"), OddsSegment(words[2], 1 - chance))),),
    )


def _aid(command: aid.ViolenceAid, state: ViolenceFight) -> Odds:
    odds = _check_odds(state.fighters[command.actor], command.difficulty, command.adjust)
    patient, rules = state.fighters[command.target], state.rules
    now, aided = (
        percent(_chance(aid.modifiers_to_live(each, rules), lambda n: n < rules.figures.dead_on))
        for each in (patient, replace(patient, aided=True))
    )
    return odds._replace(remark=f"{patient.name} lives {now} of the time, or {aided} if aided.")


def _struck(
    blow: Melee, state: ViolenceFight, side: int, results: tuple[HarmResult, ...]
) -> HarmChances:
    def offer(hurt: ViolenceFighter) -> Offer:
        return blow.check(replace(state, fighters=put_at(state.fighters, hurt.id, hurt)), side)

    victim, harm_states = (
        _victim(state, blow.pair(state)[side], "melee", offer, blow.adjust),
        UNTOUCHED,
    )
    for result in results[:1] if victim.harm.all_on_one_table else results:

        def step(now: HarmState, result: HarmResult = result) -> HarmChances:
            if result == "injured" or not pseudohistorical.in_use(state):
                return victim.suffer(now, result)
            return weighted_sum(
                (chance, victim.suffer(now, check) if check == "down" else {now: 1.0})
                for check, chance in victim.check(now.injuries, 0).items()
            )

        harm_states = victim.then(harm_states, step)
    return harm_states


def _melee(blow: Melee, state: ViolenceFight) -> Odds:
    pair = attacker, defender = blow.pair(state)
    if attacker.block and attacker.block.devours:
        words = ("to dodge", "Dodges", "Destroyed")
        return _check_odds(defender, attacker.block.dodge, blow.adjust, words)
    if defender.block and defender.block.devours:
        return Odds(None, (_bar(defender.name, (1, _struck(blow, state, 1, ("injured",)))),))
    mine, theirs = (
        totals(melee.dice_for(f, n)).shifted(b)
        for f, n, b in zip(pair, blow.assistants, blow.bonuses(state), strict=True)
    )
    segments = band_chances(mine, theirs)
    bars = [OddsBar("", tuple(segments))]
    for side in (1, 0):
        if attacker.block or defender.block or pseudohistorical.in_use(state):
            leads = (
                (each.chance, lead * (-1 if side else 1))
                for each, (lead, _, _) in zip(segments, BANDS, strict=True)
            )
            shares = [
                (c, _struck(blow, state, side, melee.outcome(pair[side], pair[1 - side], lead)))
                for c, lead in leads
            ]
            bars.append(_bar(pair[side].name, *shares, hostile=bool(side)))
    return Odds(OddsSegment("to win", segments[0].chance + segments[1].chance), tuple(bars))


def _hits(firers: int) -> Distribution:
    faces = Counter(suppression.hits_from(face, firers) for face in range(1, 7))
    return Distribution.of({hits: ways / 6 for hits, ways in faces.items()})


def _suppression_harm(
    state: ViolenceFight, who: int, hits: Distribution, adjust: Adjustments
) -> HarmChances:
    """Returns the chances of harm from suppressing fire. Each bullet is another firer's."""
    target = state.fighters[who]
    firers = suppression.by_initiative(state, suppression.firers_on(state, who))

    def check(firer: ViolenceFighter, hurt: ViolenceFighter) -> tuple[Modifier, ...]:
        return adjust.active(suppression.check_offer(firer, hurt, state))

    # Firers whose bullets do the same are of one kind, and need not be told apart.
    hurt = further_injured(target, 1)
    likeness = [
        (bullets.extra_injuries(f, target), d20(check(f, target)), d20(check(f, hurt)))
        for f in firers
    ]
    kinds = dict(zip(likeness, firers, strict=True))
    extras, order = [kind[0] for kind in kinds], [[*kinds].index(each) for each in likeness]
    victim = Victim(state, target, "shot", [partial(check, firer) for firer in kinds.values()])

    def bullet(harm_states: HarmChances, kind: int) -> HarmChances:
        return victim.struck(victim.injured(harm_states, extras[kind]), kind)

    shares = [(hits.at_most(0), NOT_HIT)]
    drawn = {tuple(sorted(order)): UNTOUCHED}  # under the kinds of those who are left
    for number in range(1, hits.highest + 1):
        if not suppression.needs_draw(firers, number):
            harm_states = reduce(bullet, order[:number], UNTOUCHED)
        else:
            drawn = _draw(drawn, bullet)
            harm_states = weighted_sum((1, each) for each in drawn.values())
        shares.append((hits.between(number, number), harm_states))
    return weighted_sum(shares)


def _draw(
    drawn: dict[tuple[int, ...], HarmChances], bullet: Callable[[HarmChances, int], HarmChances]
) -> dict[tuple[int, ...], HarmChances]:
    ways: dict[tuple[int, ...], list[tuple[float, HarmChances]]] = defaultdict(list)
    for left, harm_states in drawn.items():
        for kind in set(left):
            share = left.count(kind) / len(left)
            ways[drop_at(left, left.index(kind))].append((share, bullet(harm_states, kind)))
    return {left: weighted_sum(shares) for left, shares in ways.items()}


def _under_fire(
    title: str, state: ViolenceFight, who: int, firers: int, adjust: Adjustments, hostile: bool
) -> OddsBar:
    """Charts the harm from suppressing fire, or only the hits if that is too much work."""
    hits = _hits(firers)
    try:
        return _bar(title, (1, _suppression_harm(state, who, hits, adjust)), hostile=hostile)
    except TooManyDice:
        shot = OddsSegment("Shot", hits.at_least(1), "good" if hostile else "bad")
        return OddsBar(title, (shot, OddsSegment(NAMES[MISSED], hits.at_most(0))))


def _suppress(command: suppression.Suppress, state: ViolenceFight) -> Odds | None:
    """Returns what each target would risk by showing itself, with this fire added to any other."""
    fire = SuppressingFire(command.targets, 1 + command.double, command.weapon, command.distance)
    firer = replace(state.fighters[command.actor], fire=fire)
    state = replace(state, fighters=put_at(state.fighters, firer.id, firer))
    bars = []
    for who in command.targets[:MOST_BARS]:
        firers = suppression.effective_firers(state, who, True, AS_OFFERED) or 0
        title = f"{state.fighters[who].name}, if exposed"
        bars.append(_under_fire(title, state, who, firers, AS_OFFERED, hostile=True))
    more = f"The first {MOST_BARS} are shown." if len(command.targets) > MOST_BARS else ""
    return Odds(None, tuple(bars), more) if bars else None


def _action(command: Command, state: ViolenceFight) -> Odds | None:
    if isinstance(command, Shoot):
        return _shoot(command, state)
    if isinstance(command, Melee):
        return _melee(command, state)
    if isinstance(command, Throw):
        return _throw(command, state)
    if isinstance(command, suppression.Suppress):
        return _suppress(command, state)
    if isinstance(command, aid.ViolenceAid):
        return _aid(command, state)
    if isinstance(command, ViolenceSpecial):
        return command.odds(state)
    if isinstance(command, Check):
        return _check_odds(state.fighters[command.actor], command.difficulty, command.adjust)
    return None


def _firers_against(command: _Exposable, state: ViolenceFight) -> int:
    """Returns how many suppressing firers count against the action."""
    fire = next((offer for offer in command.offers(state) if offer.roll == "fire"), None)
    if not fire:
        return 0
    exposes = fire.modifiers[0].on
    return suppression.effective_firers(state, command.actor, exposes, command.adjust) or 0


def of(command: Command, state: ViolenceFight) -> Odds | None:
    try:
        odds = _action(command, state)
    except TooManyDice:
        odds = Odds(None, (), TOO_MANY)
    if not isinstance(command, _Exposable) or not (firers := _firers_against(command, state)):
        return odds
    shot, who = _hits(firers).at_least(1), command.actor
    title = f"{state.fighters[who].name}, under fire" if odds else ""
    bar = _under_fire(title, state, who, firers, command.adjust, hostile=False)
    if not odds:
        return Odds(OddsSegment("to be shot", shot), (bar,))
    first = f"First, {percent(shot)} to be shot by the suppressing fire."
    remark = f"{first} The other figures suppose that it does no harm. {odds.remark}"
    return Odds(odds.lead, (*odds.bars, bar), remark.strip())
