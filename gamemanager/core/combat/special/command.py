"""Defines the use of a special action. Each rule system supplies its cost, rolls and harm."""

from collections.abc import Callable, Iterable, Iterator
from math import prod
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Offer
from gamemanager.core.combat.rolls.odds import Odds, OddsBar, OddsSegment
from gamemanager.core.combat.special import wording
from gamemanager.core.combat.special.figures import SpecialFigures
from gamemanager.core.combat.special.table_rolls import TableCopy, roll_on
from gamemanager.core.combat.state import Command, Condition, F, NeutralScene, S, Scene
from gamemanager.core.errors import Problem
from gamemanager.core.records.special_actions import ActionResult, SpecialAction
from gamemanager.core.text import counted, listed, shortened
from gamemanager.core.value import replace

AnyScene = TypeVar("AnyScene")


class SpecialRoll(NamedTuple, Generic[AnyScene]):
    """Describes the check or attack that decides whether one target is affected."""

    offers: tuple[Offer, ...]
    chance: Callable[[], float]  # of being affected
    affects: Callable[[AnyScene], bool]  # makes the roll


def _as_one(names: list[str], targets: int) -> str:
    """Names the targets who have the same chance, and so share a bar."""
    if 1 < len(names) == targets:
        return "Each of them"
    others = [counted(len(names) - 2, "other")] if len(names) > 3 else names[2:]
    return listed(shortened(name, 24) for name in (*names[:2], *others))


class UseSpecial(Command, Generic[S, F], frozen=True, kw_only=True):
    actor: int
    action: SpecialAction
    targets: tuple[int, ...]
    tables: tuple[TableCopy, ...] = ()
    adjust: Adjustments = AS_OFFERED
    figures: ClassVar[SpecialFigures]

    def why_unable(self, state: S) -> str:
        """Says why the user cannot pay for it now, or returns nothing if they can."""
        raise NotImplementedError

    def pay(self, scene: Scene[S, F]) -> bool:
        """Takes the user's action. Returns whether nobody has stopped them."""
        raise NotImplementedError

    def roll_for(self, state: S, who: int) -> SpecialRoll[Scene[S, F]]:
        raise NotImplementedError

    def harm(self, scene: Scene[S, F], who: int, result: ActionResult, amount: int) -> None:
        raise NotImplementedError

    def offers_first(self, state: S) -> Iterable[Offer]:
        """Lists the modifiers of any rolls that come before the action itself."""
        return ()

    @property
    def target_id(self) -> int | None:
        return self.targets[0] if self.action.targets == "one" and self.targets else None

    @property
    def aims(self) -> tuple[int, ...]:
        return self.targets

    def aimed_at(self, who: int) -> Self:
        is_aimed = self.action.targets in ("one", "chosen") and len(self.targets) < 2
        return replace(self, targets=(who,)) if is_aimed else self

    def _rolls(self, state: S) -> list[SpecialRoll[Scene[S, F]]]:
        is_rolled = self.action.test != "none"
        return [self.roll_for(state, who) for who in self.targets] if is_rolled else []

    def offers(self, state: S) -> Iterator[Offer]:
        yield from self.offers_first(state)
        for roll in self._rolls(state):
            yield from roll.offers

    def outlook(self, state: S) -> tuple[str, str]:
        limit = wording.limit(self.action, state.fighters[self.actor])
        return self.action.title, f"{limit} {self.figures.cost} (house).".strip()

    def odds(self, state: S) -> Odds | None:
        """Returns each target's chance of being affected, before any reroll."""
        if not (chances := [roll.chance() for roll in self._rolls(state)]):
            return None
        is_attack, is_alone = self.action.test == "attack", len(chances) == 1
        affected, spared = ("Hit", "Missed") if is_attack else ("Fails", "Passes")
        alike: dict[float, list[str]] = {}
        for who, chance in zip(self.targets, chances, strict=True):
            alike.setdefault(round(chance, 12), []).append(state.fighters[who].name)
        bars = tuple(
            OddsBar(
                "" if self.target_id is not None else _as_one(names, len(chances)),
                (OddsSegment(affected, chance, "good"), OddsSegment(spared, 1 - chance)),
            )
            for chance, names in alike.items()
        )
        anyone = 1 - prod(1 - chance for chance in chances)
        if is_alone:
            return Odds(OddsSegment("to hit" if is_attack else "to take effect", anyone), bars)
        average = f"On average it affects {sum(chances):.1f} of the {len(chances)} targets."
        return Odds(OddsSegment("to affect anyone", anyone), bars, average)

    def _validate(self, scene: Scene[S, F]) -> None:
        action, me = self.action, scene[self.actor]
        if all(each.id != action.id for each in me.record.special_actions or ()):
            raise Problem(f"{me.name} has no special action called {action.title}.")
        if not self.targets:
            raise Problem(f"Choose whom {action.title} is used on.")
        if action.targets == "one" and len(self.targets) > 1:
            raise Problem(f"{action.title} has one target.")
        if action.targets == "itself" and self.targets != (self.actor,):
            raise Problem(f"{action.title} affects only its user.")
        if action.test == "attack" and self.actor in self.targets:
            raise Problem("Choose somebody else to attack.")
        if wording.uses_left(action, me) == 0:
            uses = counted(action.uses, "use")
            scene.forbid(f"{action.title} has {uses} in a fight, and {me.name} has none left.")
        for who in self.targets:
            if scene[who].gone:
                scene.forbid(f"{scene[who].name} is no longer in the fight.")

    def resolve(self, scene: Scene[S, F]) -> None:
        self._validate(scene)
        if not self.pay(scene):
            return
        action, me = self.action, scene[self.actor]
        scene.put(replace(me, specials_used=(*me.specials_used, (action.id, scene.state.round))))
        names = listed(scene[who].name for who in self.targets)
        on = "" if self.targets == (self.actor,) else f" on {names}"
        limit = f" (house). {wording.limit(action, scene[self.actor])}".rstrip()
        scene.say("{:name} uses {:name}{}{:muted}", me.name, action.title, on, limit)
        # Everyone rolls before anybody suffers, so that the order of the targets changes nothing.
        targets, rolls = dict.fromkeys(self.targets), self.action.test != "none"
        affected = [w for w in targets if not rolls or self.roll_for(scene.state, w).affects(scene)]
        if not affected:
            scene.say("Nobody is affected.", tone="muted")
        elif not action.results:
            scene.say("Affected: {:name}.", listed(scene[who].name for who in affected))
        for result in action.results:
            self._apply(scene, result, [who for who in affected if not scene[who].gone])

    def _apply(self, scene: Scene[S, F], result: ActionResult, victims: list[int]) -> None:
        neutral = cast(NeutralScene, scene)
        if result.kind == "condition":
            for some in [[who] for who in victims] if result.until == "end" else [victims]:
                if some:
                    Impose(tuple(some), self._condition(result, some[0])).resolve(neutral)
        elif result.kind == "table":
            if result.table and not all(
                roll_on(neutral, self.tables, result.table, w) for w in victims
            ):
                scene.say("The table “{}” is not in the library.", result.name, tone="warning")
        elif words := self.figures.harms.get(result.kind):
            amount = result.amount(self.figures.ruleset) if words.one else "1"
            for who in victims:
                label = f"{self.action.title}: {words.many} for {scene[who].name}"
                if (rolled := scene.table.total(self.actor, label, amount)) > 0:
                    self.harm(scene, who, result, rolled)

    def _condition(self, result: ActionResult, bearer: int) -> Condition:
        value, unit = self.figures.change(result.own)
        against, against_unit = self.figures.change(result.against)
        of = bearer if result.until == "end" else self.actor
        name, until, rounds = result.condition_name, result.until, result.rounds
        return Condition(name, value, unit, until, rounds, of, against, against_unit)
