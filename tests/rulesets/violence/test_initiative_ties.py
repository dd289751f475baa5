"""Initiative ties go by lot, which the table draws without asking."""

from collections import Counter
from itertools import permutations
from random import Random

from msgspec.structs import replace

from gamemanager.app.fight import live_fight as fights
from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.rolls.prompts import Faces
from gamemanager.rulesets.violence.combat.turns import ViolenceReorder
from tests.rulesets.violence.scripted_fight import ScriptedFight, monster, person
from tests.support import record

HOUND = monster("Black Hound")


def fights_of(scripted, count):
    """The same scripted, as so many different fights."""
    began = scripted.state
    for number in range(count):
        scripted.state = replace(began, id=f"fight {number}")
        yield scripted


def test_every_order_of_three_who_tie_is_equally_likely():
    bouts = fights_of(ScriptedFight(person(), person(), person(), person()), 600)
    orders = Counter(scripted.do(Next(), "d20 7, 7, 7, 12").state.order for scripted in bouts)
    assert set(orders) == {(3, *rest) for rest in permutations(range(3))}
    assert all(70 < count < 130 for count in orders.values())


def test_each_round_has_a_lot_of_its_own():
    scripted = ScriptedFight(person(), person())
    first = Counter(scripted.do(Next(), "d20 5, 5").do(Next()).state.order[0] for _ in range(200))
    assert 75 < first[0] < 125


def test_a_group_draws_one_lot_and_stays_together():
    scripted = ScriptedFight(HOUND, person()).do(Join(HOUND, "monster", "2"))
    orders = Counter(each.do(Next(), "d20 9, 9").state.order for each in fights_of(scripted, 200))
    assert set(orders) == {(0, 2, 3, 1), (1, 0, 2, 3)} and 75 < orders[1, 0, 2, 3] < 125


def test_a_latecomer_or_a_corrected_roll_that_ties_draws_a_lot_too():
    scripted = ScriptedFight(person()).do(Join(HOUND, "Pack", "2")).do(Next(), "d20 15, 9")
    late = Join(person(), "agent")
    orders = Counter(each.do(late, "d20 9").state.order for each in fights_of(scripted, 200))
    assert set(orders) == {(0, 3, 1, 2), (0, 1, 2, 3)} and 75 < orders[0, 1, 2, 3] < 125
    scripted = ScriptedFight(person(), person()).do(Next(), "d20 15, 9")
    orders = Counter(
        each.correct(1, initiative=15).state.order for each in fights_of(scripted, 200)
    )
    assert 75 < orders[1, 0] < 125


def test_the_log_gives_the_lot_and_the_gm_can_reorder():
    scripted = ScriptedFight(person(name="Ada"), person(name="Bo")).do(Next(), "d20 7, 7")
    first, second = scripted.state.order
    assert (
        f"Tied on 7. By lot: {scripted[first].name}, then {scripted[second].name}." in scripted.log
    )
    assert scripted.do(ViolenceReorder(second, -1)).state.order == (second, first)


def test_typed_dice_ask_for_no_lot_and_it_survives_a_restart_and_undo(example, reopen):
    def all_tie(fight):
        asked = []
        while fight.waiting:
            asked.append(fight.waiting.prompt.label)
            fight.answer(Faces((10,)))
        assert all(label.startswith("Initiative for") for label in asked)
        return fight.state.order

    key = fights.start(example, record(example, "Cold Storage"))
    fight = fights.LiveFight(example, key, Random(1))
    fight.do(Next(), by_hand=True)
    order = all_tie(fight)
    fight.undo()
    fight.do(Next(), by_hand=True)
    fight.answer(Faces((10,)))
    fight = fights.LiveFight(reopen(example), key, Random(2))
    assert fight.waiting and all_tie(fight) == order
    fight.undo()
    fight.redo()
    assert fight.state.order == order
