"""How a rehearsal plays 1001 Nights."""

from collections.abc import Iterator

from msgspec.structs import replace

from gamemanager.core.commands import Next
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Command
from gamemanager.core.modifiers import AS_OFFERED
from gamemanager.core.prompts import Choice, Picks, Prompt
from gamemanager.core.tactics import Bout, Fate, Tactics
from gamemanager.rulesets.nights import effects as fx
from gamemanager.rulesets.nights import harm, strikes, trials, turns
from gamemanager.rulesets.nights.actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.attacks import Attack, AutoFire, Grenade
from gamemanager.rulesets.nights.rolls import PRAY
from gamemanager.rulesets.nights.spends import SpendPrompt
from gamemanager.rulesets.nights.state import BARE_HANDS, FAST, FULL, SLOW, Fighter, Kit, Nights

STATED = (
    "Each first deals with a grapple, a fire, a jam or an empty gun, and throws any grenade, at "
    "two "
    "foes. Then they use whichever weapon gives the most dice and Stress: aiming before a shot, "
    "and "
    "holding a Defend after a blow. With a burst of 2 or more, a big pool auto-fires at two foes. "
    "Everyone defends when they can. Successes buy the Stress that breaks a foe, or else a "
    "critical, "
    "or else Stress. Players pray after a miss. Shots are at Short range. Nobody gives first aid."
)
WORTH_A_BURST = 9  # dice
STRESSING = ("Shock", "Stun", "Subdue", "Intimidate")  # best first


def _worth(me: Fighter, weapon: Kit, state: Nights) -> int:
    effects = weapon.effects(state.rules).unconditional
    dice = me.sheet.dice(fx.MELEE if weapon.melee else fx.RANGED, state.rules)
    return dice + effects.total("dice", fx.ATTACK) + 2 * effects.most("stress", 1) + weapon.equipped


def _best_weapon(me: Fighter, state: Nights, apart: bool) -> Kit | None:
    memo = state.rules.memo
    key = ("best weapon", apart, me.kit, me.waived, me.sheet.figures, state.effects(me))
    best: Kit | None = memo.get(key)
    return best or memo.keep(key, _compare_weapons(me, state, apart))


def _compare_weapons(me: Fighter, state: Nights, apart: bool) -> Kit | None:
    as_new = (
        me
        if not (me.empty or me.jammed or me.dropped)
        else replace(me, empty=(), jammed=(), dropped=())
    )
    usable = [
        kit
        for kit in (*me.kit, BARE_HANDS)
        if kit.kind == "weapon"
        and kit.gear.base.form != "grenade"
        and not (apart and kit.melee)
        and not any(strikes.weapon_objections(as_new, kit, state))
    ]
    return max(usable, key=lambda kit: _worth(me, kit, state), default=None)


def _options(bout: Bout[Nights, Fighter], me: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    """What they would like to do next, best first. The rules may refuse any of it."""
    state, orders = bout.state, bout.orders[me.side]
    if me.actions >= SLOW and me.held_by is not None:
        yield trials.BreakFree(
            actor=me.id, skill=max(trials.ESCAPES, key=lambda s: me.sheet.dice(s, state.rules))
        )
    if me.actions >= SLOW and me.burning:
        yield trials.Douse(actor=me.id, patient=me.id)
    reachable = [foe for foe in foes if not (foe.cover and strikes.out_of_reach(foe))] or foes
    foe = bout.pick(me, reachable, lambda each: -each.sheet.current_resilience)
    second = [each.id for each in reachable if each is not foe][:1]
    for kit in me.kit if orders.grenades and me.actions >= SLOW else ():
        if (
            kit.gear.base.form == "grenade"
            and kit.count
            and not kit.effects(state.rules).source_of("smoke")
        ):
            yield Grenade(me.id, kit.id, tuple([(who, "Close") for who in (foe.id, *second)]))
    of_use = me.actions >= SLOW or me.dropped
    if of_use and (weapon := _best_weapon(me, state, bout.at_range(me, foe))):
        yield from _with_weapon(me, weapon, state, (foe.id, *second), orders.burst)
    if me.prone and me.actions == FAST:
        yield Reposition(me.id, "stand")
    yield Ready(me.id, "defend")


def _with_weapon(
    me: Fighter, weapon: Kit, state: Nights, targets: tuple[int, ...], burst: int
) -> Iterator[Command]:
    if weapon.id in me.dropped:
        yield Handle(me.id, "pick up", weapon.id)
    if me.actions < SLOW:
        return
    if weapon.id in me.jammed:
        yield trials.Unjam(actor=me.id, weapon=weapon.id)
    if weapon.id in me.empty:
        yield Handle(me.id, "reload", weapon.id)
    if turns.hesitation(state, me, turns.usual_skill(weapon)):
        yield turns.Declare(((me.id, turns.usual_skill(weapon)),))
    if me.actions == FULL and not weapon.melee and (weapon.equipped or weapon.natural):
        automatic = (
            burst > 1 and len(targets) > 1 and weapon.effects(state.rules).source_of("auto-fire")
        )
        if automatic and me.sheet.dice(fx.RANGED, state.rules) >= WORTH_A_BURST:
            yield AutoFire(me.id, weapon.id, targets)
        if not me.aiming:
            yield Ready(me.id, "aim")
    yield Attack(me.id, targets[0], weapon.id)


def _take_turn(bout: Bout[Nights, Fighter]) -> None:
    turn, round = bout.state.turn, bout.state.round
    for _ in range(FULL + 1 if turn is not None else 0):
        me = bout.state.fighters[turn or 0]
        if not (me.actions and _acted(bout, me)):
            break
        if bout.state.turn != turn or bout.state.round != round:
            return
    bout.do(Next())


def _acted(bout: Bout[Nights, Fighter], me: Fighter) -> bool:
    foes = bout.foes(me)
    for command in _options(bout, me, foes) if foes else ():
        try:
            bout.do(command)
        except Problem:
            continue
        return True
    return False


def _choose(state: Nights, prompt: Prompt) -> Picks:
    if isinstance(prompt, Choice):
        return Picks((prompt.options[0].key,))
    assert isinstance(prompt, SpendPrompt)
    winner = prompt.winner
    if (
        prompt.prayer
        and state.fighters[prompt.attacker].player
        and not (winner and not winner.defending)
    ):
        return Picks((PRAY,))
    budget = prompt.budget
    costs = {p.key: p.cost for p in prompt.purchases if p.cost <= budget and not p.barred}
    stress = next(filter(costs.__contains__, STRESSING), None)
    if not (stress and winner):
        return Picks(())
    target, effects = state.fighters[prompt.target], winner.effects
    reduction, _ = harm.reductions(target, effects.total("pierce"), AS_OFFERED)
    dealt = budget + effects.most("stress", 1) - reduction
    if dealt < target.sheet.current_resilience:
        for first in ("Critical",) if dealt > 0 else ("Critical", "Injury", "Upper Hand"):
            if first in costs:
                return Picks((first, *[stress] * ((budget - costs[first]) // costs[stress])))
    return Picks((stress,) * (budget // costs[stress]))


def _fate(state: Nights, began: Fighter, ended: Fighter) -> Fate:
    was, now = began.sheet, ended.sheet
    dying = ended.dead or any(hurt.dies_in is not None for hurt in now.hurts)
    down = not state.able(replace(ended, left=False, id=-1))
    worse = (
        now.current_resilience < was.current_resilience
        or now.current_fortitude < was.current_fortitude
    )
    return Fate(worse or down or len(now.hurts) > len(was.hurts), down, dying)


TACTICS = Tactics[Nights, Fighter](
    STATED,
    ("focus", "rounds_at_range", "burst", "grenades", "flee_at"),
    ("Hurt", "Broken", "Dying"),
    Nights.able,
    _fate,
    _take_turn,
    _choose,
)
