"""A contest: everyone rolls, and everyone not on the winner's side loses a point."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec.structs import asdict, replace

from gamemanager.core.fight import Combatant, Fight, Scene
from gamemanager.core.modifiers import Modifier, total
from gamemanager.core.records import Character
from gamemanager.core.text import counted, listed
from gamemanager.core.value import Value
from gamemanager.rulesets.infinitas.sheet import SHEET, Rules, Sheet, ways_of

USUAL_EQUIPMENT = 2


class Stance(Value, frozen=True, kw_only=True):
    """How somebody is contending this round."""

    way: str = ""  # empty for the one that they are best at
    equipment: int = 0
    presets: tuple[str, ...] = ()
    light: bool = False  # or night vision
    others: tuple[Modifier, ...] = ()


class Contender(Combatant, frozen=True, kw_only=True):
    sheet: Sheet
    stance: Stance = Stance()
    lost: int = 0
    last: int | None = None  # their total in the last round
    withdrawn: bool = False
    dead: bool = False
    consent: str = ""

    @classmethod
    def enlist(cls, base: Combatant) -> Self:
        return cls(**asdict(base), sheet=Sheet()).with_record(base.record)

    def with_record(self, record: Character) -> Self:
        return replace(self, record=record, sheet=SHEET.of(record), dead=record.dead)

    def as_record(self) -> Character:
        return SHEET.put(replace(self.record, dead=self.dead), self.sheet)

    @property
    def points(self) -> int:
        return max(0, self.sheet.points - self.lost)

    @property
    def contending(self) -> bool:
        return bool(self.points) and not (self.left or self.withdrawn or self.dead)


class Contest(Fight[Contender, Rules], frozen=True, kw_only=True):
    @property
    def contenders(self) -> list[Contender]:
        return [fighter for fighter in self.fighters if fighter.contending]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.contenders))

    def way(self, fighter: Contender) -> str:
        ways = ways_of(fighter.sheet, self.rules)
        return fighter.stance.way or max(
            ways, key=lambda way: fighter.sheet.skills.get(way, 0), default=""
        )

    def modifiers(self, fighter: Contender) -> tuple[Modifier, ...]:
        stance, way = fighter.stance, self.way(fighter)
        presets = [
            p
            for p in self.rules.presets
            if p.name in stance.presets and not (p.darkness and stance.light)
        ]
        # Ruling: it cannot be both dusk and night, so only the worse counts.
        darkest = min((p for p in presets if p.darkness), key=lambda p: p.value, default=None)
        found = (
            Modifier("skill", way, fighter.sheet.skills.get(way, 0)),
            Modifier("equipment", "Equipment", stance.equipment),
            *(Modifier(p.name, p.name, p.value) for p in presets if p is darkest or not p.darkness),
            *stance.others,
        )
        return tuple(modifier for modifier in found if modifier.value)


Stage = Scene[Contest, Contender]


def winning_sides(totals: Iterable[tuple[str, int]]) -> set[str]:
    """Ruling: every side tied for the highest total wins."""
    scores = list(totals)
    best = max(score for _, score in scores)
    return {side for side, score in scores if score == best}


def advance(scene: Stage) -> None:
    state = scene.state
    if len(state.sides) < 2:
        scene.say("A round needs two sides that are still contending.", tone="muted")
        return
    scene.set(round=state.round + 1)
    scene.say("Round {}", scene.state.round, tone="heading")
    totals = {fighter.id: _roll(scene, fighter) for fighter in state.contenders}
    _award(scene, totals)


def _roll(scene: Stage, fighter: Contender) -> int:
    modifiers = scene.state.modifiers(fighter)
    rolled = scene.table.roll(f"The round, for {fighter.name}", 6)
    result = rolled.faces[0] + total(modifiers)
    scene.say("{:name} {}{:+} = {}{}", fighter.name, rolled, total(modifiers), result, modifiers)
    brief = [preset.name for preset in scene.state.rules.presets if preset.one_round]
    presets = tuple(name for name in fighter.stance.presets if name not in brief)
    scene.change(fighter.id, last=result, stance=replace(fighter.stance, presets=presets))
    return result


def _award(scene: Stage, totals: Mapping[int, int]) -> None:
    winners = winning_sides((scene[who].side, result) for who, result in totals.items())
    losers = [who for who in totals if scene[who].side not in winners]
    best = [scene[who].name for who, result in totals.items() if result == max(totals.values())]
    if not losers:
        scene.say("Level. Nobody loses a point.", tone="muted")
        return
    scene.say(
        "{:name} {} the round.", listed(best), "wins" if len(best) == 1 else "win", tone="good"
    )
    for who in losers:
        scene.change(who, lost=scene[who].lost + 1)
        left = scene[who].points
        told = f": {counted(left, 'point')} left" if left else ", and is incapacitated"
        scene.say("{:name} loses a point{}.", scene[who].name, told, tone="bad")
    declare_victor(scene)


def declare_victor(scene: Stage) -> None:
    if len(scene.state.sides) == 1:
        scene.say("The contest goes to {:name}.", scene.state.sides[0], tone="good")
