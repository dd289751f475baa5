"""Every injury and critical; being broken; and getting better."""

from copy import copy

import pytest

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.time.game_time import DAY, HOUR
from gamemanager.rulesets.nights import healing
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import Aid, SkillRoll
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.rulesets.nights.scripted_fight import ScriptedFight, duel, fast, person, race, slow

WEEK, MONTH = 7 * DAY, 30 * DAY
SKILLS = ("Melee", "Manipulation", "Observation", "Culture")

# The roll, the name, the dice lost on each of SKILLS, what else happens, and the time to heal.
INJURIES = [
    (11, "Bruised arm", (1, 0, 0, 0), "drops", DAY),
    (12, "Bruised leg", (1, 0, 0, 0), "falls", DAY),
    (13, "Bruised abdomen", (1, 0, 0, 0), "falls", DAY),
    (14, "Bruised torso", (3, 0, 0, 0), "", DAY),
    (15, "Bruised head", (1, 1, 1, 1), "", DAY),
    (16, "Blood in eyes", (2, 0, 2, 0), "", HOUR),
    (21, "Sprained wrist or elbow", (2, 0, 0, 0), "drops", WEEK),
    (22, "Sprained ankle or knee", (2, 0, 0, 0), "falls", WEEK),
    (23, "Broken fingers", (2, 0, 0, 0), "drops", WEEK),
    (24, "Broken toes", (2, 0, 0, 0), "falls", WEEK),
    (25, "Broken nose", (0, 2, 0, 0), "", WEEK),
    (26, "Minor concussion", (3, 3, 3, 3), "", DAY),
    (31, "Dislocated shoulder", (1, 0, 0, 0), "drops one-armed", MONTH),
    (32, "Small rib fracture", (2, 0, 0, 0), "", MONTH),
    (33, "Broken arm", (1, 0, 0, 0), "drops one-armed", MONTH),
    (34, "Broken leg", (1, 0, 0, 0), "falls lame", MONTH),
    (35, "Fractured hips", (2, 0, 0, 0), "falls lame", MONTH),
    (36, "Broken rib", (3, 0, 0, 0), "", MONTH),
]
# The roll, the name, the time to death and the Medicurgy penalty; then, before and after treatment,
# the dice lost on Melee and Culture, the points lost from each attribute, and what else holds.
NONE = (0, 0, 0, 0)
CRITICALS = [
    (11, "Shattered arm", DAY, 0, (2, 0, NONE, "one-armed"), (0, 0, (0, 1, 0, 0), "one-armed")),
    (12, "Shattered leg", DAY, 0, (2, 2, NONE, "lame"), (1, 0, (1, 0, 0, 0), "lame")),
    (13, "Internal damage, lower torso", HOUR, 0, *[(0, 0, (0, 1, 0, 0), "")] * 2),
    (14, "Internal damage, upper torso", HOUR, 0, *[(1, 0, (1, 0, 0, 0), "")] * 2),
    (15, "Internal bleeding", HOUR, 0, *[(1, 0, (1, 1, 0, 0), "")] * 2),
    (16, "Serious concussion", HOUR, 0, (3, 3, NONE, ""), (1, 1, NONE, "")),
    (21, "Severed arm", 1, 1, (2, 2, NONE, "one-armed"), (0, 0, (0, 1, 0, 0), "one-armed")),
    (22, "Severed leg", 1, 1, (2, 2, NONE, "lame"), (1, 0, (1, 0, 0, 0), "lame")),
    (23, "Prime artery severed", 1, 1, (0, 0, NONE, "lame"), (1, 0, (1, 1, 0, 0), "")),
    (24, "Massive internal trauma", 1, 1, (0, 0, NONE, "out"), (2, 0, (2, 2, 0, 0), "")),
    (25, "Crushed chest", 1, 2, (0, 0, NONE, "out"), (2, 0, (2, 2, 0, 0), "")),
    (26, "Head trauma", 1, 2, (0, 0, NONE, "out"), (0, 1, (0, 2, 1, 1), "")),
]


def refusal(bout, command, *answers):
    try:
        copy(bout).do(command, *answers)
    except Refusal as refused:
        return str(refused)
    return ""


def disabilities(bout):
    """Of A, whose second item is Heavy."""
    walking = refusal(bout, Reposition(0, "move"))
    states = {
        "one-armed": "enough arms" in refusal(bout, bout.swing(weapon=bout.kit(0, 1)), 0),
        "lame": "because of" in walking,
        "out": "unconscious" in walking,
    }
    return [word for word, holds in states.items() if holds]


def rolled(name, kind, dice, *times):
    limb = any(part in name for part in ("arm", "leg", "wrist", "ankle", "finger", "toe", "should"))
    return duel("Sword", "Club").do(Afflict((0,), 0, wound=kind), dice, *["Left"] * limb, *times)


@pytest.mark.parametrize(("roll", "name", "lost", "also", "heals"), INJURIES)
def test_an_injury(roll, name, lost, also, heals):
    bout = rolled(name, "Injury", f"d3 {roll // 10}; d6 {roll % 10}", "d6 4")
    (hurt,) = bout[0].sheet.hurts
    assert (hurt.wound.name, hurt.heals_in, hurt.dies_in) == (name, 4 * heals, None)
    assert tuple(6 - bout.skill(skill) for skill in SKILLS) == lost
    assert 6 - bout.dice(weapon="bare") == lost[0]
    happened = ["drops"] * len(bout[0].dropped) + ["falls"] * bout[0].prone + disabilities(bout)
    assert happened == also.split()


@pytest.mark.parametrize(("roll", "name", "kills", "penalty", "fresh", "treated"), CRITICALS)
def test_a_critical(roll, name, kills, penalty, fresh, treated):
    def condition():
        lost = tuple(4 - bout[0].sheet.attribute(attribute) for attribute in ATTRIBUTES)
        return (
            6 - bout.skill("Melee"),
            6 - bout.skill("Culture"),
            lost,
            *(disabilities(bout) or [""]),
        )

    heals = not name.startswith("Severed")
    bout = rolled(name, "Critical", f"d2 {roll // 10}; d6 {roll % 10}", "d6 2", *["d6 5"] * heals)
    (hurt,) = bout[0].sheet.hurts
    assert (hurt.wound.name, hurt.dies_in) == (name, 2 * kills)
    assert hurt.heals_in == (5 * MONTH if heals else None)
    aid = Aid(actor=1, target=0, mends=hurt.id)
    assert len(bout.do(aid, 0).rolled[0]) == 6 - penalty
    assert condition() == fresh
    assert bout.do(aid, 1)[0].sheet.hurts[0].dies_in is None
    assert condition() == treated


def test_internal_bleeding_lowers_total_resilience():
    sheet = duel(attributes=(3, 3, 3, 3)).wound(0, "Internal bleeding")[0].sheet
    assert (sheet.total_resilience, sheet.current_resilience) == (4, 4)


def test_lost_attributes_stop_at_nothing_and_can_break():
    bout = duel(attributes=(1, 1, 3, 3)).wound(0, "Crushed chest").treat(0)
    assert (bout[0].sheet.attribute("Power"), bout[0].sheet.broken) == (0, True)


def test_wounds_add_up_and_a_limbs_can_be_unticked():
    bout = duel().wound(0, "Bruised leg").wound(0, "Small rib fracture")
    spared = AS_OFFERED.switch("pool", "Bruised leg (right)", False)
    assert (bout.dice(), bout.dice(adjust=spared)) == (3, 4)
    assert bout.wound(0, "Small rib fracture").dice() == 1


@pytest.mark.parametrize(
    ("name", "skill", "at_once"),
    [
        ("Fractured hips", "Agility", True),
        ("Fractured hips", "Ranged", False),
        ("Broken rib", "Endurance", True),
        ("Broken rib", "Ranged", False),
        ("Prime artery severed", "Melee", True),
        *(
            (name, "Athletics", False)
            for name in (
                *("Dislocated shoulder", "Broken arm", "Broken leg"),
                *("Shattered arm", "Shattered leg", "Severed arm", "Severed leg"),
            )
        ),
    ],
)
def test_a_wound_that_rules_a_roll_out(name, skill, at_once):
    bout, roll = duel().wound(0, name), SkillRoll(actor=0, skill=skill)
    (bar,) = (t for t in roll.attempt(bout.state).ticks.modifiers if t.label.startswith(name))
    assert bar.on == at_once
    for on in (True, False):
        roll = SkillRoll(actor=0, skill=skill, adjust=AS_OFFERED.switch("situation", bar.key, on))
        assert ("cannot make this roll" in refusal(bout, roll, 0)) == on


@pytest.mark.parametrize("name", ["Shattered arm", "Shattered leg", "Severed arm", "Severed leg"])
def test_a_ruined_limb_is_still_useless_once_treated(name):
    state = duel().wound(0, name).treat(0).state
    ticks = SkillRoll(actor=0, skill="Athletics").attempt(state).ticks.modifiers
    assert any(tick.label.endswith(f"needs that {name[-3:]}") for tick in ticks)


@pytest.mark.parametrize(("who", "dice"), [(1, [3, 6, 6]), (0, [3, 3, 6])])
def test_being_winded_takes_in_the_next_turn(who, dice):
    bout = race(fast(), slow()).wound(who, "Bruised torso")
    assert [bout.next(turns).skill("Melee", who) for turns in (1, 1, 2)] == dice


def test_being_winded_before_round_1_still_counts():
    assert duel().wound(0, "Bruised torso").next().skill("Melee") == 3


def test_a_concussion_costs_that_rounds_actions():
    bout = race(fast(), slow()).wound(1, "Minor concussion").next()
    assert "no actions left" in refusal(bout, Handle(1, "move"))
    assert bout.next(2)[1].actions == 3


@pytest.mark.parametrize(
    ("name", "next_fight", "an_hour_on"),
    [
        ("Bruised abdomen", 6, 6),
        ("Bruised torso", 6, 6),
        ("Bruised head", 5, 6),
        ("Blood in eyes", 4, 6),
        ("Minor concussion", 5, 5),
    ],
)
def test_what_is_left_of_a_passing_injury(name, next_fight, an_hour_on):
    record = duel().wound(0, name)[0].as_record()
    assert ScriptedFight(record, person()).dice() == next_fight
    assert ScriptedFight(healing.after(record, HOUR), person()).dice() == an_hour_on


@pytest.mark.parametrize("harm", [{"shock": 8}, {"shock": 0, "stress": 9}])
def test_somebody_broken_loses_their_turns_and_cannot_defend(harm):
    bout = race(fast(), slow("Modern heavy armour")).do(Afflict((1,), **harm))
    assert "B is broken" in bout.log
    assert "B is broken" in refusal(bout, Handle(1, "move"))
    assert bout.attack(0).questions == []
    assert (bout.next().state.round, bout.state.turn) == (2, 0)


@pytest.mark.parametrize("skill", ["Medicurgy", "Command"])
@pytest.mark.parametrize(
    ("mends", "successes", "expected"),
    [("Resilience", 0, (0, 0)), ("Resilience", 3, (3, 0)), ("Fortitude", 3, (0, 1))],
)
def test_first_aid_and_command(skill, mends, successes, expected):
    bout = race(fast(), slow(resilience=0, fortitude=0))
    bout.do(Aid(actor=0, target=1, skill=skill, mends=mends), successes)
    assert (bout.resilience(), bout[1].sheet.current_fortitude) == expected
    assert bout[0].actions == 0


def test_aid_is_only_for_the_broken_and_command_stops_no_clock():
    bout = ScriptedFight(person(), person(resilience=1)).wound(1, "Serious concussion")
    assert "only someone broken" in refusal(bout, Aid(actor=0, target=1))
    shout = Aid(actor=0, target=1, skill="Command", mends=bout[1].sheet.hurts[0].id)
    assert "Only Medicurgy" in refusal(bout, shout)


@pytest.mark.parametrize(
    ("minutes", "resting", "expected"),
    [(59, True, (1, 2)), (3 * HOUR, True, (4, 3)), (DAY, True, (8, 3)), (DAY, False, (1, 2))],
)
def test_rest(minutes, resting, expected):
    sheet = SHEET.of(healing.after(person(resilience=1, fortitude=2), minutes, resting))
    assert (sheet.current_resilience, sheet.current_fortitude) == expected


def test_prayer_or_rest_gives_one_point_until_the_next_shock():
    prayed = healing.solaced(SHEET.of(person(fortitude=2)))
    rested = healing.after(SHEET.put(person(), prayed), DAY)
    assert SHEET.of(rested).current_fortitude == 3
    with pytest.raises(Refusal, match="deed or therapy"):
        healing.solaced(prayed)
    assert (
        healing.solaced(ScriptedFight(rested).do(Afflict((0,), 2))[0].sheet).current_fortitude == 2
    )


def test_more_fortitude_takes_a_recorded_deed():
    sheet = healing.with_deed(SHEET.of(person(fortitude=2)), "Fed the poor", 2)
    assert (sheet.current_fortitude, sheet.deeds) == (4, ("Fed the poor",))
    with pytest.raises(Problem, match="Say what"):
        healing.with_deed(sheet, " ")


def test_time_kills_the_untreated_and_heals_the_rest():
    bout = duel().wound(0, "Internal bleeding").wound(1, "Severed arm").treat(1)
    assert [healing.after(bout[0].as_record(), n * HOUR).dead for n in (2, 3)] == [False, True]
    treated = bout.treat(0)[0].as_record()
    assert [len(SHEET.of(healing.after(treated, n * MONTH)).hurts) for n in (2, 3)] == [1, 0]
    assert len(SHEET.of(healing.after(bout[1].as_record(), 99 * MONTH)).hurts) == 1
