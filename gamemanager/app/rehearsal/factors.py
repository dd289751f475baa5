"""Finds the few changes that move a fight's risk furthest."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import hypot
from random import Random
from typing import NamedTuple

from gamemanager.app.rehearsal.risk import Risk, RiskKind, risk_of
from gamemanager.app.rehearsal.simulation import BATCH, BatchRunner, Rehearsal, play_here
from gamemanager.app.rehearsal.variations import ChangedRehearsal, fewest, foes_of
from gamemanager.core.combat.commands import MOST_COMBATANTS, Leave
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.state import Combatant, Command
from gamemanager.core.combat.tactics import PLAY_LEVELS, Orders
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.text import counted, shortened
from gamemanager.core.value import put_at, replace

MOST_OF_A_TOPIC = 8  # that are tried
MOST_CONFIRMED, MOST_CONFIRMED_OF_A_TOPIC = 8, 2
FIRST_LOOK = 8  # a change is first tried in this small a part of a whole rehearsal


class WhatIf(NamedTuple):
    topic: str
    words: str
    rehearsal: Rehearsal
    is_undoing: bool = False  # it takes away what `words` names, so its effect is the opposite


class Factor(NamedTuple):
    words: str
    shift: float  # how much it adds to the risk
    margin: float

    @property
    def effect(self) -> str:
        points = counted(max(1, round(100 * abs(self.shift))), "point")
        return f"{points} {'more' if self.shift > 0 else 'less'}"


class FactorReport(NamedTuple):
    risk: Risk  # as things are
    factors: list[Factor]  # the largest first
    tried: int


def what_ifs(base: Rehearsal, changed: ChangedRehearsal) -> list[WhatIf]:
    """Lists the changes that are worth trying in this fight."""
    every = (*_orders(base), *_wounds(base), *_party(base), *_surprise(base), *_foes(base, changed))
    return _first_of_each_topic(list(every), MOST_OF_A_TOPIC)


def fights_for(base: Rehearsal, changes: list[WhatIf]) -> int:
    """Returns the most fights that `weigh` plays."""
    return _first_look(base) * len(changes) + base.fights * (2 + min(len(changes), MOST_CONFIRMED))


def weigh(
    base: Rehearsal,
    changes: list[WhatIf],
    kind: RiskKind,
    play: BatchRunner = play_here,
    tell: Callable[[str], None] = lambda words: None,
) -> FactorReport:
    """Takes a quick look at every change, then measures the most promising on other dice."""

    def risk(rehearsal: Rehearsal, purpose: str, fights: int) -> Risk:
        run = rehearsal._replace(seed=f"{base.seed}/{purpose}", fights=fights)
        return risk_of(kind, base.party, run.played(play))

    def first_look(change: WhatIf) -> float:
        tell(change.words)
        return abs(risk(change.rehearsal, change.words, _first_look(base)).chance - roughly.chance)

    roughly = risk(base, "first look", base.fights)
    promising = sorted(changes, key=first_look, reverse=True)
    # The worst wound always gets a proper look, since the GM can so easily mend it.
    wound = [each for each in promising if each.topic == "wounds"][:1]
    promising = wound + [each for each in promising if not wound or each is not wound[0]]
    now, factors = risk(base, "as it is", base.fights), []
    for change in _first_of_each_topic(promising, MOST_CONFIRMED_OF_A_TOPIC)[:MOST_CONFIRMED]:
        tell(change.words)
        then = risk(change.rehearsal, f"{change.words}/confirming", base.fights)
        shift, margin = then.chance - now.chance, hypot(then.margin, now.margin)
        if abs(shift) > margin:
            factors.append(Factor(change.words, -shift if change.is_undoing else shift, margin))
    return FactorReport(now, sorted(factors, key=lambda each: -abs(each.shift)), len(changes))


def _first_look(base: Rehearsal) -> int:
    return max(BATCH, base.fights // FIRST_LOOK)


def _first_of_each_topic(changes: list[WhatIf], most: int) -> list[WhatIf]:
    seen, kept = Counter[str](), []
    for change in changes:
        seen[change.topic] += 1
        kept += [change] if seen[change.topic] <= most else []
    return kept


def _members(base: Rehearsal) -> list[Combatant]:
    party = base.party
    return [fighter for fighter in base.cast if fighter.side == party]


def _after(base: Rehearsal, command: Command) -> Rehearsal:
    state, _ = base.ruleset.combat.resolve(
        command, base.state, GameTable(source=rolling(Random(base.seed)))
    )
    return base._replace(state=state)


def _with_fighters(base: Rehearsal, *changed: Combatant) -> Rehearsal:
    fighters = base.state.fighters
    for fighter in changed:
        fighters = put_at(fighters, fighter.id, fighter)
    return base._replace(state=replace(base.state, fighters=fighters))


def _orders(base: Rehearsal) -> Iterator[WhatIf]:
    now, heeded = base.orders_of(base.party), base.ruleset.engine.tactics.orders
    level = next(each for each in PLAY_LEVELS if each != now.level)
    others: list[tuple[str, str, Orders]] = [
        ("level", f"{PLAY_LEVELS[level]} play", replace(now, level=level)),
        (
            "grenades",
            "Without grenades" if now.grenades else "With grenades",
            replace(now, grenades=not now.grenades),
        ),
        (
            "focus",
            "Spreading fire" if now.focus else "Focusing fire",
            replace(now, focus=not now.focus),
        ),
        (
            "rounds_at_range",
            "Two more rounds at range",
            replace(now, rounds_at_range=now.rounds_at_range + 2),
        ),
        (
            "flee_at",
            "Never fleeing" if now.flee_at else "Fleeing at the first loss",
            replace(now, flee_at=int(not now.flee_at)),
        ),
    ]
    for name, words, orders in others:
        if name in heeded:
            yield WhatIf(name, words, base._replace(orders={**base.orders, base.party: orders}))


def _wounds(base: Rehearsal) -> Iterator[WhatIf]:
    without_each_wound = base.ruleset.load_party_rules().without_each_wound
    for fighter in _members(base):
        for wound, healed in without_each_wound(fighter.as_record()):
            words = (
                f"{shortened(fighter.name, 32)}’s {shortened(wound[:1].lower() + wound[1:], 32)}"
            )
            yield WhatIf("wounds", words, _with_fighters(base, fighter.with_record(healed)), True)


def _party(base: Rehearsal) -> Iterator[WhatIf]:
    members, bare = _members(base), []
    for fighter in members:
        record = fighter.as_record()
        gear = [
            replace(c, equipped=c.equipped and c.item.kind != "armour") for c in record.inventory
        ]
        if gear != list(record.inventory):
            bare.append(fighter.with_record(replace(record, inventory=tuple(gear))))
    if bare:
        yield WhatIf("armour", "Without their armour", _with_fighters(base, *bare))
    named = {goal.record for goal in base.state.goals.plan.goals} if base.state.goals else set()
    for fighter in {each.record.id: each for each in members}.values() if members[1:] else ():
        if fighter.record.id not in named:
            words = f"Without {shortened(fighter.name, 40)}"
            yield WhatIf("members", words, _after(base, Leave((fighter.id,))))


def _surprise(base: Rehearsal) -> Iterator[WhatIf]:
    for side in base.sides if not base.state.round else ():
        if ids := tuple(fighter.id for fighter in base.state.present if fighter.side == side):
            is_surprised = ids[0] in base.state.surprised
            words = f"{shortened(side, 32)} {'not ' if is_surprised else ''}surprised"
            yield WhatIf("surprise", words, _after(base, Surprise(ids, not is_surprised)))


def _foes(base: Rehearsal, changed: ChangedRehearsal) -> Iterator[WhatIf]:
    for foes in foes_of(base)[: MOST_OF_A_TOPIC // 2]:
        name = shortened(foes.name, 40)
        if len(base.state.fighters) < MOST_COMBATANTS:
            more = foes._replace(number=foes.number + 1)
            yield WhatIf("foes", f"{name}: one more", changed((more,)))
        if foes.number > fewest(base, foes):
            fewer = foes._replace(number=foes.number - 1)
            yield WhatIf("foes", f"{name}: one fewer", changed((fewer,)))
