import pytest
from msgspec.structs import replace

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.app.fight import aftermath
from gamemanager.app.library import absences, pass_time, record_edits
from gamemanager.core.combat.commands import End
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import HistoryEntry
from gamemanager.core.time.game_time import DAY, HOUR, date
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.sheet import SufferedWound
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import Injury, Skill
from tests.app.builders import enrol, house_rule, prepare, run, story
from tests.support import play, record, shipped_rules

CRITICALS = {wound.name: wound for wound in shipped_rules(NIGHTS).criticals}
THE_END = ElapsedTime(ends_adventure=True)
WOUNDS = (Injury("Cut", heals_in=7 * DAY), Injury("Break", heals_in=42 * DAY, adventures=2))
STUDIES = (Skill("Latin", in_training=True), Skill("Greek", in_training=True))


def critical(name="Crushed chest", dies_in=HOUR, heals_in=30 * DAY):
    return SufferedWound(wound=CRITICALS[name], critical=True, dies_in=dies_in, heals_in=heals_in)


def sheet(campaign, ruleset=VIOLENCE):
    return ruleset.sheet.of(record(campaign, "Ann"))


def wait(campaign, minutes, resting=False):
    pass_time.apply(campaign, ElapsedTime(minutes, resting), {})


def decide(campaign, passage, verdict):
    threatened = pass_time.plan(campaign, passage, {}).threatened
    pass_time.apply(campaign, passage, {each.key: verdict for each in threatened})


def snapshot(campaign):
    return campaign_time.now(campaign), dict(campaign.json_of(campaign.index))


def test_the_clock_outlives_a_restart(campaign, reopen):
    assert date(campaign_time.now(campaign)) == "Day 1, 08:00"
    wait(campaign, DAY + 90)
    assert date(campaign_time.now(reopen(campaign))) == "Day 2, 09:30"


@pytest.mark.parametrize(
    ("minutes", "message"), [(0, "Say how much"), (-1, "only passes forward"), (10**9, "100 years")]
)
def test_a_bad_length_is_refused(campaign, minutes, message):
    with pytest.raises(Problem, match=message):
        wait(campaign, minutes)


def test_dour_injuries_heal_by_the_clock_alone(campaign):
    enrol(campaign, injuries=WOUNDS)
    pass_time.apply(campaign, THE_END, {})
    wait(campaign, 7 * DAY - 1)
    assert [injury.heals_in for injury in sheet(campaign).injuries] == [1, 35 * DAY + 1]
    wait(campaign, 1)
    assert sheet(campaign).injuries == (replace(WOUNDS[1], heals_in=35 * DAY),)


def test_dour_training_adds_up(campaign):
    enrol(campaign, skills=STUDIES)
    wait(campaign, 89 * DAY)
    assert all(skill.in_training for skill in sheet(campaign).skills)
    wait(campaign, DAY)
    assert sheet(campaign).skills == (Skill("Latin"), Skill("Greek"))
    assert story(campaign)[-1] == "1 day. Has learnt Latin; Has learnt Greek"


def test_pulp_goes_by_adventures_alone(campaign):
    house_rule(campaign, VIOLENCE, pace="pulp")
    ann = enrol(campaign, injuries=WOUNDS, skills=STUDIES)
    wait(campaign, 365 * DAY)
    assert record(campaign, "Ann") == ann
    pass_time.apply(campaign, THE_END, {})
    assert sheet(campaign).injuries == (replace(WOUNDS[1], adventures=1),)
    assert sheet(campaign).skills == (Skill("Latin"), STUDIES[1])
    pass_time.apply(campaign, THE_END, {})
    assert (sheet(campaign).injuries, sheet(campaign).skills[1]) == ((), Skill("Greek"))


def test_rest_gives_resilience_by_the_hour_and_one_point_of_fortitude(campaign):
    enrol(campaign, body={"resilience": 0, "fortitude": 2})
    found = []
    for minutes, resting in ((DAY, False), (59, True), (3 * HOUR, True), (30 * DAY, True)):
        wait(campaign, minutes, resting)
        now = sheet(campaign, NIGHTS)
        found.append((now.current_resilience, now.current_fortitude))
    assert found == [(0, 2), (0, 2), (3, 3), (8, 3)]


def test_death_clocks_run_down_and_nothing_heals_meanwhile(campaign):
    enrol(campaign, dying=True, injuries=WOUNDS, body={"hurts": (critical(dies_in=6 * HOUR),)})
    wait(campaign, 4 * HOUR)
    wait(campaign, 2 * HOUR - 1)
    (hurt,) = sheet(campaign, NIGHTS).hurts
    assert (hurt.dies_in, hurt.heals_in, sheet(campaign).injuries) == (1, 30 * DAY, WOUNDS)
    assert {each.peril.text for each in pass_time.plan(campaign, ElapsedTime(1), {}).undecided} == {
        "Critically Injured, with 1 minute to live",
        "Crushed chest, fatal in 1 minute",
    }


@pytest.mark.parametrize("passage", [ElapsedTime(6 * HOUR), THE_END])
@pytest.mark.parametrize("state", [{"dying": True}, {"body": {"hurts": (critical(),)}}])
def test_nobody_dies_without_a_verdict(campaign, passage, state):
    enrol(campaign, kind="npc", **state)
    enrol(campaign, "Bo", injuries=WOUNDS)
    before = snapshot(campaign)
    with pytest.raises(Problem, match="Ann would die"):
        pass_time.apply(campaign, passage, {})
    assert snapshot(campaign) == before
    decide(campaign, passage, "die")
    assert record(campaign, "Ann").dead and "Dies, untreated" in story(campaign)[0]
    campaign.undo()
    decide(campaign, passage, "treat")
    assert not record(campaign, "Ann").dead
    assert pass_time.plan(campaign, ElapsedTime(DAY), {}).threatened == []


def test_each_peril_needs_its_own_verdict(campaign):
    enrol(campaign, dying=True, body={"hurts": (critical(), critical("Head trauma"))})
    *treated, last = pass_time.plan(campaign, ElapsedTime(DAY), {}).threatened
    verdicts = {each.key: "treat" for each in treated}
    assert (len(treated), pass_time.plan(campaign, ElapsedTime(DAY), verdicts).undecided) == (
        2,
        [last],
    )
    pass_time.apply(campaign, ElapsedTime(DAY), verdicts | {last.key: "die"})
    assert record(campaign, "Ann").dead


def test_a_verdict_given_for_a_longer_time_kills_nobody(campaign):
    enrol(campaign, dying=True)
    (threatened,) = pass_time.plan(campaign, ElapsedTime(DAY), {}).threatened
    pass_time.apply(campaign, ElapsedTime(HOUR), {threatened.key: "die"})
    assert (record(campaign, "Ann").dead, sheet(campaign).dying) == (False, True)


def test_a_treated_critical_moves_into_recovery_and_then_heals(campaign):
    enrol(campaign, body={"hurts": (critical(),)})
    decide(campaign, THE_END, "treat")
    assert story(campaign) == [
        "End of the adventure. Crushed chest is treated, and moves into recovery; Resilience 8 → 4"
    ]
    wait(campaign, 29 * DAY, resting=True)
    assert sheet(campaign, NIGHTS).total_resilience == 4
    wait(campaign, DAY, resting=True)
    assert (sheet(campaign, NIGHTS).hurts, sheet(campaign, NIGHTS).current_resilience) == ((), 8)


def test_a_lost_limb_never_heals(campaign):
    enrol(campaign, body={"hurts": (critical("Severed leg", heals_in=None),)})
    decide(campaign, ElapsedTime(3650 * DAY, True), "treat")
    assert sheet(campaign, NIGHTS).attribute("Power") == 3


def test_the_plan_writes_nothing_and_the_passage_is_one_undo_step(campaign, reopen):
    enrol(campaign, injuries=WOUNDS[:1], body={"resilience": 1})
    enrol(campaign, "Bo", skills=STUDIES)
    before, week = snapshot(campaign), ElapsedTime(7 * DAY, True)
    plan = pass_time.plan(campaign, week, {})
    assert snapshot(campaign) == before
    pass_time.apply(campaign, week, {})
    campaign = reopen(campaign)
    assert [change.character for change in plan.changes] == [
        replace(record(campaign, name), history=()) for name in ("Ann", "Bo")
    ]
    assert record(campaign, "Ann").history == (
        HistoryEntry(7 * DAY + 8 * HOUR, "1 week of rest. Cut has healed; Resilience 1 → 8"),
    )
    assert campaign.undoable() == "Pass 1 week of rest"
    campaign.undo()
    assert snapshot(campaign) == before


def test_the_dead_the_trashed_and_the_well_are_left_alone(campaign):
    campaign.commit("Kill", [replace(enrol(campaign, dying=True, injuries=WOUNDS), dead=True)])
    record_edits.trash(campaign, [enrol(campaign, "Bo", dying=True).id])
    enrol(campaign, "Cy")
    before = snapshot(campaign)[1]
    wait(campaign, 90 * DAY, resting=True)
    (evening,) = campaign.index.of_kinds(["evening"])
    assert {key: body for key, body in snapshot(campaign)[1].items() if key != evening.id} == before


def test_a_hidden_systems_wounds_still_show_and_heal(campaign):
    campaign.commit("Hide", settings={HIDDEN: ("violence",)})
    assert campaign.rulebook.summary(enrol(campaign, injuries=WOUNDS[:1])).wounds == (
        "Cut, heals in 1 week",
    )
    wait(campaign, 7 * DAY)
    assert sheet(campaign).injuries == ()


@pytest.mark.parametrize(
    ("state", "before", "after"),
    [
        ({"injuries": WOUNDS}, True, False),
        ({"dying": True}, True, False),
        ({"breakdown": "The well"}, True, True),
        ({"skills": STUDIES}, False, False),
        ({"body": {"resilience": 3}}, True, False),
        ({"body": {"fortitude": 3}}, True, True),
    ],
)
def test_who_is_ailing(campaign, reopen, state, before, after):
    ann = enrol(campaign, **state)
    assert campaign.index[ann.id].ailing == before
    decide(campaign, ElapsedTime(60 * DAY, True), "treat")
    assert reopen(campaign).index[ann.id].ailing == after


def test_a_driven_off_monster_stays_out_of_a_rerun_until_its_time_is_up(campaign, reopen):
    def worms(encounter):
        return len(run(campaign, encounter).state.fighters) - 1

    enrol(campaign, "Ann", "Revolver")
    names = ("Ann", "Entropy Survivor", "Entropy Survivor")
    pier, elsewhere = prepare(campaign, *names), prepare(campaign, *names)
    fight = run(campaign, pier)
    play(fight, Shoot(0, 1, fight.state.fighters[0].arms[0].id), "d20 20; d8 3")
    play(fight, End())
    assert "driven off until Day 1, 11:00" in aftermath.outcomes(fight)[-1].changes[0]
    aftermath.write_back(fight)
    campaign = reopen(campaign)
    wait(campaign, 3 * HOUR - 1)
    assert (worms(pier), worms(elsewhere)) == (1, 2)
    assert [each.place for each in pass_time.plan(campaign, ElapsedTime(1), {}).returning] == [
        "Pier"
    ]
    wait(campaign, 1)
    assert (worms(pier), absences.current(campaign)) == (2, ())
    campaign.undo()  # the journal's note of that fight
    campaign.undo()
    assert worms(pier) == 1


def test_what_heals_during_a_fight_stays_healed(campaign):
    enrol(campaign, injuries=WOUNDS)
    fight = run(campaign, prepare(campaign, "Ann"))
    wait(campaign, 7 * DAY)
    play(fight, End())
    aftermath.write_back(fight)
    assert sheet(campaign).injuries == (replace(WOUNDS[1], heals_in=35 * DAY),)
