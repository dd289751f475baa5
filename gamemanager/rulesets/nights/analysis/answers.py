"""Answers the questions that come up in a rehearsal: what to buy, and whether to pray."""

from functools import lru_cache

from gamemanager.core.combat.playing import for_goals
from gamemanager.core.combat.rolls.prompts import DECLINE, ChoicePrompt, Picks, Prompt
from gamemanager.rulesets.nights.combat.resolution import ReactionPrompt
from gamemanager.rulesets.nights.combat.rolls import PRAY, SecondChance
from gamemanager.rulesets.nights.combat.spends import PurchaseOptions, SpendPrompt
from gamemanager.rulesets.nights.model.state import NightsFight

STRESSING = ("Shock", "Stun", "Subdue", "Intimidate")  # best first
USUAL_RANGE = "Short"


def choose(state: NightsFight, prompt: Prompt) -> Picks:
    if not isinstance(prompt, SpendPrompt):
        assert isinstance(prompt, ChoicePrompt)
        if isinstance(prompt, ReactionPrompt) and prompt.options[0].key != USUAL_RANGE:
            # A fight that is watched remembers other ranges, and must still go the same way.
            keys = [option.key for option in prompt.options]
            return Picks((USUAL_RANGE if USUAL_RANGE in keys else DECLINE,))
        prays = isinstance(prompt, SecondChance) and prompt.by_player and prompt.missed
        return Picks((PRAY if prays else prompt.options[0].key,))
    winner = prompt.winner
    if (
        prompt.prayer
        and state.fighters[prompt.attacker].player
        and not (winner and not winner.defending)
    ):
        return Picks((PRAY,))
    if not winner:
        return Picks(())
    target, budget = state.fighters[prompt.target], prompt.budget
    dealt = budget + prompt.purchases.stress
    wanted: tuple[str, ...] = ()
    if dealt < state.acting_sheet(target).current_resilience:
        wanted = ("Critical",) if dealt > 0 else ("Critical", "Injury", "Upper Hand")
    if state.goals and target.id in for_goals.wanted_alive(state, winner.fighter.side):
        wanted = () if dealt > 0 else ("Upper Hand",)
    return _buy(prompt.purchases, budget, wanted)


@lru_cache(maxsize=128)
def _buy(purchases: PurchaseOptions, budget: int, wanted: tuple[str, ...]) -> Picks:
    """Buy the first wanted purchase that can be had, and spend the rest on Stress."""
    costs = {p.key: p.cost for p in purchases if p.cost <= budget and not p.barred}
    stress = next(filter(costs.__contains__, STRESSING), None)
    if not stress:
        return Picks(())
    for first in wanted:
        if first in costs:
            return Picks((first, *[stress] * ((budget - costs[first]) // costs[stress])))
    return Picks((stress,) * (budget // costs[stress]))
