"""Defines the special actions that a GM gives to a monster or NPC. All of them are house rules.

An action is the same under every rule system. Only its figures are kept for each one.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec

from gamemanager.core import dice
from gamemanager.core.errors import Problem, at, within
from gamemanager.core.records.goals import TaskCheck
from gamemanager.core.text import dotted, shortened
from gamemanager.core.value import Value, new_id, replace

ActionTargets = Literal["one", "chosen", "foes", "everyone", "itself"]
ActionTest = Literal["check", "attack", "none"]
HarmKind = Literal["harm", "wound", "grave", "shock"]
ResultKind = Literal["harm", "wound", "grave", "shock", "condition", "table"]
ResultTimer = Literal["rounds", "start", "end", "removed"]
MOST_OFFERED = 9  # one for each digit
MOST_KEPT = 50  # a merge keeps both sides' actions, and so can pass the number offered
MOST_RESULTS, MOST_HARM, LARGEST_FIGURE, LONGEST_NAME = 8, 30, 99, 32_767


class RollChange(Value, frozen=True):
    """Says whether a condition helps or hinders some rolls, and by how much."""

    way: Literal[-1, 0, 1] = 0
    sizes: dict[str, int] = {}  # by rule system; without one, it is that system's usual change


class ActionResult(Value, frozen=True, kw_only=True):
    kind: ResultKind
    name: str = ""  # of the condition, the wound or the table
    amounts: dict[str, str] = {}  # by rule system, as a number or dice
    own: RollChange = RollChange()  # to the bearer's rolls
    against: RollChange = RollChange()  # to rolls against the bearer
    until: ResultTimer = "rounds"  # “start” is of the user's turn, and “end” of the bearer's
    rounds: int = 2
    table: str = ""  # its id

    def amount(self, ruleset: str) -> str:
        return self.amounts.get(ruleset, "1")

    @property
    def condition_name(self) -> str:
        """Returns the name that players see, which therefore is never the action's own."""
        return self.name.strip() or "Affected"


class SpecialAction(Value, frozen=True, kw_only=True):
    id: str = msgspec.field(default_factory=new_id)
    name: str = ""
    targets: ActionTargets = "one"
    test: ActionTest = "check"
    checks: dict[str, TaskCheck] = {}  # by rule system
    attacks: dict[str, TaskCheck] = {}
    results: tuple[ActionResult, ...] = ()
    uses: int = 0  # in each fight, or 0 for no limit

    @property
    def title(self) -> str:
        return self.name.strip() or "Special action"

    def figures(self, ruleset: str) -> TaskCheck:
        return (self.attacks if self.test == "attack" else self.checks).get(ruleset, TaskCheck())

    def with_figures(self, ruleset: str, figures: TaskCheck) -> "SpecialAction":
        if self.test == "attack":
            return replace(self, attacks=self.attacks | {ruleset: figures})
        return replace(self, checks=self.checks | {ruleset: figures})

    @property
    def searchable_text(self) -> str:
        return dotted(self.name, *(result.name for result in self.results))

    def repointed(self, new_ids: Mapping[str, str]) -> "SpecialAction":
        results = (replace(r, table=new_ids.get(r.table, r.table)) for r in self.results)
        return replace(self, results=tuple(results))

    def tables(self) -> list[str]:
        return [each.table for each in self.results if each.kind == "table" and each.table]


SpecialActions = tuple[SpecialAction, ...]


def checked_amount(text: str) -> str:
    """Returns an amount of harm as it was typed, or raises a Problem that says what is wrong."""
    if not 1 <= dice.parse(text).highest <= MOST_HARM:
        raise Problem(
            f"“{shortened(text)}” must come to at most {MOST_HARM}, and be able to give 1."
        )
    return text.strip()


def check(actions: SpecialActions) -> None:
    """Raises a Problem for anything that the editor would not have allowed."""
    within("The number of special actions", len(actions), 0, MOST_KEPT)
    if len({action.id for action in actions}) < len(actions):
        raise Problem("Two special actions have the same id.")
    for action in actions:
        with at(f"the special action “{shortened(action.title)}”"):
            within("The length of its name", len(action.name), 0, LONGEST_NAME)
            within("The number of uses", action.uses, 0, LARGEST_FIGURE)
            within("The number of results", len(action.results), 0, MOST_RESULTS)
            if (action.targets, action.test) == ("itself", "attack"):
                raise Problem("It cannot be an attack on its own user.")
            for figures in (*action.checks.values(), *action.attacks.values()):
                within("Its difficulty", figures.difficulty or 0, -LARGEST_FIGURE, LARGEST_FIGURE)
            for result in action.results:
                within("The number of rounds", result.rounds, 1, LARGEST_FIGURE)
                for size in (*result.own.sizes.values(), *result.against.sizes.values()):
                    within("The size of a modifier", size, 1, LARGEST_FIGURE)
                for amount in result.amounts.values():
                    checked_amount(amount)


def merged(mine: SpecialActions, theirs: SpecialActions, base: SpecialActions) -> SpecialActions:
    """Puts two lists together. An action that both have changed is kept in both versions."""
    own, other, had = ({each.id: each for each in some} for some in (mine, theirs, base))
    kept: list[SpecialAction | None] = []
    for key in own | other:
        ours, new, old = own.get(key), other.get(key), had.get(key)
        if new in (ours, old):
            kept.append(ours)
        elif ours == old or not (ours and new):
            kept.append(new if ours == old else ours or new)
        else:
            twin = replace(new, id=f"{key}+", name=f"{new.title} (from the file)")
            while own.get(twin.id, twin) != twin or twin.id in other:
                twin = replace(twin, id=f"{twin.id}+")
            kept += [ours, None if twin.id in own else twin]
    return tuple(each for each in kept if each)
