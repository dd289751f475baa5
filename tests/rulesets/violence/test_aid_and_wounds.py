"""Aid to someone Down, the wound that a survivor keeps, and what wounds are called."""

import pytest

from gamemanager.core.combat.commands import End
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import VIOLENCE, healing
from gamemanager.rulesets.violence.commands import aid
from gamemanager.rulesets.violence.commands.aid import ViolenceAid
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.model.profiles import GEAR, Skill, ViolenceSheet
from gamemanager.rulesets.violence.model.rules import WoundSuggestion
from tests.rulesets.violence.scripted_fight import RULES, ScriptedFight, monster, person
from tests.support import BUILT_INS

AID = ViolenceAid(0, target=1)
KINDS = {wound.name: wound.source for wound in RULES.wounds}


def with_patient(**settings):
    fight = ScriptedFight(person(name="Medic"), person(name="Ruth", hurt=2), **settings)
    return fight.correct(1, down=True)


def badges(fight, who):
    rows = VIOLENCE.combat.standings(fight.state)
    return [badge.text for row in rows if row.id == who for badge in row.badges]


@pytest.mark.parametrize(
    ("check", "roll", "dead"), [(11, 13, False), (11, 14, True), (10, 12, True), (10, 11, False)]
)
def test_a_passed_check_takes_two_off_the_roll_after_the_fight(check, roll, dead):
    fight = with_patient().do(AID, f"d20 {check}")
    assert ("Aided" in badges(fight, 1)) == (check > 10)
    assert fight.do(End(), f"d20 {roll}")[1].dead == dead


def test_aid_counts_once_and_only_for_someone_down():
    fight = with_patient().do(AID, "d20 3").do(AID, "d20 11")
    with pytest.raises(Problem, match="only once"):
        fight.do(AID)
    assert not aid.patients(fight.state, fight[0])
    with pytest.raises(Problem, match="is not Down"):
        ScriptedFight(person(name="Medic"), person()).do(AID)


def test_the_setting_changes_aid_or_leaves_it_out():
    assert not with_patient(aid=5).do(AID, "d20 11").do(End(), "d20 16")[1].dead
    fight = with_patient(aid=0)
    assert not aid.patients(fight.state, fight[0])
    with pytest.raises(Problem, match="switched off"):
        fight.do(AID)


def test_the_odds_of_aid():
    odds = VIOLENCE.engine.odds(AID, with_patient().state)
    assert odds.lead.chance == pytest.approx(0.5)
    assert odds.remark == "Ruth lives 55% of the time, or 65% if aided."


def test_a_medical_skill_is_invoked():
    fight = ScriptedFight(person(skills=(Skill("Medical records"), Skill("First aid"))))
    assert [each.label for _, each in aid.with_medical_skill(fight[0]).added] == ["First aid"]


def test_someone_shot_down_without_an_injury_survives_with_a_grave_wound():
    fight = ScriptedFight(person("Pistol", name="Gun"), person()).shoot("d20 16; d20 10")
    assert fight.harm(1) == (0, True)
    (wound,) = fight.do(End(), "d20 15")[1].sheet.injuries
    assert KINDS[wound.name] == "shot" and wound.adventures == 2
    _, changes = VIOLENCE.combat.write_back(fight.state, fight[1], fight[1].joined_as)
    assert any(wound.name in change for change in changes)


def test_someone_injured_in_this_fight_gets_no_second_wound():
    fight = ScriptedFight(person(name="A"), person()).do(Melee(0, 1), "d12 12; d12 1")
    assert fight.do(End(), "d20 1")[1].injuries == 1


def test_treating_someone_with_no_injury_leaves_a_wound():
    assert len(healing.treated(ViolenceSheet(dying=True)).injuries) == 1


def wounds_from(attacker, act, **settings):
    names = set()
    for number in range(25):
        fight = ScriptedFight(attacker, person(name="Victim"), **settings)
        fight.state = replace(fight.state, id=f"bout {number}")
        names |= {each.name for each in act(fight)[1].sheet.injuries}
    return names


def melee(fight):
    return fight.do(Melee(0, 1), "d8 8, 8; d12 1" if fight[0].block else "d12 12; d12 1")


def parried(fight):
    return fight.do(Melee(1, 0), "d12 1; d12 12")


def shot(fight):
    return fight.shoot("d20 20; d20 1")


def blast(fight):
    return fight.do(Throw(0, "", ((1, "kill"),)), "d6 2; d20 1")


def heat(fight):
    return fight.shoot("d20 20; d6 1; d20 1")


SPIKED = GEAR.put(club := BUILT_INS.records["Club"], replace(GEAR.of(club), wounds="blade"))


@pytest.mark.parametrize(
    ("attacker", "act", "kind"),
    [
        (person(), melee, "blunt"),
        (person("Staff"), melee, "blunt"),
        (person("Baton"), melee, "blunt"),
        (person("Knife"), melee, "blade"),
        (person("Sword"), parried, "blade"),
        (inventory.give(person(), SPIKED), melee, "blade"),
        (person("Claws"), melee, "claws"),
        (monster("Black Hound"), melee, "claws"),
        (person("Pistol"), shot, "shot"),
        (person("Crossbow"), shot, "arrow"),
        (person("Sling"), shot, "blunt"),
        (monster("Mi-Go"), heat, "burn"),
        (person(), blast, "explosive"),
    ],
)
def test_a_wound_s_name_suits_its_cause(attacker, act, kind):
    names = wounds_from(attacker, act)
    assert len(names) > 1 and {KINDS[name] for name in names} == {kind}


def test_a_table_from_format_1_gives_no_stab_wounds_to_fists():
    old = (WoundSuggestion("Deep stab wound", "melee"), WoundSuggestion("Concussion", "melee"))
    assert wounds_from(person(), melee, wounds=old) == {"Concussion"}
    assert "Deep stab wound" in wounds_from(person("Knife"), melee, wounds=old)
