"""Runs a contest: everyone rolls, and everyone not on the winner's side loses a point."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from msgspec.structs import asdict

from gamemanager.core.combat import conditions
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.combat.rolls.modifiers import Modifier, total
from gamemanager.core.combat.rolls.prompts import KnownFaces, RollGroup, RollPrompt, RollTerms
from gamemanager.core.combat.state import Combatant, Fight, Scene
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted, listed, signed
from gamemanager.core.value import Value, replace
from gamemanager.rulesets.infinitas.sheet import SHEET, InfinitasRules, InfinitasSheet, Preset
from gamemanager.rulesets.infinitas.weapons import way_in_hand

USUAL_EQUIPMENT = 2
FEW = 6  # any more are a crowd, which gets a table and a shorter log


class Stance(Value, frozen=True, kw_only=True):
    """Says how somebody is contending this round."""

    way: str = ""  # empty for the one that goes with what is in hand
    equipment: int = 0
    presets: tuple[str, ...] = ()
    light: bool = False  # or night vision
    others: tuple[Modifier, ...] = ()
    ignored: tuple[str, ...] = ()  # the keys of what their foes' conditions offer, if switched off


class Contender(Combatant, frozen=True, kw_only=True):
    sheet: InfinitasSheet
    stance: Stance = Stance()
    lost: int = 0
    last: int | None = None  # their total in the last round
    withdrawn: bool = False
    dead: bool = False
    consent: str = ""
    busy_in: int = 0  # the round in which they do something else, and so do not roll

    @classmethod
    def enlist(cls, base: Combatant) -> Self:
        return cls(**asdict(base), sheet=InfinitasSheet()).with_record(base.record)

    def with_record(self, record: Character) -> Self:
        return replace(self, record=record, sheet=SHEET.of(record), dead=record.dead)

    def as_record(self) -> Character:
        return SHEET.put(replace(self.record, dead=self.dead), self.sheet)

    @property
    def points(self) -> int:
        return max(0, self.sheet.points - self.lost)

    @property
    def contending(self) -> bool:
        return self.lost < self.sheet.points and not (self.left or self.withdrawn or self.dead)


class Contest(Fight[Contender, InfinitasRules], frozen=True, kw_only=True):
    @property
    def contenders(self) -> list[Contender]:
        return [fighter for fighter in self.fighters if fighter.contending]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(f.side for f in self.fighters if f.contending or f.arrives))

    @property
    def has_open_goals(self) -> bool:
        """Says whether rounds still matter to the goals, even with only one side left."""
        return bool(self.goals and self.goals.status == "open" and self.contenders)

    def way(self, fighter: Contender) -> str:
        return fighter.stance.way or way_in_hand(fighter.record)

    def from_foes(self, fighter: Contender) -> tuple[Modifier, ...]:
        """House: a round is rolled against every foe, so their conditions count, once a name."""
        found = {
            each.key: replace(each, on=each.key not in fighter.stance.ignored)
            for foe in self.fighters
            if foe.conditions and foe.side != fighter.side and foe.contending
            for each in conditions.against(foe)
        }
        return tuple(found.values())

    def modifiers(self, fighter: Contender) -> tuple[Modifier, ...]:
        """Returns all that modifies a contender's roll in a round."""
        return (*self.own_modifiers(fighter), *(m for m in self.from_foes(fighter) if m.on))

    def own_modifiers(self, fighter: Contender) -> tuple[Modifier, ...]:
        way = self.way(fighter)
        own = _modifiers(way, fighter.sheet.skills.get(way, 0), fighter.stance, self.rules.presets)
        return (*own, *conditions.modifiers(fighter)) if fighter.conditions else own


@lru_cache(maxsize=256)
def _modifiers(
    way: str, skill: int, stance: Stance, offered: tuple[Preset, ...]
) -> tuple[Modifier, ...]:
    presets = [p for p in offered if p.name in stance.presets and not (p.darkness and stance.light)]
    # Ruling: it cannot be both dusk and night, so only the worse counts.
    darkest = min((p for p in presets if p.darkness), key=lambda p: p.value, default=None)
    found = (
        Modifier("skill", way, skill),
        Modifier("equipment", "Equipment", stance.equipment),
        *(Modifier(p.name, p.name, p.value) for p in presets if p is darkest or not p.darkness),
        *stance.others,
    )
    return tuple(modifier for modifier in found if modifier.value)


def _next_round(stance: Stance, rules: InfinitasRules) -> Stance:
    brief = [preset.name for preset in rules.presets if preset.one_round]
    return replace(stance, presets=tuple(name for name in stance.presets if name not in brief))


InfinitasScene = Scene[Contest, Contender]


def winning_sides(totals: Iterable[tuple[str, int]]) -> set[str]:
    """Ruling: every side tied for the highest total wins."""
    scores = list(totals)
    best = max((score for _, score in scores), default=0)
    return {side for side, score in scores if score == best}


def advance(scene: InfinitasScene) -> None:
    state = scene.state
    contenders = state.contenders
    due = [fighter for fighter in state.fighters if fighter.arrives]
    if len({fighter.side for fighter in contenders + due}) < 2 and not state.has_open_goals:
        scene.say("A round needs two sides that are still contending.", tone="muted")
        return
    scene.state = replace(scene.state, round=state.round + 1)
    scene.say("Round {}", scene.state.round, tone="heading")
    if due:
        conditions.reinforce(scene, scene.state.round)
        contenders = scene.state.contenders
    if busy := [fighter for fighter in contenders if fighter.busy_in > state.round]:
        contenders = [fighter for fighter in contenders if fighter.busy_in <= state.round]
    if scene.watched:
        totals = _roll_in_the_open(scene, contenders)
    else:
        die, modifiers = scene.table.die, scene.state.own_modifiers
        for fighter in state.fighters:
            if fighter.conditions:
                modifiers = scene.state.modifiers
        totals = [(f.side, die(f.id, "The round", 6) + total(modifiers(f))) for f in contenders]
    winners, after = winning_sides(totals), []
    for fighter, (side, result) in zip(contenders, totals, strict=True):
        stance, lost = fighter.stance, fighter.lost + (side not in winners)
        if stance.presets:
            stance = _next_round(stance, state.rules)
        after.append(replace(fighter, last=result, lost=lost, stance=stance))
    for fighter in busy:
        lost = fighter.lost + bool(winners and fighter.side not in winners)
        stance = _next_round(fighter.stance, state.rules)
        after.append(replace(fighter, last=None, lost=lost, stance=stance))
    scene.put_all(after)
    if scene.watched:
        _announce(scene, after, winners)
    conditions.round_ends(scene, lambda fighter: False)


def _roll_in_the_open(scene: InfinitasScene, contenders: list[Contender]) -> list[tuple[str, int]]:
    """Makes everybody's roll at once and logs them. Returns each one's side and total."""
    modifiers = [scene.state.modifiers(fighter) for fighter in contenders]
    bonuses = [total(each) for each in modifiers]

    def terms(place: int, known: KnownFaces) -> RollTerms:
        me, bonus = contenders[place], bonuses[place]
        against = [
            faces[0] + theirs
            for other, theirs, faces in zip(contenders, bonuses, known, strict=True)
            if faces and other.side != me.side
        ]
        formula = f"d6 {signed(bonus)[0]} {abs(bonus)}" if bonus else "d6"
        needs = _needs(me.name, max(against), bonus) if against else "The highest total wins"
        return RollTerms(formula, needs, modifiers[place])

    group = RollGroup(
        f"Round {scene.state.round}",
        tuple(RollPrompt(f"The round, for {each.name}", (6,), each.id) for each in contenders),
        terms,
        lambda place, faces: faces[0] + bonuses[place],
    )
    totals = []
    for place, rolled in enumerate(scene.table.roll_together(group)):
        fighter, result = contenders[place], rolled.faces[0] + bonuses[place]
        working = (rolled, bonuses[place], result, modifiers[place])
        scene.say("{:name} {}{:+} = {}{}", fighter.name, *working, by=fighter.id)
        totals.append((fighter.side, result))
    return totals


def _needs(name: str, best: int, bonus: int) -> str:
    if best - bonus > 6:
        return f"{name} cannot reach {best}, the best total against them"
    if best - bonus < 1:
        return f"{name} beats {best}, the best total against them, on any roll"
    return f"{name} needs {best - bonus} to match {best}, the best total against them"


def _announce(scene: InfinitasScene, contenders: list[Contender], winners: set[str]) -> None:
    losers = [fighter for fighter in contenders if winners and fighter.side not in winners]
    highest = max((each.last for each in contenders if each.last is not None), default=0)
    best = [fighter.name for fighter in contenders if fighter.last == highest]
    if not losers:
        scene.say("Level. Nobody loses a point.", tone="muted")
        return
    scene.say(
        "{:name} {} the round.", listed(best), "wins" if len(best) == 1 else "win", tone="good"
    )
    together: dict[object, list[Contender]] = {}
    for loser in losers:
        # A line for each of a crowd would push the winner out of sight.
        together.setdefault(loser.points if len(losers) > FEW else loser.id, []).append(loser)
    for alike in together.values():
        left, (lose, are) = alike[0].points, ("lose", "are") if alike[1:] else ("loses", "is")
        told = f": {counted(left, 'point')} left" if left else f", and {are} incapacitated"
        scene.say("{:name} {} a point{}.", listed(f.name for f in alike), lose, told, tone="bad")
    declare_victor(scene)


def declare_victor(scene: InfinitasScene) -> None:
    outcome = outcome_of(scene.combat, scene.state)
    if (
        outcome and outcome.winner is not None and not scene.state.goals
    ):  # those speak for themselves
        scene.say("The contest goes to {:name}.", outcome.winner, tone="good")
