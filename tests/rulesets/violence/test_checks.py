import pytest

from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.model.profiles import Experience, Skill
from tests.rulesets.violence.scripted_fight import ScriptedFight, edges, person


@pytest.mark.parametrize(("face", "verdict"), [(12, "fails"), (13, "passes")])
def test_worked_a_check_must_be_strictly_over_the_difficulty(face, verdict):
    assert verdict in ScriptedFight(person()).do(Check(0, 12), f"d20 {face}").log


def test_things_count_for_or_against():
    fight = ScriptedFight(person())
    assert "= 13, passes" in fight.do(Check(0, 12, adjust=edges("test", 1)), "d20 10; d6 3").log
    assert "= 12, fails" in fight.do(Check(0, 12, adjust=edges("test", 0, 1)), "d20 15; d6 3").log


def test_skills_in_training_traits_experiences_and_injuries_can_all_be_invoked():
    agent = person(
        skills=(Skill("Driving"), Skill("Latin", in_training=True)),
        traits=("Patient",),
        experiences=(Experience("The pier"),),
        hurt=1,
    )
    (offer,) = Check(0).offers(ScriptedFight(agent).state)
    assert set(offer.invocable) == {"Driving", "Latin", "Patient", "The pier", "Old wound 0"}
    assert offer.units == ("Advantage", "Disadvantage")
