"""Exact chances under 1001 Nights, from the engine's own pools and costs."""

from functools import lru_cache

import icepool

from gamemanager.core.fight import Command
from gamemanager.core.odds import Bar, Odds, Slice, percent
from gamemanager.rulesets.nights import exchange, rolls, spends, trials
from gamemanager.rulesets.nights.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.nights.pools import Pool
from gamemanager.rulesets.nights.rules import Rules
from gamemanager.rulesets.nights.state import Fighter, Nights
from gamemanager.rulesets.nights.strikes import Strike, out_of_reach

MOST_BARS = 4
NONE: icepool.Die[int] = icepool.Die([0])


@lru_cache(maxsize=512)
def _sum(worths: tuple[int, ...], count: int, prayed: bool) -> icepool.Die[int]:
    die: icepool.Die[int] = icepool.Die(worths)
    return count @ (die.reroll([0], depth=1) if prayed else die)


def successes(pool: Pool, rules: Rules, prayed: bool = False) -> icepool.Die[int]:
    """With `prayed`, after rolling again every die that failed."""
    die = NONE
    for size in set(pool.sides):
        worths = tuple(rolls.worth(face, rules) for face in range(1, size + 1))
        die += _sum(worths, pool.sides.count(size), prayed)
    return (die // len(pool.sides) if pool.desperate else die) + pool.free


def _over(die: icepool.Die[int], number: int) -> float:
    return float(die.probability(">", number))


def _bar(title: str, net: icepool.Die[int], blow: Strike, target: Fighter) -> Bar:
    costs = {
        p.key: p.cost
        for p in spends.purchases(blow, target)
        if p.key in spends.WOUNDS and not p.barred
    }
    critical = _over(net, costs["Critical"] - 1) if "Critical" in costs else 0
    injury = _over(net, costs["Injury"] - 1) if "Injury" in costs else critical
    return Bar(
        title,
        (
            Slice("Affords a critical", critical, "good"),
            Slice("An injury", max(0, injury - critical), "warning"),
            Slice("Only a hit", _over(net, 0) - max(injury, critical), "text"),
            Slice("Fails", float(net.probability(0))),
            Slice("Counterattack", float(net.probability("<", 0)), "bad"),
        ),
    )


def _prayer(fighter: Fighter, state: Nights, chance: float) -> str:
    if fighter.player:
        return f"With a prayer, {percent(chance)}."
    return f"With a Darkness Point, {percent(chance)}." * (state.darkness_points > 0)


def _against(
    blow: Strike, targets: list[tuple[Strike, Fighter]], state: Nights, open_to_defend: bool = True
) -> Odds:
    rules, guard = state.rules, exchange.parry(state, blow) if open_to_defend else None
    defence = successes(guard.pool, rules) if guard and not any(guard.objections()) else NONE
    bars = [
        _bar(target.name * (len(targets) > 1), successes(each.pool, rules) - defence, each, target)
        for each, target in targets[:MOST_BARS]
    ]
    own = successes(blow.pool, rules)
    remark = _prayer(blow.fighter, state, _over(successes(blow.pool, rules, True) - defence, 0))
    if defence is not NONE:
        remark += f" If there is no Defend, {percent(_over(own, 0))}."
    remark += f" The first {MOST_BARS} are shown." * (len(targets) > MOST_BARS)
    lead = "to hit the first" if blow.foe and len(targets) > 1 else "to hit"
    return Odds(Slice(lead, _over(own - defence, 0)), tuple(bars), remark.strip())


def of(command: Command, state: Nights) -> Odds | None:
    if isinstance(command, Attack | AutoFire):
        blows = command.blows(state) if isinstance(command, AutoFire) else [command.blow(state)]
        return _against(blows[0], [(b, b.foe) for b in blows if b.foe], state) if blows else None
    if isinstance(command, Grenade):
        blow = command.blow(state)
        caught = [] if blow.effects.most("smoke") else command.caught(state)
        return _against(blow, [(blow, f) for f in caught if not out_of_reach(f)], state)
    if isinstance(command, trials.Trial):
        attempt = command.attempt(state)
        grip = (
            successes(command.grip(state).pool, state.rules)
            if isinstance(command, trials.BreakFree)
            else NONE
        )
        plain, prayed = (successes(attempt.pool, state.rules, p) - grip for p in (False, True))
        slices = [
            Slice("3 or more", _over(plain, 2), "good"),
            Slice("1 or 2", _over(plain, 0) - _over(plain, 2), "warning"),
        ]
        if command.enough:
            slices = [Slice("Succeeds", _over(plain, 0), "good")]
        bar = Bar("", (*slices, Slice("Fails", 1 - _over(plain, 0))))
        return Odds(
            Slice("to succeed", _over(plain, 0)),
            (bar,),
            _prayer(attempt.fighter, state, _over(prayed, 0)),
        )
    return None


def of_reacting(blow: Strike, meeting: Strike | None) -> Odds:
    """A Defend or an attack back, which meet another's attack, or else an attack out of turn."""
    state = blow.state
    assert blow.foe
    if not (blow.defending and meeting):
        return _against(blow, [(blow, blow.foe)], state, meeting is None)
    theirs = successes(meeting.pool, state.rules)
    net = successes(blow.pool, state.rules) - theirs
    slices = (
        Slice("Counterattack", _over(net, 0), "good"),
        Slice("Only stops it", float(net.probability(0)), "text"),
        Slice("Is hit", float(net.probability("<", 0)), "bad"),
    )
    remark = f"With no Defend, {percent(float(theirs.probability(0)))}."
    return Odds(Slice("not to be hit", _over(net, -1)), (Bar("", slices),), remark)


def of_praying(cast: rolls.Cast, rules: Rules) -> float:
    """The chance that rolling the failed dice again adds a success."""
    return _over(successes(Pool(cast.failed, cast.pool.desperate, 0), rules), 0)
