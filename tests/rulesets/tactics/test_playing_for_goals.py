"""At either level of play, a rehearsal's fighters play for their goals."""

import pytest

from gamemanager.core.combat.commands import Correct
from gamemanager.core.combat.ways_out.carrying import Drag
from gamemanager.core.combat.ways_out.commands import Surprise, TakeWayOut
from gamemanager.core.records.goals import TaskCheck
from gamemanager.core.value import document, replace
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.infinitas.combat.goal_work import InfinitasWork
from gamemanager.rulesets.infinitas.sheet import SHEET as CONTENDER
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import Attack, Grenade
from gamemanager.rulesets.nights.commands.simple_actions import Reposition
from gamemanager.rulesets.nights.goal_work import NightsWork
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.commands.suppression import Expose
from gamemanager.rulesets.violence.goal_work import ViolenceWork
from gamemanager.rulesets.violence.model.profiles import Skill
from tests.app.rehearsal.test_simulation import GHOST
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.nights.scripted_fight import fast, slow
from tests.rulesets.tactics.rehearsed import Rehearsed
from tests.rulesets.violence.scripted_fight import monster, person

EACH_LEVEL = pytest.mark.parametrize("level", ["reckless", "careful"])
EACH_SYSTEM = pytest.mark.parametrize("ruleset", [VIOLENCE, NIGHTS, INFINITAS], ids=lambda r: r.key)
WORK = ViolenceWork, NightsWork, InfinitasWork
CHECKS = {key: TaskCheck("Science") for key in ("violence", "nights", "infinitas")}
PISTOL = "Service pistol"


def somebody(ruleset, scientist=False):
    if ruleset is VIOLENCE:
        return person(PISTOL, skills=(Skill("Science"),) if scientist else ())
    if ruleset is NIGHTS:
        return fast(PISTOL, skills={"Science": 5 if scientist else 0})
    sheet = CONTENDER.of(one := contender(points=9))
    return CONTENDER.put(one, replace(sheet, skills={"Science": 3} if scientist else {}))


def lasting_foe(ruleset):
    """While they are at range, this foe does no harm and is not soon beaten."""
    if ruleset is VIOLENCE:
        return GHOST
    return slow("Battle exo", attributes=(9, 9, 4, 4)) if ruleset is NIGHTS else contender(-4, 30)


def unhurried(ruleset, *ours, **orders):
    return Rehearsed(ruleset, ours, [lasting_foe(ruleset)], rounds_at_range=20, **orders)


def felled(fight, who):
    me = fight.rehearsal.state.fighters[who]
    if fight.rehearsal.ruleset is NIGHTS:
        me = replace(me, sheet=me.sheet.with_resilience(0))
    else:
        me = replace(me, down=True) if fight.rehearsal.ruleset is VIOLENCE else replace(me, lost=99)
    return fight.first(Correct(who, document(me)))


@EACH_LEVEL
@EACH_SYSTEM
def test_the_best_at_a_task_works_on_it_while_the_rest_fight(ruleset, level):
    party = somebody(ruleset), somebody(ruleset, scientist=True), somebody(ruleset)
    fight = unhurried(ruleset, *party, level=level).goal("task", number=2, checks=CHECKS).play(5)
    assert {work.actor for work in fight.commands(WORK)} == {1}
    assert [end.goals.progress["task"].status for end in fight.ends] == ["met"] * 5


@EACH_SYSTEM
def test_equals_take_a_task_one_at_a_time_unless_a_deadline_presses(ruleset):
    def most_in_a_round(fight):
        rounds = [state.round for _, state in fight.play(1).made(WORK)]
        return max(map(rounds.count, rounds))

    fight = unhurried(ruleset, *[somebody(ruleset)] * 3).goal("task", number=6, checks=CHECKS)
    assert most_in_a_round(fight) == 1
    assert most_in_a_round(fight.goal("deadline", number=2)) == 3


@EACH_SYSTEM
def test_only_the_one_who_is_named_works(ruleset):
    party = somebody(ruleset), somebody(ruleset, scientist=True)
    fight = unhurried(ruleset, *party).goal("task", 0, number=1, checks=CHECKS).play(3)
    assert {work.actor for work in fight.commands(WORK)} == {0}


@EACH_LEVEL
@EACH_SYSTEM
def test_they_get_away_once_they_have_held_out_and_bring_their_fallen(ruleset, level):
    # With more wits, the Careful would get a broken friend up again.
    one = fast(PISTOL, attributes=(4, 4, 1, 1)) if ruleset is NIGHTS else somebody(ruleset)
    fight = unhurried(ruleset, *[one] * 3, level=level).goal("hold", number=2)
    felled(fight.goal("escape"), 2).play(3)
    rounds_played = ruleset.combat.goals.rounds_played
    assert min(rounds_played(state) for _, state in fight.made(TakeWayOut)) == 2
    assert fight.wins == 3
    for end in fight.ends:
        assert [each.way_out for each in end.fighters] == ["fled", "fled", "dragged off", ""]


def test_only_the_one_who_is_named_gets_away_and_runs_through_the_fire():
    fight = Rehearsed(VIOLENCE, [person()] * 2, [monster("Mi-Go")]).goal("escape", 1)
    fight.first(Surprise((0, 1))).play()
    assert {flight.who for flight in fight.commands(TakeWayOut)} == {(1,)}
    assert len(fight.commands(Expose, 1)) > len(fight.commands(TakeWayOut)) == fight.wins > 0


@EACH_LEVEL
@EACH_SYSTEM
def test_whoever_is_wanted_alive_is_dragged_off_once_down(ruleset, level):
    foes = [somebody(ruleset), lasting_foe(ruleset)]
    fight = Rehearsed(ruleset, [somebody(ruleset)], foes, rounds_at_range=20, level=level)
    felled(fight.goal("capture", 1), 1).play(2)
    assert fight.commands(Drag) == [Drag(0, 1)] * 2
    assert [end.fighters[1].way_out for end in fight.ends] == ["captured"] * 2


@EACH_LEVEL
def test_in_violence_the_wanted_draw_single_shots_and_no_grenade(level):
    party = [person("Assault rifle", "Frag grenade")] * 2
    fight = Rehearsed(VIOLENCE, party, [person(), GHOST, person()], rounds_at_range=20, level=level)
    fight.goal("capture", 4).play(10)
    assert {(shot.target, shot.shots) for shot in fight.commands(Shoot)} == {(4, 1)}
    assert {throw.aims for throw in fight.commands(Throw)} == {(2,)}


@EACH_LEVEL
def test_in_1001_nights_the_wanted_are_subdued_without_a_wound(level):
    party = [fast("Axe", "Frag grenade", skills={"Melee": 5})] * 2
    fight = Rehearsed(NIGHTS, party, [slow(), slow(attributes=(6, 6, 4, 4))], level=level)
    assert any(end.fighters[3].sheet.hurts for end in fight.play(8).ends)
    fight.goal("capture", 3).play(8)
    assert not any(end.fighters[3].sheet.hurts for end in fight.ends)
    assert {throw.aims for throw in fight.commands(Grenade)} == {(2,)}
    assert any(end.goals.status == "met" for end in fight.ends)


@EACH_LEVEL
@pytest.mark.parametrize(("ruleset", "blow"), [(VIOLENCE, Melee), (NIGHTS, Attack)])
def test_the_one_who_matters_starts_no_melee_while_a_guard_stands(ruleset, blow, level):
    one = person("Sword") if ruleset is VIOLENCE else fast("Sword")
    fight = Rehearsed(ruleset, [one] * 2, [one], level=level)
    assert fight.play(8).made(blow, 0)
    assert fight.goal("protect", 0).play(8).made(blow, 1)
    assert not any(ruleset.combat.is_standing(s, s.fighters[1]) for _, s in fight.made(blow, 0))


def test_a_guard_goes_for_whoever_attacked_the_one_who_matters():
    fight = Rehearsed(VIOLENCE, [person(), person(PISTOL)], [person(PISTOL)] * 4, rounds_at_range=9)
    fight.against(focus=False).goal("protect", 0).play(40)
    last, answered = {}, []
    for shot, state in fight.done:
        if not state.round:
            last.clear()
        elif isinstance(shot, Shoot) and shot.actor != 1:
            last[shot.actor] = shot.target
        elif isinstance(shot, Shoot):
            threats = [
                who for who, aim in last.items() if aim == 0 and state.fighters[who].standing
            ]
            answered += [shot.target in threats] if threats else []
    assert len(answered) > 10 and all(answered)


def test_careful_foes_go_for_the_one_who_matters():
    def attacked(level):
        fight = Rehearsed(VIOLENCE, [person()] * 3, [person("Sword")])
        fight.against(level=level).goal("protect", 1).play()
        return {blow.target for blow in fight.commands(Melee, 3)}

    assert (attacked("reckless"), attacked("careful")) == ({0, 1, 2}, {1})


def test_in_infinitas_the_one_who_matters_leaves_on_their_last_point():
    fight = Rehearsed(INFINITAS, [contender(points=2), contender(points=6)], [contender()])
    flights = fight.goal("protect", 0).play().made(TakeWayOut)
    assert {(flight.who, state.fighters[0].points) for flight, state in flights} == {((0,), 1)}


def test_those_who_hold_out_start_no_melee_that_they_would_lose():
    def starts_one(one):
        fight = Rehearsed(VIOLENCE, [one] * 2, [person("Knife")]).goal("hold", number=3).play()
        return bool(fight.made(Melee, 0))

    assert starts_one(person("Sword", melee="trained")) and not starts_one(person())


def test_in_1001_nights_those_who_hold_out_take_cover_even_if_reckless():
    fight = Rehearsed(NIGHTS, [fast(PISTOL)], [slow(PISTOL)]).goal("hold", number=2).play(2)
    assert [(each.actor, each.how) for each in fight.commands(Reposition)] == [(0, "cover")] * 2


def test_in_1001_nights_the_careful_lose_no_time_on_cover_against_a_deadline():
    fight = Rehearsed(NIGHTS, [fast(PISTOL)], [slow(PISTOL)], level="careful")
    assert fight.play(1).made(Reposition)
    assert not fight.goal("deadline", number=3).play(1).made(Reposition)
