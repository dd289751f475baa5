"""Chooses among a combatant's special actions in a rehearsal, under any rule system.

Worth is counted in fighters: 1 is a foe taken out of the fight.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic

from gamemanager.core import dice
from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.special import wording
from gamemanager.core.combat.special.command import UseSpecial
from gamemanager.core.combat.state import F, S
from gamemanager.core.combat.tactics import SimulatedFight
from gamemanager.core.records.record_types import Character
from gamemanager.core.records.special_actions import ActionResult, HarmKind, SpecialAction
from gamemanager.core.text import listed, shortened
from gamemanager.core.value import replace

MOST_CHOSEN = 3  # house: with no map, how many an action on chosen targets can reach
ROUND_HINDERED = 0.1  # the worth of a penalty to a foe for one round
ROUNDS_AHEAD = 3  # few fights last longer, so no condition counts for more


def _gives_only_words(result: ActionResult) -> bool:
    is_idle = result.kind == "condition" and not (result.own.way or result.against.way)
    return is_idle or result.kind == "table"


def left_out(who: Character) -> Iterator[str]:
    """Warns of each special action with results that only a GM could act on."""
    for action in who.special_actions or ():
        whose = f"{shortened(who.title, 40)}’s {shortened(action.title, 40)}"
        parts = [
            "its roll on a table" if r.kind == "table" else f"“{shortened(r.condition_name, 32)}”"
            for r in action.results
            if _gives_only_words(r)
        ]
        if len(parts) == len(action.results):
            yield f"{whose} is left out, since it gives only words for you to act on."
        elif parts:
            yield f"{whose} is used, but {listed(dict.fromkeys(parts))} will count for nothing."


@dataclass(frozen=True)
class SpecialChoice(Generic[S, F]):
    command: type[UseSpecial[S, F]]
    harm_worth: Callable[[F, HarmKind, float], float]  # given the victim, and the average amount

    def best(
        self, fight: SimulatedFight[S, F], me: F, to_beat: float = 0
    ) -> list[UseSpecial[S, F]]:
        """Returns the actions that are worth more than `to_beat`, each aimed, best first."""
        actions = (a for a in me.record.special_actions or () if wording.uses_left(a, me) != 0)
        aimed = [self._aimed(fight, me, action) for action in actions]
        aimed.sort(key=lambda each: -each[0])
        return [use for worth, use in aimed if worth > to_beat]

    def _aimed(
        self, fight: SimulatedFight[S, F], me: F, action: SpecialAction
    ) -> tuple[float, UseSpecial[S, F]]:
        # A table gives only words, which nobody is there to act on.
        results = tuple(each for each in action.results if each.kind != "table")
        use = self.command(actor=me.id, action=replace(action, results=results), targets=())
        reached = fight.shuffled(self._in_reach(fight, me, action))
        worth = {each.id: self._worth(fight.state, use, each) for each in reached}
        targets = [*worth]
        if action.targets in ("one", "chosen"):
            targets = sorted((who for who in worth if worth[who] > 0), key=lambda who: -worth[who])
            targets = targets[: 1 if action.targets == "one" else MOST_CHOSEN]
        return sum(worth[who] for who in targets), replace(use, targets=tuple(targets))

    def _in_reach(self, fight: SimulatedFight[S, F], me: F, action: SpecialAction) -> list[F]:
        if action.targets == "itself":
            return [me]
        foes = fight.foes(me)
        if action.targets == "foes":
            return foes
        if action.targets == "one":
            foes = for_goals.first_targets(fight, me, foes)
        return foes + fight.friends(me)

    def _worth(self, state: S, use: UseSpecial[S, F], target: F) -> float:
        side = state.fighters[use.actor].side
        results = use.action.results
        is_wounding = any(each.kind in ("wound", "grave") for each in results)
        if is_wounding and target.id in for_goals.wanted_alive(state, side):
            return -1
        cost = min(1, sum(self._cost_to(target, result) for result in results))
        if cost and use.action.test != "none":
            cost *= use.roll_for(state, target.id).chance()
        return -cost if target.side == side else cost

    def _cost_to(self, target: F, result: ActionResult) -> float:
        """Returns what a result costs whoever it befalls. Help costs less than nothing."""
        figures = self.command.figures
        if result.kind == "condition":
            if any(each.name == result.condition_name for each in target.conditions):
                return 0
            rounds = {"rounds": result.rounds, "removed": ROUNDS_AHEAD}.get(result.until, 1)
            return (
                (result.against.way - result.own.way) * ROUND_HINDERED * min(rounds, ROUNDS_AHEAD)
            )
        if result.kind == "table" or result.kind not in figures.harms:
            return 0
        amount = dice.parse(result.amount(figures.ruleset))
        return self.harm_worth(target, result.kind, max(0, amount.lowest + amount.highest) / 2)
