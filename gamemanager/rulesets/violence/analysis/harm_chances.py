"""Works out the chances of what happens to one target, a blow at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from gamemanager.core import roll_ranges
from gamemanager.core.combat.rolls.modifiers import Modifier, total
from gamemanager.core.combat.rolls.odds import Distribution
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import harm, rolls
from gamemanager.rulesets.violence.combat.dice_totals import TooManyDice, totals
from gamemanager.rulesets.violence.combat.harm import HarmResult
from gamemanager.rulesets.violence.model.profiles import Injury
from gamemanager.rulesets.violence.model.stat_block import (
    AS_A_PERSON,
    HarmEffect,
    HarmSource,
    HarmTable,
)
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter

# From the least that can befall a target to the worst.
MISSED, UNHARMED, INJURED, SPRAWLS, DOWN, DRIVEN_OFF, DESTROYED = range(7)
WORST: dict[HarmEffect, int] = {
    "injury": INJURED,
    "sprawl": SPRAWLS,
    "down": DOWN,
    "destroyed": DESTROYED,
}
COUNTLESS = 1000  # Injuries: stands for any number past which one more changes no check
# This is about as much as can be worked out in a frame or two.
MOST_STEPS = 5_000  # from one HarmState to another, for one target


class HarmState(NamedTuple):
    """Holds as much of a target's state as affects what happens to it next."""

    worst: int = UNHARMED
    injuries: int = 0  # gained
    rolls: int = 0  # made on a table that escalates


HarmChances = dict[HarmState, float]
HarmStep = Callable[[HarmState], HarmChances]
UNTOUCHED: HarmChances = {HarmState(): 1.0}


def d20(modifiers: Sequence[Modifier]) -> Distribution:
    return rolls.d20_results(rolls.net_advantage(modifiers)).shifted(total(modifiers))


def further_injured(fighter: ViolenceFighter, times: int) -> ViolenceFighter:
    injuries = fighter.sheet.injuries + (Injury("", id=""),) * times
    return replace(fighter, sheet=replace(fighter.sheet, injuries=injuries))


def weighted_sum(shares: Iterable[tuple[float, HarmChances]]) -> HarmChances:
    found: HarmChances = defaultdict(float)
    for share, harm_states in shares:
        for harm_state, chance in harm_states.items() if share else ():
            found[harm_state] += share * chance
    return found


class Victim:
    def __init__(
        self,
        state: ViolenceFight,
        fighter: ViolenceFighter,
        source: HarmSource,
        checks: Sequence[Callable[[ViolenceFighter], Sequence[Modifier]]],
    ) -> None:
        """`checks` gives the modifiers of the Injury Check for each weapon that may hit them."""
        self._rules, self._fighter, self._checks = state.rules, fighter, checks
        self._steps = 0
        self.harm = harm.harm_of(fighter, source)
        self.suffer, self.hit = cache(self._suffer), cache(self._hit)
        self.check, self._counted = cache(self._check), cache(self._count)

    def _check(self, injuries: int, weapon: int) -> dict[HarmResult, float]:
        modifiers = self._checks[weapon](further_injured(self._fighter, injuries))
        results: dict[HarmResult, float] = defaultdict(float)
        for check, chance in d20(modifiers).items():
            results[harm.result_of(check, self._rules)] += chance
        return results

    def _count(self, injuries: int) -> int:
        for weapon in range(len(self._checks)) if injuries < COUNTLESS else ():
            if self.check(injuries, weapon) != self.check(COUNTLESS, weapon):
                return injuries
        return COUNTLESS

    def _after(
        self, harm_state: HarmState, effects: Sequence[HarmEffect], least: int = UNHARMED
    ) -> HarmState:
        worst = max(harm_state.worst, least, *(WORST[effect] for effect in effects))
        # Injuries are counted only while another Injury Check could still make things worse.
        settled = (
            self.harm.all_on_one_table
            or worst >= DRIVEN_OFF
            or (worst == DOWN and self.harm == AS_A_PERSON)
        )
        injuries = 0 if settled else self._counted(harm_state.injuries + effects.count("injury"))
        return HarmState(worst, injuries, harm_state.rolls if worst < DRIVEN_OFF else 0)

    def _suffer(self, harm_state: HarmState, result: HarmResult) -> HarmChances:
        if harm_state.worst >= DRIVEN_OFF:
            return {harm_state: 1.0}
        table, effects = harm.consequence(self._fighter, self.harm, result)
        return (
            self._roll_on(harm_state, table) if table else {self._after(harm_state, effects): 1.0}
        )

    def _roll_on(self, harm_state: HarmState, table: HarmTable) -> HarmChances:
        earlier = (self._fighter.harm_rolls + harm_state.rolls) * table.escalates
        rolled, found = totals(table.dice).shifted(earlier), defaultdict[HarmState, float](float)
        harm_state, low = (
            harm_state._replace(rolls=harm_state.rolls + table.escalates),
            rolled.lowest,
        )
        while low <= rolled.highest:  # a row at a time
            row = roll_ranges.look_up(table.rows, low)
            high = row.high if row.high >= low else rolled.highest
            if chance := rolled.between(low, high):
                least = DRIVEN_OFF if row.driven_off else UNHARMED
                found[self._after(harm_state, row.effects, least)] += chance
            low = high + 1
            self._count_steps(4)
        return found

    def _hit(self, harm_state: HarmState, weapon: int) -> HarmChances:
        if self.harm.all_on_one_table or harm_state.worst >= DRIVEN_OFF:
            return self.suffer(harm_state, "injured")
        down = self._fighter.down or harm_state.worst == DOWN
        return weighted_sum(
            (chance, self.suffer(harm_state, harm.result_if_already_down(result, down, self.harm)))
            for result, chance in self.check(harm_state.injuries, weapon).items()
        )

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooManyDice

    def then(self, harm_states: HarmChances, step: HarmStep) -> HarmChances:
        self._count_steps(len(harm_states) + 2)
        return weighted_sum(
            [(chance, step(harm_state)) for harm_state, chance in harm_states.items()]
        )

    def repeated(
        self,
        harm_states: HarmChances,
        times: Distribution,
        step: Callable[[HarmChances], HarmChances],
    ) -> HarmChances:
        shares = [(times.at_most(0), harm_states)]
        for number in range(1, times.highest + 1):
            before, harm_states = harm_states, step(harm_states)
            if harm_states == before:
                shares.append((times.at_least(number), harm_states))
                break
            shares.append((times.between(number, number), harm_states))
        return weighted_sum(shares)

    def injured(self, harm_states: HarmChances, times: str) -> HarmChances:
        def once(now: HarmChances) -> HarmChances:
            return self.then(now, lambda harm_state: self.suffer(harm_state, "injured"))

        return self.repeated(harm_states, totals(times), once) if times else harm_states

    def struck(self, harm_states: HarmChances, weapon: int = 0) -> HarmChances:
        """Returns the chances after one more bullet, or one more hit from a blast."""
        return self.then(harm_states, lambda harm_state: self.hit(harm_state, weapon))
