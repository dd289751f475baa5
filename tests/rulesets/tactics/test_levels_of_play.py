"""What Careful fighters do that Reckless ones do not, and the monsters' own rules at both."""

import pytest

from gamemanager.core.combat.commands import Correct
from gamemanager.core.combat.positions import SetPosition
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.value import document, replace
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import SuppressLocations
from gamemanager.rulesets.nights.commands.simple_actions import Reposition
from gamemanager.rulesets.nights.commands.skill_actions import Aid
from gamemanager.rulesets.nights.model.sheet import SufferedWound
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.combat.cover_and_range import IN_THE_OPEN
from gamemanager.rulesets.violence.commands.aid import ViolenceAid
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.commands.suppression import Suppress
from tests.rulesets.nights.scripted_fight import WOUNDS, fast, slow
from tests.rulesets.tactics.rehearsed import Rehearsed
from tests.rulesets.violence.scripted_fight import monster, person

PISTOL, SCORPION = "Service pistol", "Vulcan Scorpion pistol"


def at_each_level(ruleset, *sides, first=(), fights=10, **orders):
    return [
        Rehearsed(ruleset, *sides, level=level, **orders).first(*first).play(fights)
        for level in ("reckless", "careful")
    ]


def first_melees(fight):
    return [blow for blow, state in fight.made(Melee) if state.round == 1 and blow.actor < 3]


def test_the_dead_attack_in_threes_and_nearly_always_fell_an_agent():
    fight = Rehearsed(VIOLENCE, [monster("The Dead")] * 3, [person()]).first(Surprise((3,)))
    assert [blow.assistants for blow in first_melees(fight.play(100))] == [(2, 0)] * 100
    assert len(fight.made(Melee)) <= 112  # 97% of the fights need no second one


def test_nobody_assists_who_is_not_there_or_has_no_such_rule():
    for side, assistants in (([monster("The Dead")] * 2, 1), ([monster("Black Hound")] * 3, 0)):
        fight = Rehearsed(VIOLENCE, side, [person()]).first(Surprise((len(side),))).play(3)
        assert first_melees(fight)[0].assistants == (assistants, 0)


@pytest.mark.parametrize(
    ("foe", "assistants"),
    [(person(hurt=3), 0), (person(), 1), (person("Sword", melee="masterful"), 2)],
)
def test_careful_dead_bring_more_help_against_a_better_fighter(foe, assistants):
    fight = Rehearsed(VIOLENCE, [monster("The Dead")] * 3, [foe], level="careful")
    assert first_melees(fight.first(Surprise((3,))).play(1))[0].assistants == (assistants, 0)


def test_in_violence_the_careful_suppress_a_crowd_but_shoot_a_lone_foe():
    shooter, orders = [person("Assault rifle", shooting=True)], {"rounds_at_range": 2}
    reckless, careful = at_each_level(VIOLENCE, shooter, [person()] * 6, **orders)
    assert not reckless.made(Suppress)
    assert {(len(fire.targets), fire.double) for fire in careful.commands(Suppress)} == {(4, True)}
    duel = Rehearsed(VIOLENCE, shooter, [person()], level="careful", **orders).play(5)
    assert duel.made(Shoot) and not duel.made(Suppress)


def test_in_violence_the_careful_leave_the_open():
    exposed = [SetPosition((0,), IN_THE_OPEN), Surprise((1,))]
    fights = at_each_level(VIOLENCE, [person(PISTOL)], [person(PISTOL)], first=exposed)
    seen = [{state.fighters[0].in_the_open for _, state in f.made(Shoot, 1)} for f in fights]
    assert seen == [{True}, {False}]


def test_in_violence_the_careful_throw_smoke_only_against_guns():
    party = [person("Smoke grenade"), person(PISTOL)]
    reckless, careful = at_each_level(VIOLENCE, party, [person(PISTOL)])
    assert not reckless.made(Throw)
    assert {throw.aims for throw in careful.commands(Throw)} == {(0, 1)}
    assert not Rehearsed(VIOLENCE, party, [person()], level="careful").play(5).made(Throw)


def test_in_violence_the_careful_aid_their_own_fallen_once_they_have_won():
    reckless, careful = at_each_level(VIOLENCE, [person("Sword")] * 3, [person()] * 2, fights=30)
    assert not reckless.made(ViolenceAid)
    for aid, state in careful.made(ViolenceAid):
        assert aid.target < 3 and not any(each.standing for each in state.fighters[3:])
    assert any(each.aided for end in careful.ends for each in end.fighters)


def test_in_1001_nights_the_careful_take_cover_once_if_both_sides_shoot():
    party = [fast(PISTOL), fast("Sword")]
    reckless, careful = at_each_level(NIGHTS, party, [slow(PISTOL)], fights=3)
    assert not reckless.made(Reposition)
    assert [each.actor for each in careful.commands(Reposition) if each.how == "cover"] == [0] * 3
    assert not Rehearsed(NIGHTS, party, [slow("Sword")], level="careful").play(3).made(Reposition)


def test_in_1001_nights_the_careful_suppress_as_many_of_the_unarmoured_as_their_skill_allows():
    foes = [slow("Modern heavy armour"), slow(), slow(), slow()]
    reckless, careful = at_each_level(NIGHTS, [fast(SCORPION)], foes, fights=4)
    assert not reckless.made(SuppressLocations)
    fires = careful.commands(SuppressLocations)
    assert {len(fire.targets) for fire in fires} == {2}
    assert {who for fire in fires for who in fire.targets} == {2, 3, 4}


def test_suppressing_fire_is_at_short_range_even_when_a_watched_fight_remembers_a_closer_one():
    fight = Rehearsed(NIGHTS, [fast(SCORPION)], [slow("Knife")] * 2, level="careful")
    unwatched = [command for command, _ in fight.play(5).done]
    assert [command for command, _ in fight.play(5, watched=True).done] == unwatched


def with_sheet(fight, who, change):
    me = fight.rehearsal.state.fighters[who]
    return fight.first(Correct(who, document(replace(me, sheet=change(me.sheet)))))


@pytest.mark.parametrize(
    ("level", "helper", "skills"),
    [
        ("reckless", slow(skills={"Command": 5}), set()),
        ("careful", slow(skills={"Command": 5}), {"Command"}),
        ("careful", slow(skills={"Medicurgy": 5}), {"Medicurgy"}),
        ("careful", slow("Sword", attributes=(5, 4, 1, 1), skills={"Melee": 5}), set()),
    ],
)
def test_in_1001_nights_the_careful_rally_a_friend_who_fights_better(level, helper, skills):
    fight = Rehearsed(NIGHTS, [helper, fast("Sword")], [slow()], level=level)
    with_sheet(fight, 1, lambda sheet: sheet.with_resilience(0)).play(3)
    assert {aid.skill for aid in fight.commands(Aid, 0) if aid.mends == "Resilience"} == skills


def test_in_1001_nights_the_careful_stop_death_clocks_once_they_have_won():
    fatal = SufferedWound(id="fatal", wound=WOUNDS["Internal damage, lower torso"][1], dies_in=60)
    still_dying = []
    for level in ("reckless", "careful"):
        party = [fast("Sword", skills={"Medicurgy": 5})] * 2
        fight = Rehearsed(NIGHTS, party, [slow(attributes=(1, 1, 1, 1))], level=level)
        with_sheet(fight, 1, lambda sheet: replace(sheet, hurts=(fatal,))).play(10)
        still_dying.append(sum(bool(end.fighters[1].sheet.hurts[0].dies_in) for end in fight.ends))
        assert all(not state.able(state.fighters[2]) for _, state in fight.made(Aid))
    assert still_dying[0] == 10 and still_dying[1] <= 2  # two tries with nine dice fail 4% of times
