"""What the rest of the program counts on from every rule system that runs fights."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import (
    COMMON,
    MOST_COMBATANTS,
    Correct,
    End,
    Join,
    Leave,
    Next,
)
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.logs.log import LogLine, plain
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document
from gamemanager.rulesets import RULESETS
from tests.support import BUILT_INS, shipped_rules

PEOPLE = [record for record in BUILT_INS.example()[1] if isinstance(record, Character)]
MONSTERS = [record for record in BUILT_INS.records.values() if record.kind == "monster"]
BLANK = Character(name="No profile", kind="agent")


class Run:
    def __init__(self, ruleset):
        self.combat = ruleset.combat
        self.state = self.combat.fight(id="run", name="Run", rules=shipped_rules(ruleset))
        self.lines = ()
        self._dice = rolling(Random(1))

    def do(self, *commands):
        for command in commands:
            self.state, lines = self.combat.resolve(
                command, self.state, GameTable(source=self._dice)
            )
            self.lines += lines
        return self.state


@pytest.fixture(params=RULESETS, ids=lambda ruleset: ruleset.key)
def empty(request):
    return Run(request.param)


@pytest.fixture
def begun(empty):
    empty.do(*(Join(who, who.kind) for who in (BLANK, *PEOPLE, *MONSTERS)), Next())
    return empty


def test_it_has_the_common_commands(empty):
    assert set(COMMON) <= set(empty.combat.commands)


def test_an_empty_fight_is_no_error(empty):
    assert empty.combat.standings(empty.do(Next(), Next())) == []
    assert empty.do(End()).over


def test_everyone_who_joins_is_in_the_tracker(begun):
    state = begun.do(Join(MONSTERS[0], "Late", "2"))
    assert len(state.fighters) == len(PEOPLE) + len(MONSTERS) + 3
    assert sorted(row.id for row in begun.combat.standings(state)) == [f.id for f in state.fighters]


def test_a_number_is_never_given_out_twice(empty):
    beast = MONSTERS[0]
    state = empty.do(Join(beast, "Them", "2"), Leave((1,)), Join(beast, "Them"))
    assert [fighter.name for fighter in state.present] == [f"{beast.name} 1", f"{beast.name} 3"]


def test_monsters_and_copies_are_templates(empty):
    npc, crowd = (Character(name=name, kind="npc") for name in ("Foreman", "Docker"))
    state = empty.do(Join(npc, "A"), Join(crowd, "A", "2"), Join(MONSTERS[0], "B"))
    assert [fighter.joined_as for fighter in state.fighters] == [npc, None, None, None]


def test_an_agent_joins_once(begun):
    with pytest.raises(Refusal, match="only one"):
        begun.do(Join(BLANK, "Again"))


def test_a_fight_has_a_stated_limit(empty):
    with pytest.raises(Problem, match=f"at most {MOST_COMBATANTS}"):
        empty.do(Join(MONSTERS[0], "Them", str(MOST_COMBATANTS + 1)))


def test_everyone_can_leave_and_the_fight_still_ends(begun):
    for fighter in begun.state.fighters:
        state = begun.do(Leave((fighter.id,)))
        assert fighter.id not in [row.id for row in begun.combat.standings(state)]
    assert begun.do(Next(), End()).over


def test_a_correction_is_made_and_logged(begun):
    state = begun.do(Correct(0, document(replace(begun.state.fighters[0], side="Turncoats"))))
    assert state.fighters[0].side == "Turncoats"
    assert "Side: agent → Turncoats" in map(plain, begun.lines)


def test_a_correction_lands_only_on_the_combatant_named(begun):
    other = begun.state.fighters[1]
    assert begun.do(Correct(0, document(replace(other, side="Moved")))).fighters[1] == other


def test_a_nonsensical_correction_is_a_problem(begun):
    with pytest.raises(Problem, match="cannot be made"):
        begun.do(Correct(0, document(begun.state.fighters[0]) | {"left": "perhaps"}))


def test_a_fight_ends_once(begun):
    assert not any(row.acting for row in begun.combat.standings(begun.do(End())))
    with pytest.raises(Problem, match="already ended"):
        begun.do(End())


def test_state_and_log_round_trip_through_json(begun):
    state, json = begun.do(Next(), Leave((1,))), msgspec.json
    assert json.decode(json.encode(state), type=begun.combat.fight) == state
    assert json.decode(json.encode(begun.lines), type=tuple[LogLine, ...]) == begun.lines


def test_a_fighter_survives_being_edited_as_a_record(begun):
    for fighter in begun.state.fighters:
        assert replace(fighter.with_record(fighter.as_record()), record=fighter.record) == fighter


def test_writing_back_an_unchanged_fighter_changes_nothing(begun):
    state = begun.do(End())
    for fighter, live in zip(state.fighters, (BLANK, *PEOPLE), strict=False):
        assert begun.combat.write_back(state, fighter, live) == (live, [])
