"""What a fight under 1001 Nights suggests, and what its questions and results say."""

import pytest

from gamemanager.core.combat.rolls.prompts import ChoicePrompt, RollPrompt
from gamemanager.core.combat.state import RefusalWithRemedy
from gamemanager.rulesets.nights.commands.attacks import AutoFire
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from tests.rulesets.nights.scripted_fight import ScriptedFight, built, person


def test_waiting_for_a_lower_skill_lasts_one_round():
    medic = person(speed=4, skills={"Medicurgy": 0})
    bout = ScriptedFight(medic, person()).next()
    aid = SkillRoll(actor=0, skill="Medicurgy", cost=3)
    with pytest.raises(RefusalWithRemedy, match="is acting on Athletics") as refused:
        bout.do(aid)
    assert refused.value.label == "Wait until 6"  # Wits 4, and 2 for bare hands
    assert bout.do(refused.value.remedy).state.turn == 1
    assert "It works" in bout.next().do(aid, 1).log
    bout.next()
    assert (bout.state.round, bout.state.turn, bout[0].acts_on) == (2, 0, "Athletics")


@pytest.mark.parametrize(("picks", "said"), [([], True), (["Trip", "Subdue"], False)])
def test_unspent_successes_are_logged(picks, said):
    bout = ScriptedFight(person("Sword"), person()).attack(2, picks)
    assert ("2 successes are left unspent." in bout.log) == said


@pytest.mark.parametrize(
    ("power", "held", "seized", "likeliest", "why"),
    [
        (3, ["Knife"], "Club", "Stowed", "needs Power 4"),
        (3, [], "Club", "Stowed", "needs Power 4"),
        (4, ["Sword"], "Club", "Stowed", "no better for A than the Sword"),
        (4, ["Knife"], "Sword", "Into A’s hand", ""),
        (4, [], "Knife", "Into A’s hand", ""),
    ],
)
def test_the_better_weapon_is_kept_in_hand(power, held, seized, likeliest, why):
    taker = person(*held, attributes=(power, 4, 4, 4), talents=("Rise From the Waters",))
    prompt = ScriptedFight(taker, person(seized)).attack(1, ["Disarm"], likeliest).asked[-1]
    assert prompt.options[0].label == likeliest
    assert why in prompt.about and bool(why) == bool(prompt.about)


def test_auto_fire_names_each_target():
    bout = ScriptedFight(person(built("Carbine", "Vulcan")), person(), person())
    bout.do(AutoFire(0, bout.kit(0), (1, 2)), 1, ["Intimidate"], 0)
    assert "A hits B: Intimidate." in bout.log and "The attack on C fails." in bout.log
    rolls = [each.label for each in bout.asked if isinstance(each, RollPrompt)]
    assert rolls == ["A: attack on B", "A: attack on C"]


@pytest.mark.parametrize(
    ("act", "answers", "doing"),
    [
        (lambda bout: bout.swing(1, 0), [0], "attack A with the Club"),
        (lambda bout: Reposition(1, "prone"), [], "drop prone"),
        (lambda bout: Handle(1, "draw", bout.kit(1, 1)), [], "draw the Knife"),
        (lambda bout: SkillRoll(actor=1, skill="Athletics", cost=2), [0], "roll Athletics"),
    ],
)
def test_overwatch_says_what_the_foe_is_doing(act, answers, doing):
    bout = ScriptedFight(person("Rifle", speed=5), person("Club", "Knife")).next()
    bout.do(Ready(0, "overwatch")).next().do(act(bout), *answers)
    question = next(each for each in bout.asked if isinstance(each, ChoicePrompt))
    assert question.about == f"B is about to {doing}. A can attack first."


def test_a_defender_is_told_what_to_beat():
    bout = ScriptedFight(person("Sword"), person("Sword")).attack("Defend", 2, 2)
    needs = [each.terms().needs for each in bout.asked if isinstance(each, RollPrompt)]
    assert needs == [
        "A needs more successes than B",
        "B needs 2 successes to stop it, and 3 to turn it back",
    ]
