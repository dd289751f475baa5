"""Resolves one attack, from its roll to the last of its results."""

from collections.abc import Sequence

from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.rolls.prompts import DECLINE, ChoicePrompt, Option, Picks
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import contests, cover_and_range, hits, rolls, spends
from gamemanager.rulesets.nights.combat.defence import NOTICING, parry, successes_to_notice
from gamemanager.rulesets.nights.combat.hits import Hit
from gamemanager.rulesets.nights.combat.pools import FREE
from gamemanager.rulesets.nights.combat.rolls import PRAY, RolledPool
from gamemanager.rulesets.nights.combat.spends import ShownRoll, SpendPrompt
from gamemanager.rulesets.nights.combat.strikes import BURST, Strike, at_hand, strike
from gamemanager.rulesets.nights.model import effects
from gamemanager.rulesets.nights.model.rules import DISTANCES
from gamemanager.rulesets.nights.model.state import FAST, NightsFight, NightsFighter, NightsScene

# Ticks that are about this one attack, and are not remembered for the next.
FOR_ONE_ATTACK = frozenset((effects.SURPRISE, effects.FOE_HAMPERED, *effects.ASSUMED))


class ReactionPrompt(ChoicePrompt, frozen=True):
    """The chance to make a roll out of turn."""

    blow: Strike | None = None


def offer_reaction(
    scene: NightsScene,
    question: str,
    about: str,
    verbs: tuple[str, str],
    blow: Strike,
    meeting: Strike | RolledPool | None = None,
) -> Strike | None:
    """Ask whether to make a roll that has just become possible, with its chips to hand.

    `meeting` is the attack that it would be set against: as it fell, if it has been rolled.
    """
    if blow.objections():
        return None
    blow = cover_and_range.at_last_range(blow)
    if blow.melee:
        yes = [Option(blow.distance, verbs[0])]
    else:
        yes = [Option(blow.distance, f"{verbs[0]}: {blow.distance} range")]
        others = (d for d in DISTANCES if d != blow.distance)
        yes += [Option(d, f"{d} range") for d in others if not blow.at_range(d).objections()]

    choice = ReactionPrompt(question, (*yes, Option(DECLINE, verbs[1])), about, blow=blow)
    picked = scene.table.choose(_with_chips(choice, blow, meeting) if scene.watched else choice)
    if picked.keys == (DECLINE,):
        return None
    if picked.keys != (blow.distance,) or picked.adjust != blow.adjust:
        distance = next(d for d in DISTANCES if d == picked.keys[0])
        blow = blow.adjusted(picked.adjust).at_range(distance)
    if not blow.melee:
        cover_and_range.remember(scene, blow)
    return blow


def _with_chips(
    choice: ChoicePrompt, blow: Strike, meeting: Strike | RolledPool | None
) -> ChoicePrompt:
    return replace(
        choice,
        offers=lambda adjust: blow.adjusted(adjust).offers(),
        outlook=lambda adjust: str(blow.adjusted(adjust).pool),
        odds=lambda adjust: contests.of_reacting(blow.adjusted(adjust), meeting),
    )


def announce(scene: NightsScene, blow: Strike) -> None:
    assert blow.foe
    verb = "attacks" if blow.melee else "shoots"
    scene.say(
        "{:name} {} {:name} {:muted}",
        blow.fighter.name,
        verb,
        blow.foe.name,
        f"({blow.weapon.name})",
    )


def _situation_after(me: NightsFighter, blow: Strike) -> tuple[str, ...]:
    asked = {tick.key for tick in blow.ticks.modifiers}
    candidates = blow.state.effects(blow.fighter, blow.weapon)
    passing = {*FOR_ONE_ATTACK, *(c for s in candidates.doing("disguise") for c in s.effect.when)}
    lasting = sorted(key for key in blow.ticked - passing if not key.startswith("bar "))
    return (*(name for name in me.situation if name not in asked), *lasting)


def _burst_target(blow: Strike) -> str:
    """Name the target of a shot of auto-fire, which may be one of several. Others need no name."""
    return blow.foe.name if blow.foe and any(each.key == BURST for each in blow.extra) else ""


def _failure(blow: Strike) -> str:
    target = _burst_target(blow)
    return f"The attack on {target} fails" if target else "The attack fails"


def _needs(blow: Strike, is_opposed: bool, against: RolledPool | None) -> str:
    name = blow.fighter.name
    if against and against.successes:
        stop = rolls.successes(against.successes)
        return f"{name} needs {stop} to stop it, and {against.successes + 1} to turn it back"
    if against:
        return f"{name} needs 1 success to turn it back"
    if is_opposed and blow.foe:
        return f"{name} needs more successes than {blow.foe.name}"
    return f"{name} needs 1 success to hit"


def roll(
    scene: NightsScene, blow: Strike, is_opposed: bool = False, against: RolledPool | None = None
) -> RolledPool:
    """Roll an attack or a defence, and use up the Aim, bonuses and shot that it drew on."""
    needs = _needs(blow, is_opposed, against) if scene.watched else ""
    what = "defence" if blow.defending else "attack"
    if scene.watched and (target := _burst_target(blow)):
        what = f"attack on {target}"
    result = rolls.roll_pool(scene, blow, what, needs)
    before = me = scene[blow.fighter.id]
    weapon = blow.weapon
    if me.situation or not blow.basis.ticked <= FOR_ONE_ATTACK:
        me = replace(me, situation=_situation_after(me, blow))
    if not blow.defending:
        if me.aiming:
            me = replace(me, aiming=False)
        if me.marks:
            used = [mark for mark in blow.marks() if mark.once]
            me = replace(me, marks=tuple(m for m in me.marks if m not in used))
        if blow.effects.source_of("single shot") and weapon.id not in me.empty:
            me = replace(me, empty=(*me.empty, weapon.id))
    if me is not before:
        scene.put(me)
    return result


def attack(scene: NightsScene, blow: Strike, riposte: bool = False, first: bool = False) -> None:
    """Roll an attack and land it. One that comes `first` does not wait for a tie to end."""
    assert blow.foe
    if scene.watched:
        announce(scene, blow)
    foe, disguised = blow.foe.id, blow.effects.source_of("disguise")
    guard = _offer_defence(scene, blow) if blow.melee and not disguised else None
    result = roll(scene, blow, guard is not None)
    if disguised:
        # Ruling: only a target who sees it for what it is can Defend.
        if rolls.roll_forced(
            scene, foe, NOTICING, "to see the attack", successes_to_notice(result.successes)
        ):
            guard = _offer_defence(scene, blow, result)
        else:
            scene.say("{:name} does not see it for an attack.", blow.foe.name, tone="muted")
    hit = _decide(scene, blow, result, (guard, roll(scene, guard, True, result)) if guard else None)
    if hit:
        conclude(scene, hit, not first and scene.state.in_tie(blow.fighter), riposte)
    if blow.effects.source_of("quiet") and scene.state.able(scene[foe]):
        heard = rolls.roll_forced(scene, foe, NOTICING, "to notice the shot")
        scene.say("The shot {}.", "is noticed" if heard else "goes unnoticed", tone="muted")


def _offer_defence(
    scene: NightsScene, blow: Strike, rolled: RolledPool | None = None
) -> Strike | None:
    state, possible = scene.state, parry(scene.state, blow)
    if not possible:
        return None
    me = possible.fighter
    about = "It uses a held Defend." if me.defends else "It costs a fast action from their turn."
    question, verbs = f"Does {me.name} defend?", ("Defend", "Take the blow")
    guard = offer_reaction(scene, question, about, verbs, possible, rolled or blow)
    if guard and me.defends:
        scene.put(replace(me, defends=me.defends - 1))
    elif guard and state.round:
        scene.put(replace(me, actions=me.actions - FAST))
    return guard


def _decide(
    scene: NightsScene, blow: Strike, result: RolledPool, defence: tuple[Strike, RolledPool] | None
) -> Hit | None:
    """Decide an attack by net successes. Only the attacker may pray, having seen both rolls."""
    assert blow.foe
    against = defence[1].successes if defence else 0
    prayer = rolls.prayer(scene.state, blow.fighter, result)
    while True:
        net = result.successes - against
        shown, working = [ShownRoll(blow.fighter.name, result)], ""
        if defence:
            shown.append(ShownRoll(blow.foe.name, defence[1]))
        if defence and scene.watched:
            working = f"{result.successes} − {against} defence = {net}".replace("-", "−")
        if net > 0:
            label = f"{blow.fighter.name} {'wins the exchange' if defence else 'hits'}"
            hit = spend(scene, label, blow, blow.foe, net, shown, working, prayer)
        elif net < 0 and defence:
            # The defender's first success only turns the attack back.
            label = f"{blow.foe.name} turns the attack"
            offer = prayer and f"{blow.fighter.name}. {prayer}"
            hit = spend(scene, label, defence[0], blow.fighter, -net - 1, shown, working, offer)
        else:
            if not (prayer and _prays_over_a_miss(scene, blow, prayer, shown, working)):
                if scene.watched:
                    scene.say("{}.", _failure(blow), tone="muted")
                return None
            hit = Hit(blow, blow.foe.id, (PRAY,))
        if hit.picks != (PRAY,):
            return hit
        result, prayer = rolls.pray(scene, blow.fighter, result), ""


def _prays_over_a_miss(
    scene: NightsScene, blow: Strike, prayer: str, shown: Sequence[ShownRoll], working: str
) -> bool:
    miss = SpendPrompt(
        _failure(blow) if scene.watched else "",
        prayer=prayer,
        rolls=tuple(shown),
        sum=working,
        attacker=blow.fighter.id,
    )
    return scene.table.choose(miss).keys == (PRAY,)


def spend(
    scene: NightsScene,
    label: str,
    winner: Strike,
    target: NightsFighter,
    budget: int,
    shown: Sequence[ShownRoll],
    working: str = "",
    prayer: str = "",
) -> Hit:
    target = scene.state.as_target(scene[target.id], winner.fighter)
    held = target.held_by == winner.fighter.id
    prompt = SpendPrompt(
        label,
        budget,
        spends.purchases(winner, target),
        held,
        prayer,
        tuple(shown),
        working,
        winner,
        target.id,
        target.id if winner.defending else winner.fighter.id,
        _burst_target(winner) if scene.watched else "",
    )
    picks = scene.table.choose(prompt) if budget or prayer else Picks(())
    if scene.watched and picks.keys != (PRAY,):
        if reason := prompt.objection(picks.keys):
            scene.table.overrule(reason)
        names = [prompt.purchase(pick).name for pick in picks.keys]
        bought = [
            name + (f" ×{names.count(name)}" if names.count(name) > 1 else "")
            for name in dict.fromkeys(names)
        ]
        scene.say("{}{}", prompt.title, f": {', '.join(bought)}." if bought else ".", tone="good")
        if unspent := prompt.unspent(picks.keys):
            verb = "is" if unspent == 1 else "are"
            scene.say("{} {} left unspent.", rolls.successes(unspent), verb, tone="warning")
    return Hit(winner, target.id, picks.keys)


def conclude(scene: NightsScene, hit: Hit, delayed: bool, riposte: bool = False) -> None:
    """Land a hit, once its victim has had any answer that a wound allows them."""
    hit = hits.with_landing_roll(scene, hit)
    if (
        hit.wounds
        and not riposte
        and (available := riposte_to(scene.state, hit.strike, hit.target))
    ):
        talent, answer = available
        question = f"{talent}: does {answer.fighter.name} strike back?"
        about = "It costs no action, and comes before the wound."
        if blow := offer_reaction(scene, question, about, ("Strike back", "Let it pass"), answer):
            attack(scene, blow, riposte=True, first=True)
    hits.land(scene, replace(hit, delayed=True) if delayed else hit)


def riposte_to(state: NightsFight, blow: Strike, who: int) -> tuple[str, Strike] | None:
    """Return the talent that lets a victim answer a wound from that blow, and their answer."""
    victim = state.fighters[who]
    talent = state.effects(victim).source_of("riposte")
    near = blow.melee or (blow.foe and blow.distance == "Close")
    if not (talent and near and state.able(victim)) or victim.pinned:
        return None
    foe, free = state.fighters[blow.fighter.id], (Modifier("riposte", talent, 1, FREE),)
    return talent, strike(state, victim, at_hand(victim, state), foe, extra=free)


def clash(scene: NightsScene, first: Strike, second: Strike) -> None:
    """Resolve two who attack each other at the same moment. Only the higher roll hits."""
    blows, rolled = (first, second), []
    for blow in blows:
        if scene.watched:
            announce(scene, blow)
        rolled.append(roll(scene, blow, True))
    results = [
        rolls.second_chance(scene, blow.fighter, own, missed=own.successes <= theirs.successes)
        for blow, own, theirs in zip(blows, rolled, rolled[::-1], strict=True)
    ]
    lead = results[0].successes - results[1].successes
    if not lead:
        scene.say("Both attacks fail.", tone="muted")
        return
    winner, loser = blows if lead > 0 else blows[::-1]
    # Ruling: a blow spends the difference, and a shot, which cannot be contested, all it rolled.
    budget = abs(lead) if winner.melee else max(each.successes for each in results)
    shown = [ShownRoll(blow.fighter.name, own) for blow, own in zip(blows, results, strict=True)]
    hit = spend(scene, f"{winner.fighter.name} hits", winner, loser.fighter, budget, shown)
    conclude(scene, hit, scene.state.in_tie(winner.fighter))
