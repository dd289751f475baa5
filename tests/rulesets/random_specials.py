"""Random special actions, and the commands that use them."""

from gamemanager.core.combat.special import offering
from gamemanager.core.combat.special.table_rolls import TableCopy
from gamemanager.core.records import special_actions
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.core.value import replace

ROWS = (RandomRow(low=1, high=2, text="1d4 crows"), RandomRow(low=4, high=6, text="Rain"))
OMENS = TableCopy(RandomTable(id="omens", name="Omens", dice="d6", rows=ROWS, no_repeats=True))


def some_action(chance, key):
    pick = chance.choice
    results = tuple(
        ActionResult(
            kind=kind,
            name=pick(["", "Cursed", "{Odd}"]),
            amounts={pick(["violence", "nights", "infinitas"]): pick(["2", "d3-1"])},
            own=RollChange(pick([-1, 0, 1]), pick([{}, {"violence": 2}])),
            against=RollChange(pick([-1, 0, 1])),
            until=pick(["rounds", "start", "end", "removed"]),
            table="omens" if kind == "table" else "",
        )
        for kind in chance.sample(["harm", "wound", "grave", "shock", "condition", "table"], 2)
    )
    targets = pick(["one", "chosen", "foes", "everyone", "itself"])
    test = pick(["check", "none", "check" if targets == "itself" else "attack"])
    return SpecialAction(id=key, targets=targets, test=test, results=results, uses=pick([0, 1, 2]))


def with_specials(character, chance):
    actions = tuple(some_action(chance, key) for key in "ab")
    special_actions.check(actions)
    return replace(character, special_actions=actions)


def special_candidates(ruleset, state, actor):
    rules = ruleset.engine.specials
    return offering.prepared(rules, ruleset.combat, state, actor, tables=lambda _: (OMENS,))


def assert_specials_sound(state):
    assert len(set(state.drawn_rows)) == len(state.drawn_rows)
    for fighter in state.fighters:
        for action in fighter.record.special_actions or ():
            used = sum(key == action.id for key, _ in fighter.specials_used)
            assert not action.uses or used <= action.uses
