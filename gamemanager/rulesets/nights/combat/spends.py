"""Works out what the winner of an attack may buy with their successes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from gamemanager.core.combat.rolls.prompts import Answer, Picks, Prompt
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.text import counted
from gamemanager.core.value import Value
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.combat.rolls import PRAY, RolledPool
from gamemanager.rulesets.nights.combat.strikes import Strike
from gamemanager.rulesets.nights.model.effects import Effects, Sourced
from gamemanager.rulesets.nights.model.gear import NightsGear
from gamemanager.rulesets.nights.model.rules import NightsRules, Spend
from gamemanager.rulesets.nights.model.state import NightsFighter

WOUNDS = ("Injury", "Critical")
HOLDS = ("Pin", "Throw")
# Each of these groups allows one purchase between them.
EXCLUSIVE = {
    (
        "Injury",
        "Critical",
        "Throw",
    ): "An attack brings one injury or critical at most, and a Throw counts.",
    HOLDS: "Nobody can be both pinned and thrown.",
    ("Sweep", "Trip"): "A Sweep trips them already.",
    ("Sweep", "Knock Back"): "A Sweep knocks them back already.",
    ("Pin", "Knock Back", "Sweep"): "Nobody can be both pinned and pushed away.",
}
_EXCLUDED = frozenset(key for group in EXCLUSIVE for key in group)


class Purchase(Value, frozen=True):
    key: str
    name: str
    text: str
    cost: int
    most: int = 1
    barred: str = ""
    choices: tuple[str, ...] = ()  # picked as "key: choice"; with none picked, it is rolled


class PurchaseOptions(Value, frozen=True, cache_hash=True):
    """Everything that one weapon could buy against one target."""

    items: tuple[Purchase, ...] = ()
    stress: int = 0  # that the hit deals by itself, less Stress Reduction

    def __iter__(self) -> Iterator[Purchase]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def named(self, pick: str) -> Purchase:
        key = kind_of(pick)
        for purchase in self.items:
            if purchase.key == key:
                return purchase
        raise Problem(f"“{pick}” is not something that this attack could buy.")


class ShownRoll(Struct, frozen=True):
    name: str
    result: RolledPool


def kind_of(pick: str) -> str:
    return pick.partition(": ")[0]


class SpendPrompt(Prompt, frozen=True):
    budget: int = 0
    purchases: PurchaseOptions = PurchaseOptions()
    grappled: bool = False  # the target is in the winner's grip already
    prayer: str = ""
    rolls: tuple[ShownRoll, ...] = ()
    sum: str = ""
    winner: Strike | None = None
    target: int = 0
    attacker: int = 0
    whom: str = ""  # the target's name, where an action has several and the label names none

    @property
    def title(self) -> str:
        return f"{self.label} {self.whom}" if self.whom else self.label

    def purchase(self, pick: str) -> Purchase:
        return self.purchases.named(pick)

    def cost(self, picks: Sequence[str]) -> int:
        return sum([self.purchase(pick).cost for pick in picks])

    @property
    def likely(self) -> tuple[str, ...]:
        """The picks to suggest: if only one thing can be bought, as much of it as can be had."""
        available = [purchase for purchase in self.purchases if not purchase.barred]
        if len(available) != 1:
            return ()
        return (available[0].key,) * min(available[0].most, self.budget // available[0].cost)

    def objection(self, picks: Sequence[str]) -> str:
        """Say why those purchases cannot be made together, or return nothing if they can."""
        return _objection(self.purchases, self.budget, self.grappled, tuple(picks))

    def unspent(self, picks: Sequence[str]) -> int:
        """Return how many successes are left over, if they could still buy anything."""
        can_buy = any(not self.objection((*picks, purchase.key)) for purchase in self.purchases)
        return self.budget - self.cost(picks) if can_buy else 0

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, Picks):
            raise Problem("Choose what to spend the successes on.")
        if answer.keys == (PRAY,) and self.prayer:
            return
        if (reason := self.objection(answer.keys)) and not answer.overruled:
            raise Refusal(reason)


@lru_cache(maxsize=128)
def _objection(
    options: PurchaseOptions, budget: int, grappled: bool, picks: tuple[str, ...]
) -> str:
    bought: dict[str, int] = {}
    for key in map(kind_of, picks):
        bought[key] = bought.get(key, 0) + 1
    cost = 0
    for key, count in bought.items():
        purchase = options.named(key)
        cost += purchase.cost * count
        if purchase.barred:
            return purchase.barred
        if count > purchase.most:
            return f"{purchase.name} can be bought {counted(purchase.most, 'time')} at most."
    for group, reason in EXCLUSIVE.items() if not _EXCLUDED.isdisjoint(bought) else ():
        if sum([bought[key] for key in group if key in bought]) > 1:
            return reason
    if not (bought.keys().isdisjoint(HOLDS) or grappled or "Grapple" in bought):
        return "That needs a Grapple first."
    if cost > budget:
        return f"That costs {cost} in all, with {budget} to spend."
    return ""


class _PurchaseKey(Struct, frozen=True):
    """Everything that the purchases open to a hit may depend on."""

    rules: NightsRules
    effects: tuple[Sourced, ...]
    gear: NightsGear
    improved: Sourced | None
    reductions: tuple[int, int]
    target_name: str
    grappled: bool
    droppables: int


def purchases(strike: Strike, target: NightsFighter) -> PurchaseOptions:
    effects, state = strike.effects, strike.state
    key = _PurchaseKey(
        state.rules,
        effects.on_spends,
        strike.weapon.gear,
        strike.improved,
        harm.reductions(target, effects.total("pierce"), strike.adjust),
        target.name,
        target.held_by == strike.fighter.id,
        state.fighter_effects(target).droppables,
    )
    return _purchases(key)


@lru_cache(maxsize=256)
def _purchases(hit: _PurchaseKey) -> PurchaseOptions:
    effects, rules, (stopped, reduction) = Effects(hit.effects), hit.rules, hit.reductions
    found = []
    for key, spend in rules.spends.items():
        giver = effects.source_of("allow", key) or effects.source_of("only", key)
        if spend.special and not giver:
            continue
        name, text, cost, most = (
            spend.name.format(giver),
            spend.text,
            spend.cost,
            99 if spend.repeats else 1,
        )
        choices: tuple[str, ...] = ()
        if key in WOUNDS:
            cost = max(1, cost - effects.most("cheaper"))
            text = f"{cost} + {reduction} Injury Reduction" if reduction else text
            cost += reduction
            choices = tuple([row.name for row in harm.table_of(rules, key == "Critical")])
        elif key == "Disarm":
            most = hit.droppables
        elif effects.source_of("double", key):
            text = "+2 Stress"
        found.append(
            Purchase(key, name, text, cost, most, _barred(hit, effects, key, spend), choices)
        )
    return PurchaseOptions(tuple(found), effects.most("stress", 1) - stopped)


def _barred(hit: _PurchaseKey, effects: Effects, key: str, spend: Spend) -> str:
    improved, base = hit.improved, hit.gear.base
    for source, effect, _ in effects.doing("only"):
        if key not in effect.to:
            return f"A {source} weapon buys nothing else."
    if source := effects.source_of("forbid", key):
        return f"{source} rules this out."
    if improved and key not in improved.effect.to and not effects.source_of("only", key):
        return f"Given up for the dice from {improved.source}."
    if not (base.form == "melee" or spend.ranged):
        return "Only in melee."
    # Ruling: powered gloves are weapon enough.
    bare = base.unarmed and not hit.gear.technology
    if key in WOUNDS and bare and not effects.source_of("allow", key):
        return "Not unarmed, without a talent for it."
    if key == "Disarm" and not hit.droppables:
        return f"{hit.target_name} has nothing to drop."
    if key == "Grapple" and hit.grappled:
        return f"{hit.target_name} is grappled already."
    return ""
