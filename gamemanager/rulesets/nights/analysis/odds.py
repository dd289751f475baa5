"""Works out the exact odds of each command, from the engine's own pools and costs."""

from collections.abc import Sequence

from gamemanager.core.combat.rolls.odds import Odds, OddsBar, OddsSegment, percent
from gamemanager.core.combat.state import Command
from gamemanager.core.text import listed
from gamemanager.rulesets.nights.analysis import lookahead
from gamemanager.rulesets.nights.combat import attack_back, defence, resolution, rolls, spends
from gamemanager.rulesets.nights.combat.contests import (
    MOST_BARS,
    ZERO,
    at_same_moment,
    defended,
    odds_against,
    prayer_remark,
    sentences,
    successes,
    unopposed,
)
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
from gamemanager.rulesets.nights.model.state import NightsFight
from gamemanager.rulesets.nights.special import NightsSpecial


def _riposte(blow: Strike, rolled: Sequence[Strike]) -> str:
    """Describe the target's chance to strike back if wounded. It changes no other figure."""
    if not (blow.foe and resolution.riposte_to(blow.state, blow, blow.foe.id)):
        return ""
    purchases = spends.purchases(blow, blow.foe)
    if all(each.barred for each in purchases if each.key in spends.WOUNDS):
        return ""
    state, _ = lookahead.after(
        blow.state, lambda scene: [resolution.roll(scene, b) for b in rolled]
    )
    available = resolution.riposte_to(state, blow, blow.foe.id)
    if not available or available[1].objections():
        return ""
    chance = percent(defended(available[1]).net.at_least(1))
    return f"If wounded, {blow.foe.name} can strike back with {available[0]}: {chance} to hit."


def _extended(odds: Odds, *remarks: str, bars: Sequence[OddsBar] = ()) -> Odds:
    return Odds(odds.lead, (*odds.bars, *bars)[:MOST_BARS], sentences(odds.remark, *remarks))


def _attack(command: Attack, state: NightsFight) -> Odds:
    blow = command.blow(state)
    if not (possible := attack_back.open_to(state, blow, command.answering)):
        return _extended(odds_against([defended(blow)], 1), _riposte(blow, [blow]))
    answer, _, blow = possible
    name, reach = answer.fighter.name, defence.outreaches(blow, answer)
    odds = odds_against([at_same_moment(blow, answer)], 1, "Defend" if reach else "attack back")
    theirs = at_same_moment(answer, blow).bar(f"{name}, attacking back", welcome=False)
    return _extended(
        odds,
        _attack_back_remark([name]),
        f"Reach comes first, and may stop {name}." if reach else "",
        _riposte(blow, [blow, answer]),
        bars=() if blow.melee and answer.melee and not reach else (theirs,),
    )


def _attack_back_remark(names: Sequence[str]) -> str:
    acts, attacks = ("acts", "attacks") if len(names) == 1 else ("act", "attack")
    told = f"This supposes that {listed(names)}, who {acts} at the same moment, {attacks} back."
    return told if names else ""


def _auto_fire(command: AutoFire, state: NightsFight) -> Odds | None:
    blows = [command.blow(state, n) for n in range(min(MOST_BARS, len(command.targets)))]
    if not blows:
        return None
    backs = [attack_back.open_to(state, blow, command.answering) for blow in blows]
    contests = [
        at_same_moment(back.met, back.answer) if back else defended(blow)
        for blow, back in zip(blows, backs, strict=True)
    ]
    odds = odds_against(contests, len(command.targets), "attack back")
    ripostes = [_riposte(blow, blows[: n + 1]) for n, blow in enumerate(blows)]
    later = "Each later shot supposes that nothing has come of that." if any(ripostes[:-1]) else ""
    supposed = _attack_back_remark([back.answer.fighter.name for back in backs if back])
    return _extended(odds, supposed, *ripostes, later)


def _grenade(command: Grenade, state: NightsFight) -> Odds:
    blow = command.blow(state)
    caught = [] if blow.effects.most("smoke") else command.caught(state)
    exposed = [fighter for fighter in caught if not out_of_reach(fighter)]
    throw = unopposed(blow, blow.fighter)
    if not exposed:
        return odds_against([throw], 0)._replace(bars=())
    return odds_against([throw._replace(target=each) for each in exposed[:MOST_BARS]], len(exposed))


def _skill_action(command: skill_actions.SkillAction, state: NightsFight) -> Odds:
    attempt, grip = command.attempt(state), ZERO
    if isinstance(command, skill_actions.BreakFree):
        grip = successes(command.grip(state).pool, state.rules)
    plain, prayed = (
        successes(attempt.pool, state.rules, praying).lead_over(grip, 3)
        for praying in (False, True)
    )
    segments = [
        OddsSegment("3 or more successes", plain.at_least(3), "good"),
        OddsSegment("1 or 2 successes", plain.between(1, 2), "warning"),
    ]
    if command.enough:
        segments = [OddsSegment("Succeeds", plain.at_least(1), "good")]
    return Odds(
        OddsSegment("to succeed", plain.at_least(1)),
        (OddsBar("", (*segments, OddsSegment("Fails", plain.at_most(0)))),),
        prayer_remark(attempt.fighter, state, prayed.at_least(1)),
    )


def _forestalled(odds: Odds | None, attacks: Sequence[Strike]) -> Odds | None:
    """Add the attacks that others can make first. The other figures suppose that none hits."""
    if not attacks:
        return odds
    contests, hit, missed = [*map(defended, attacks)], 0.0, 1.0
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
    return _extended(odds._replace(remark=first), odds.remark, bars=bars)


def of(command: Command, state: NightsFight) -> Odds | None:
    if isinstance(command, NightsSpecial):
        return _forestalled(command.odds(state), lookahead.after(state, command.pay).attacks)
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
    return _forestalled(_skill_action(command, begun), attacks)


def of_praying(rolled: rolls.RolledPool, rules: NightsRules) -> float:
    """Return the chance that rolling the failed dice again adds a success."""
    return successes(DicePool(rolled.failed, rolled.pool.desperate, 0), rules).at_least(1)
