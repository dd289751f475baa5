"""Exact chances under 1001 Nights, from the engine's own pools and costs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import icepool

from gamemanager.core.combat.odds import Distribution, Odds, OddsBar, OddsSegment, percent
from gamemanager.core.combat.state import Command
from gamemanager.core.text import listed
from gamemanager.rulesets.nights.analysis import lookahead
from gamemanager.rulesets.nights.combat import attack_back, resolution, rolls, spends
from gamemanager.rulesets.nights.combat.pools import DicePool
from gamemanager.rulesets.nights.combat.strikes import Strike, out_of_reach
from gamemanager.rulesets.nights.commands import skill_actions
from gamemanager.rulesets.nights.commands.attacks import (
    Attack,
    AutoFire,
    Grenade,
    SuppressLocations,
)
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Reposition
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter

MOST_BARS = 4
NONE = Distribution()


@lru_cache(maxsize=512)
def _sum(worths: tuple[int, ...], count: int, prayed: bool) -> Distribution:
    if count > 1:
        return _sum(worths, count // 2, prayed).plus(_sum(worths, count - count // 2, prayed))
    die: icepool.Die[int] = icepool.Die(worths)
    die = die.reroll([0], depth=1) if prayed else die
    return Distribution.of({worth: ways / die.denominator() for worth, ways in die.items()})


def successes(pool: DicePool, rules: NightsRules, prayed: bool = False) -> Distribution:
    """With `prayed`, after rolling again every die that failed."""
    spread, count = NONE, len(pool.sides)
    for size in set(pool.sides):
        worths = tuple(rolls.worth(face, rules) for face in range(1, size + 1))
        these = _sum(worths, pool.sides.count(size), prayed)
        spread = these if spread is NONE else spread.plus(these)
    if pool.desperate:
        spread = Distribution(0, (spread.at_most(count - 1), spread.at_least(count)))
    return spread.shifted(pool.free)


class _Contest(NamedTuple):
    """An attack, and whatever is rolled against it."""

    blow: Strike
    target: NightsFighter
    own: Distribution
    against: Distribution = NONE
    notice: Distribution | None = None  # the target's roll to see through a disguise, and so Defend
    whole: bool = False  # a shot that beats an attack back spends all its successes

    @property
    def net(self) -> Distribution:
        if self.against is NONE:
            return self.own
        if self.whole:
            lead, counts = self.own.less(self.against), range(1, self.own.highest + 1)
            wins = {n: self.own.between(n, n) * self.against.at_most(n - 1) for n in counts}
            return Distribution.of({-1: lead.at_most(-1), 0: lead.between(0, 0)} | wins)
        if (notice := self.notice) is None:
            return self.own.less(self.against)
        seen = self.own.where(lambda count: notice.at_least(resolution.to_see(count)))
        unseen = self.own.where(lambda count: notice.at_most(resolution.to_see(count) - 1))
        return seen.less(self.against).merged(unseen)

    def bar(self, title: str, welcome: bool = True) -> OddsBar:
        """`welcome` is false for an attack on whoever is acting."""
        net, (good, bad) = self.net, ("good", "bad") if welcome else ("bad", "good")
        purchases = spends.purchases(self.blow, self.target)
        costs = {each.key: each.cost for each in purchases if not each.barred}
        critical = costs.get("Critical", net.highest + 1)
        injury = min(critical, costs.get("Injury", critical))
        slices = (
            OddsSegment("Affords a critical", net.between(max(1, critical), net.highest), good),
            OddsSegment("An injury", net.between(max(1, injury), critical - 1), "warning"),
            OddsSegment("Only a hit", net.between(1, injury - 1), "text"),
            OddsSegment("Fails", net.between(0, 0)),
            OddsSegment("Counterattack", net.at_most(-1), bad),
        )
        return OddsBar(title, slices)


def _unopposed(blow: Strike, target: NightsFighter) -> _Contest:
    return _Contest(blow, target, successes(blow.pool, blow.state.rules))


def _defended(blow: Strike) -> _Contest:
    """A target who can Defend does so."""
    assert blow.foe
    state, contest = blow.state, _unopposed(blow, blow.foe)
    guard = resolution.parry(state, blow)
    if not guard or guard.objections():
        return contest
    defended = contest._replace(against=successes(guard.pool, state.rules))
    if not blow.effects.source_of("disguise"):
        return defended
    looking = rolls.called_for(state, blow.foe.id, resolution.NOTICING)
    return defended._replace(notice=successes(looking.pool, state.rules)) if looking else contest


def _meeting(blow: Strike, other: Strike) -> _Contest:
    """One of two attacks at the same moment."""
    if resolution.outreaches(blow, other) or resolution.outreaches(other, blow):
        return _defended(blow)
    against = successes(other.pool, blow.state.rules)
    return _unopposed(blow, other.fighter)._replace(against=against, whole=not blow.melee)


def _prayer(fighter: NightsFighter, state: NightsFight, chance: float, given: str = "") -> str:
    if fighter.player:
        return f"With a prayer, {percent(chance)}{given}."
    return f"With a Darkness Point, {percent(chance)}{given}." if state.darkness_points > 0 else ""


def _remarks(contest: _Contest, opposition: str) -> list[str]:
    blow, state = contest.blow, contest.blow.state
    prayed, remarks = successes(blow.pool, state.rules, True), []
    if contest.notice is None:
        chance = prayed.lead_over(contest.against, 1).at_least(1)
        remarks.append(_prayer(blow.fighter, state, chance))
    else:
        remarks.append(_prayer(blow.fighter, state, prayed.at_least(1), " against no Defend"))
        remarks.append(f"{contest.target.name} can Defend only on seeing through the disguise.")
    if contest.against is not NONE:
        remarks.append(f"If there is no {opposition}, {percent(contest.own.at_least(1))}.")
    return remarks


def _riposte(blow: Strike, rolled: Sequence[Strike]) -> str:
    """The wound lands whatever comes of it, so it changes no other figure."""
    if not (blow.foe and resolution.riposte_to(blow.state, blow, blow.foe.id)):
        return ""
    purchases = spends.purchases(blow, blow.foe)
    if all(each.barred for each in purchases if each.key in spends.WOUNDS):
        return ""
    state, _ = lookahead.after(
        blow.state, lambda scene: [resolution.roll(scene, b) for b in rolled]
    )
    open_ = resolution.riposte_to(state, blow, blow.foe.id)
    if not open_ or open_[1].objections():
        return ""
    chance = percent(_defended(open_[1]).net.at_least(1))
    return f"If wounded, {blow.foe.name} can strike back with {open_[0]}: {chance} to hit."


def _sentences(*remarks: str) -> str:
    return " ".join(filter(None, remarks))


def _against(contests: Sequence[_Contest], targets: int, opposition: str = "Defend") -> Odds:
    """`contests` are those with the first few of so many targets."""
    first = contests[0]
    bars = tuple(each.bar(each.target.name if targets > 1 else "") for each in contests)
    more = f"The first {MOST_BARS} are shown." if targets > MOST_BARS else ""
    lead = "to hit the first" if first.blow.foe and targets > 1 else "to hit"
    remark = _sentences(*_remarks(first, opposition), more)
    return Odds(OddsSegment(lead, first.net.at_least(1)), bars, remark)


def _adding(odds: Odds, *remarks: str, bars: Sequence[OddsBar] = ()) -> Odds:
    return Odds(odds.lead, (*odds.bars, *bars)[:MOST_BARS], _sentences(odds.remark, *remarks))


def _attack(command: Attack, state: NightsFight) -> Odds:
    blow = command.blow(state)
    if not (possible := attack_back.open_to(state, blow, command.answering)):
        return _adding(_against([_defended(blow)], 1), _riposte(blow, [blow]))
    answer, _, blow = possible
    name, reach = answer.fighter.name, resolution.outreaches(blow, answer)
    odds = _against([_meeting(blow, answer)], 1, "Defend" if reach else "attack back")
    theirs = _meeting(answer, blow).bar(f"{name}, attacking back", welcome=False)
    return _adding(
        odds,
        _supposing([name]),
        f"Reach comes first, and may stop {name}." if reach else "",
        _riposte(blow, [blow, answer]),
        bars=() if blow.melee and answer.melee and not reach else (theirs,),
    )


def _supposing(names: Sequence[str]) -> str:
    acts, attacks = ("acts", "attacks") if len(names) == 1 else ("act", "attack")
    told = f"This supposes that {listed(names)}, who {acts} at the same moment, {attacks} back."
    return told if names else ""


def _auto_fire(command: AutoFire, state: NightsFight) -> Odds | None:
    blows = [command.blow(state, n) for n in range(min(MOST_BARS, len(command.targets)))]
    if not blows:
        return None
    backs = [attack_back.open_to(state, blow, command.answering) for blow in blows]
    contests = [
        _meeting(back.met, back.answer) if back else _defended(blow)
        for blow, back in zip(blows, backs, strict=True)
    ]
    odds = _against(contests, len(command.targets), "attack back")
    ripostes = [_riposte(blow, blows[: n + 1]) for n, blow in enumerate(blows)]
    later = "Each later shot supposes that nothing has come of that." if any(ripostes[:-1]) else ""
    supposed = _supposing([back.answer.fighter.name for back in backs if back])
    return _adding(odds, supposed, *ripostes, later)


def _grenade(command: Grenade, state: NightsFight) -> Odds:
    blow = command.blow(state)
    caught = [] if blow.effects.most("smoke") else command.caught(state)
    exposed = [fighter for fighter in caught if not out_of_reach(fighter)]
    throw = _unopposed(blow, blow.fighter)
    if not exposed:
        return _against([throw], 0)._replace(bars=())
    return _against([throw._replace(target=each) for each in exposed[:MOST_BARS]], len(exposed))


def _trial(command: skill_actions.SkillAction, state: NightsFight) -> Odds:
    attempt, grip = command.attempt(state), NONE
    if isinstance(command, skill_actions.BreakFree):
        grip = successes(command.grip(state).pool, state.rules)
    plain, prayed = (
        successes(attempt.pool, state.rules, praying).lead_over(grip, 3)
        for praying in (False, True)
    )
    slices = [
        OddsSegment("3 or more successes", plain.at_least(3), "good"),
        OddsSegment("1 or 2 successes", plain.between(1, 2), "warning"),
    ]
    if command.enough:
        slices = [OddsSegment("Succeeds", plain.at_least(1), "good")]
    return Odds(
        OddsSegment("to succeed", plain.at_least(1)),
        (OddsBar("", (*slices, OddsSegment("Fails", plain.at_most(0)))),),
        _prayer(attempt.fighter, state, prayed.at_least(1)),
    )


def _forestalled(odds: Odds | None, attacks: Sequence[Strike]) -> Odds | None:
    """What those attacks go on to do is up to their makers, so the rest supposes that none hits."""
    if not attacks:
        return odds
    contests, hit, missed = [*map(_defended, attacks)], 0.0, 1.0
    for net in (each.net for each in contests):
        hit, missed = hit + missed * net.at_least(1), missed * net.at_most(0)
    bars = [each.bar(f"{each.blow.fighter.name}, first", False) for each in contests[:MOST_BARS]]
    names = [attack.fighter.name for attack in attacks]
    who = listed(names) if len(names) <= MOST_BARS else f"{len(names)} others"
    if not odds:
        return Odds(OddsSegment("to be hit first", hit), tuple(bars), f"{who} can attack first.")
    first = (
        f"{who} can attack first: {percent(hit)} to hit. "
        "The other figures suppose that nothing comes of that."
    )
    return _adding(odds._replace(remark=first), odds.remark, bars=bars)


def of(command: Command, state: NightsFight) -> Odds | None:
    if isinstance(command, SuppressLocations | Reposition | Handle):
        return _forestalled(None, lookahead.after(state, command.resolve).attacks)
    if not isinstance(command, Attack | AutoFire | Grenade | skill_actions.SkillAction):
        return None
    begun, attacks = lookahead.after(state, command.begin)
    if isinstance(command, Attack):
        return _forestalled(_attack(command, begun), attacks)
    if isinstance(command, AutoFire):
        return _forestalled(_auto_fire(command, begun), attacks)
    if isinstance(command, Grenade):
        return _forestalled(_grenade(command, begun), attacks)
    return _forestalled(_trial(command, begun), attacks)


def of_reacting(blow: Strike, meeting: Strike | rolls.RolledPool | None) -> Odds:
    """A Defend or an attack back, which meet another's attack, or else an attack out of turn."""
    if not meeting:
        return _against([_defended(blow)], 1)
    if isinstance(meeting, rolls.RolledPool):
        theirs = NONE.shifted(meeting.successes)
    elif blow.defending:
        theirs = successes(meeting.pool, blow.state.rules)
    else:
        contest = _meeting(blow, meeting)
        return _against([contest], 1)._replace(remark=_remarks(contest, "")[0])
    net = successes(blow.pool, blow.state.rules).lead_over(theirs, 1)
    slices = (
        OddsSegment("Counterattack", net.at_least(1), "good"),
        OddsSegment("Only stops it", net.between(0, 0), "text"),
        OddsSegment("Is hit", net.at_most(-1), "bad"),
    )
    remark = f"With no Defend, {percent(theirs.at_most(0))}."
    return Odds(OddsSegment("not to be hit", net.at_least(0)), (OddsBar("", slices),), remark)


def of_praying(cast: rolls.RolledPool, rules: NightsRules) -> float:
    """The chance that rolling the failed dice again adds a success."""
    return successes(DicePool(cast.failed, cast.pool.desperate, 0), rules).at_least(1)
