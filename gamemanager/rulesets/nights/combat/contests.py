"""The exact chances of a pool, and of one roll against another."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gamemanager.core.combat.rolls.odds import Distribution, Odds, OddsBar, OddsSegment, percent
from gamemanager.rulesets.nights.combat import defence, rolls, spends
from gamemanager.rulesets.nights.combat.pools import DicePool
from gamemanager.rulesets.nights.combat.strikes import Strike
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter

MOST_BARS = 4
ZERO = Distribution()


@lru_cache(maxsize=512)
def _sum(worths: tuple[int, ...], count: int, prayed: bool) -> Distribution:
    if count > 1:
        return _sum(worths, count // 2, prayed).plus(_sum(worths, count - count // 2, prayed))
    import icepool  # It is slow to load, so it waits until the first odds are wanted.

    die: icepool.Die[int] = icepool.Die(worths)
    die = die.reroll([0], depth=1) if prayed else die
    return Distribution.of({worth: ways / die.denominator() for worth, ways in die.items()})


def successes(pool: DicePool, rules: NightsRules, prayed: bool = False) -> Distribution:
    """Return the chance of each number of successes. With `prayed`, failed dice are rerolled."""
    distribution, count = ZERO, len(pool.sides)
    for size in set(pool.sides):
        worths = tuple(rolls.successes_of_face(face, rules) for face in range(1, size + 1))
        these = _sum(worths, pool.sides.count(size), prayed)
        distribution = these if distribution is ZERO else distribution.plus(these)
    if pool.desperate:
        distribution = Distribution(
            0, (distribution.at_most(count - 1), distribution.at_least(count))
        )
    return distribution.shifted(pool.free)


class OpposedAttack(NamedTuple):
    """An attack, and whatever is rolled against it."""

    blow: Strike
    target: NightsFighter
    own: Distribution
    against: Distribution = ZERO
    notice: Distribution | None = None  # the target's roll to see through a disguise, and so Defend
    whole: bool = False  # a shot that beats an attack back spends all its successes

    @property
    def net(self) -> Distribution:
        if self.against is ZERO:
            return self.own
        if self.whole:
            lead, counts = self.own.less(self.against), range(1, self.own.highest + 1)
            wins = {n: self.own.between(n, n) * self.against.at_most(n - 1) for n in counts}
            return Distribution.of({-1: lead.at_most(-1), 0: lead.between(0, 0)} | wins)
        if (notice := self.notice) is None:
            return self.own.less(self.against)
        seen = self.own.where(lambda count: notice.at_least(defence.successes_to_notice(count)))
        unseen = self.own.where(
            lambda count: notice.at_most(defence.successes_to_notice(count) - 1)
        )
        return seen.less(self.against).merged(unseen)

    def bar(self, title: str, welcome: bool = True) -> OddsBar:
        """Return the outcomes as a bar. `welcome` is false for an attack on whoever is acting."""
        net, (good, bad) = self.net, ("good", "bad") if welcome else ("bad", "good")
        purchases = spends.purchases(self.blow, self.target)
        costs = {each.key: each.cost for each in purchases if not each.barred}
        critical = costs.get("Critical", net.highest + 1)
        injury = min(critical, costs.get("Injury", critical))
        segments = (
            OddsSegment("Affords a critical", net.between(max(1, critical), net.highest), good),
            OddsSegment("An injury", net.between(max(1, injury), critical - 1), "warning"),
            OddsSegment("Only a hit", net.between(1, injury - 1), "text"),
            OddsSegment("Fails", net.between(0, 0)),
            OddsSegment("Counterattack", net.at_most(-1), bad),
        )
        return OddsBar(title, segments)


def unopposed(blow: Strike, target: NightsFighter) -> OpposedAttack:
    return OpposedAttack(blow, target, successes(blow.pool, blow.state.rules))


def defended(blow: Strike) -> OpposedAttack:
    """Set an attack against its target's Defend, if the target is able to make one."""
    assert blow.foe
    state, contest = blow.state, unopposed(blow, blow.foe)
    guard = defence.parry(state, blow)
    if not guard or guard.objections():
        return contest
    guarded = contest._replace(against=successes(guard.pool, state.rules))
    if not blow.effects.source_of("disguise"):
        return guarded
    looking = rolls.called_for(state, blow.foe.id, defence.NOTICING)
    return guarded._replace(notice=successes(looking.pool, state.rules)) if looking else contest


def at_same_moment(blow: Strike, other: Strike) -> OpposedAttack:
    """Set an attack against another that is made at the same moment."""
    if defence.outreaches(blow, other) or defence.outreaches(other, blow):
        return defended(blow)
    against = successes(other.pool, blow.state.rules)
    return unopposed(blow, other.fighter)._replace(against=against, whole=not blow.melee)


def prayer_remark(
    fighter: NightsFighter, state: NightsFight, chance: float, given: str = ""
) -> str:
    if fighter.player:
        return f"With a prayer, {percent(chance)}{given}."
    return f"With a Darkness Point, {percent(chance)}{given}." if state.darkness_points > 0 else ""


def _remarks(contest: OpposedAttack, opposition: str) -> list[str]:
    blow, state = contest.blow, contest.blow.state
    prayed, remarks = successes(blow.pool, state.rules, True), []
    if contest.notice is None:
        chance = prayed.lead_over(contest.against, 1).at_least(1)
        remarks.append(prayer_remark(blow.fighter, state, chance))
    else:
        remarks.append(prayer_remark(blow.fighter, state, prayed.at_least(1), " against no Defend"))
        remarks.append(f"{contest.target.name} can Defend only on seeing through the disguise.")
    if contest.against is not ZERO:
        remarks.append(f"If there is no {opposition}, {percent(contest.own.at_least(1))}.")
    return remarks


def sentences(*remarks: str) -> str:
    return " ".join(filter(None, remarks))


def odds_against(
    contests: Sequence[OpposedAttack], targets: int, opposition: str = "Defend"
) -> Odds:
    """Return the odds against that many targets, given the contests with the first few."""
    first = contests[0]
    bars = tuple(each.bar(each.target.name if targets > 1 else "") for each in contests)
    more = f"The first {MOST_BARS} are shown." if targets > MOST_BARS else ""
    lead = "to hit the first" if first.blow.foe and targets > 1 else "to hit"
    remark = sentences(*_remarks(first, opposition), more)
    return Odds(OddsSegment(lead, first.net.at_least(1)), bars, remark)


def of_reacting(blow: Strike, meeting: Strike | rolls.RolledPool | None) -> Odds:
    """Return the odds of a Defend, an attack back, or (with no `meeting`) an attack out of turn."""
    if not meeting:
        return odds_against([defended(blow)], 1)
    if isinstance(meeting, rolls.RolledPool):
        theirs = ZERO.shifted(meeting.successes)
    elif blow.defending:
        theirs = successes(meeting.pool, blow.state.rules)
    else:
        contest = at_same_moment(blow, meeting)
        return odds_against([contest], 1)._replace(remark=_remarks(contest, "")[0])
    net = successes(blow.pool, blow.state.rules).lead_over(theirs, 1)
    segments = (
        OddsSegment("Counterattack", net.at_least(1), "good"),
        OddsSegment("Only stops it", net.between(0, 0), "text"),
        OddsSegment("Is hit", net.at_most(-1), "bad"),
    )
    remark = f"With no Defend, {percent(theirs.at_most(0))}."
    return Odds(OddsSegment("not to be hit", net.at_least(0)), (OddsBar("", segments),), remark)
