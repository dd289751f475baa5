"""The order, the actions in a turn, and getting in first."""

import pytest

from gamemanager.core.combat.commands import Join, Leave, Next
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.nights.combat.turns import Declare
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    ScriptedFight,
    duel,
    fast,
    person,
    race,
    slow,
    ticked,
)

BACK = {"actor": 1, "target": 0}
VETERAN = ("Combat Veteran",)


def order(bout):
    """Who takes the rest of this round's turns."""
    names, now = "", bout.state.round
    while bout.state.round == now:
        names += bout[bout.state.turn].name
        bout.next()
    return names


def test_the_order_goes_by_athletics_in_melee_and_agility_with_a_gun():
    skills = {"Athletics": 1, "Agility": 3, "Melee": 5, "Ranged": 0}
    bout = ScriptedFight(
        *(person(arm, skills=skills) for arm in ("Sword", "Rifle")), person()
    ).next()
    assert [row.rank for row in COMBAT.standings(bout.state)] == ["8", "7", "5"]
    assert order(bout) == order(bout) == "CBA"


def test_a_tie_goes_to_a_veteran_and_then_to_the_higher_dice():
    bout = ScriptedFight(person(), person("Club", speed=4), person("Club", talents=VETERAN)).next()
    assert [fighter.rank[0] for fighter in bout.state.fighters] == [8, 8, 8]
    assert bout.attack(0, actor=2, target=1).questions == ["Does B defend?"]
    assert order(bout) == "CBA"


@pytest.mark.parametrize(("rolls", "left"), [((3, 1), (8, 5)), ((1, 3), (5, 8)), ((2, 2), (8, 8))])
def test_two_who_fight_at_once_spend_the_difference(rolls, left):
    spend = [["Subdue"] * 2] * (rolls[0] != rolls[1])
    bout = duel("Baton", foe=["Baton"]).next().attack("Attack back", *rolls, *spend)
    assert (bout.resilience(0), bout.resilience(1)) == left
    assert ([len(sides) for sides in bout.rolled], bout[1].actions) == ([8, 8], 1)
    assert all(prompt.budget == 2 for prompt in bout.asked[3:])


def test_somebody_felled_at_their_own_moment_still_acts_once():
    bout = ScriptedFight(person("Shotgun"), person("Shotgun", resilience=1), slow("Club")).next()
    bout.attack(1, []).next().attack(1, [], actor=1, target=2)
    assert bout.resilience(2) == 6
    assert (order(bout), order(bout)) == ("BC", "AC")


def test_a_scratch_at_that_moment_is_no_shield_against_later_harm():
    bout = duel("Shotgun", foe=["Shotgun"]).next().attack(1, []).do(Afflict((1,), 8))
    assert order(bout) == "A"


def test_declaring_before_anybody_acts_sets_the_order():
    bout = race(person(), slow(skills={"Performance": 5})).do(Declare(((1, "Performance"),)))
    assert order(bout) == order(bout) == "BA"


def test_a_higher_skill_is_no_faster_until_the_next_round():
    bout = race(fast(), person(), slow(skills={"Performance": 4})).next()
    assert order(bout.do(Declare(((2, "Performance"),)))) == "BC"
    assert order(bout) == "ACB"


def undecided():
    """B's turn, on Agility 8. B has Athletics 4 and Culture 6, and C acts on 7."""
    torn = person("Rifle", "Club", skills={"Agility": 4, "Athletics": 0})
    return race(fast(), torn, person("Club", speed=3)).next()


def test_a_lower_skill_means_waiting():
    bout = undecided()
    club = bout.swing(weapon=bout.kit(1, 1), **BACK)
    for command in (club, SkillRoll(actor=1, skill="Culture", cost=2)):
        with pytest.raises(Refusal, match="they act later"):
            bout.do(command)
    assert bout.do(Declare(((1, "Athletics"),))).state.turn == 2
    assert bout.next().do(club, 1, []).resilience(0) == 7


@pytest.mark.parametrize("first", ["draw", "aim"])
def test_another_action_first_does_not_dodge_the_wait(first):
    bout = undecided()
    bout.do(Handle(1, "draw", bout.kit(1, 1)) if first == "draw" else Ready(1, "aim"))
    with pytest.raises(Refusal, match="is acting on Agility"):
        bout.attack(weapon=bout.kit(1, 1), **BACK)


def test_only_the_first_skill_of_a_turn_is_a_change_of_mind():
    bout = undecided().attack(0, **BACK)
    assert bout.attack(1, [], weapon="bare", quick=True, **BACK).resilience(0) == 7


def test_a_turn_that_is_put_off_does_not_begin_twice():
    bout = ScriptedFight(fast(), person(), slow()).correct(0, burning=2).do(Next(), "d6 6, 1")
    bout.do(Ready(0, "defend")).do(Declare(((0, "Culture"),)))
    assert bout.state.turn == 0
    bout.correct(0, rank=(1, 0, 1)).do(Declare(((0, "Culture"),))).next(2)
    assert (bout.state.turn, bout.resilience(0), bout[0].defends, bout[0].actions) == (0, 7, 1, 2)


def test_a_latecomer_acts_this_round_and_somebody_who_returns_is_rested():
    bout = race(fast(), slow()).attack(0).do(Leave((0,))).next()
    assert bout.do(Join(bout[0].record, "Us"))[0].actions == 3
    assert order(bout) == "BA"


@pytest.mark.parametrize(
    ("command", "left"),
    [
        (lambda bout: bout.swing(), 1),
        (lambda bout: bout.swing(quick=True), 2),
        (lambda bout: bout.swing(weapon=bout.kit(0, 1)), 0),
        (lambda bout: Handle(0, "reload", bout.kit(0)), 1),
        (lambda bout: Handle(0, "draw", bout.kit(0, 1)), 2),
        (lambda bout: Handle(0, "move"), 2),
        (lambda bout: Handle(0, "work"), 0),
        *((lambda bout, how=how: Ready(0, how), 2) for how in ("aim", "defend")),
        *((lambda bout, how=how: Reposition(0, how), 2) for how in ("move", "cover", "prone")),
    ],
)
def test_what_an_action_costs(command, left):
    bout = race(fast("Rifle", "Knife"), slow())
    made = command(bout)
    assert bout.do(made, *[0] * hasattr(made, "target"))[0].actions == left


def test_a_turn_is_a_slow_and_a_fast_action_or_three_fast():
    bout = race(fast(), slow()).attack(0)
    with pytest.raises(Refusal, match="has 1 fast action left"):
        bout.attack()
    bout.attack(0, quick=True).next(2)
    for _ in range(3):
        bout.attack(0, quick=True)
    with pytest.raises(Refusal, match="no actions left"):
        bout.attack(quick=True)


def test_acting_out_of_turn_is_refused_or_overruled_in_the_log():
    bout = race(fast(), slow())
    with pytest.raises(Refusal, match="not B’s turn"):
        bout.attack(**BACK)
    bout.attack(1, [], overruled=True, **BACK)
    assert (bout.resilience(0), "The GM overrules: It is not B’s turn" in bout.log) == (7, True)


def test_defending_early_costs_a_fast_action():
    bout = race(fast(), slow()).attack("Defend", 0, 0).next()
    assert bout[1].actions == 2


def test_after_their_turn_only_a_held_defend_will_do_and_only_once():
    assert race(fast(), slow()).next().attack(0, **BACK).questions == []
    bout = race(fast(), slow()).do(Ready(0, "defend")).next().attack("Defend", 0, 0, **BACK)
    assert bout.attack(0, quick=True, **BACK).questions == []


def test_what_is_held_lasts_until_its_owners_next_turn():
    bout = race(fast(), slow()).next().do(Ready(1, "defend")).do(Ready(1, "overwatch")).next()
    assert (bout[1].defends, bout[1].overwatch) == (1, 1)
    assert (bout.next()[1].defends, bout[1].overwatch, bout[1].actions) == (0, 0, 3)


def test_surprise_allows_no_defence_and_no_reach():
    bout = race(fast(), slow("Spear")).attack(0, adjust=ticked("Surprise"))
    assert bout.questions == []


def watching(foe):
    return race(fast("Shotgun"), foe).do(Ready(0, "overwatch")).next()


def test_overwatch_fires_first_and_once():
    bout = watching(slow("Rifle")).attack("Attack", 1, [], 1, [], **BACK)
    assert bout.log.index("A shoots") < bout.log.index("B shoots")
    assert (bout.resilience(0), bout.resilience(1)) == (7, 6)
    assert bout.do(Reposition(1, "move")).questions == []


@pytest.mark.parametrize(
    "answers",
    [(6, ["Intimidate"] * 6), (1, ["Disarm"]), (2, ["Injury: Minor concussion"], "d6 1")],
)
def test_overwatch_can_prevent_the_action(answers):
    bout = watching(slow("Rifle")).attack("Attack", *answers, **BACK)
    assert (bout.resilience(0), "stopped before they can act" in bout.log) == (8, True)


def test_overwatch_can_be_held_back_or_spent_on_another_action():
    bout = watching(slow()).do(Reposition(1, "move"))
    assert (bout.questions, bout[0].overwatch) == (["A is on overwatch"], 2)
    assert bout.do(Reposition(0, "prone"))[0].overwatch == 1


def test_overwatch_with_one_action_in_hand_is_a_quick_attack():
    bout = race(fast("Shotgun"), slow()).do(Handle(0, "move")).do(Ready(0, "overwatch")).next()
    assert bout.do(Reposition(1, "move"), "Attack", 0).rolled == [(6,) * 4]


def test_overwatch_needs_an_action_to_hold_and_never_grows():
    with pytest.raises(Refusal, match="no action left to hold"):
        race(fast(), slow()).attack(0).do(Ready(0, "overwatch"))
    bout = race(fast(), slow()).next().do(Ready(1, "overwatch")).next()
    with pytest.raises(Problem, match="on overwatch already"):
        bout.do(Ready(1, "overwatch"))


def test_reach_strikes_first_out_of_its_own_actions():
    bout = race(fast("Sword"), slow("Spear")).attack("Attack", 1, [], 0)
    assert (bout.resilience(0), bout[1].actions) == (7, 1)


@pytest.mark.parametrize(
    ("mine", "theirs", "actions"),
    [("Sword", "Club", 3), ("Halberd", "Spear", 3), ("Rifle", "Spear", 3), ("Sword", "Spear", 1)],
)
def test_when_reach_does_not_apply(mine, theirs, actions):
    bout = race(fast(mine), slow(theirs)).correct(1, actions=actions).attack(0)
    assert "B has the reach" not in bout.questions
