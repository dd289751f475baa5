from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.core import roll_ranges
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.violence import VIOLENCE, random_agents
from gamemanager.rulesets.violence.model import experiences
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, ViolenceSheet
from tests.rulesets.violence.scripted_fight import RULES, person
from tests.support import BUILT_INS

ROLES = {(role.agency, role.title): role for role in RULES.roles}
LISTS = ["roles", "given_names", "surnames", "skills", "carry", "traits", "secrets", "family"]


def rolled(count, seed=1, rules=RULES):
    chance = Random(seed)
    blanks = (Character(name="", kind="agent") for _ in range(count))
    return [random_agents.roll(blank, rules, BUILT_INS.records.get, chance) for blank in blanks]


@pytest.fixture(scope="module")
def many():
    return [(agent, SHEET.of(agent)) for agent in rolled(400)]


def test_an_agent_has_three_to_eight_different_skills(many):
    assert {len(sheet.skills) for _, sheet in many} == {3, 4, 5, 6, 7, 8}
    assert all(len(set(sheet.skills)) == len(sheet.skills) for _, sheet in many)


def test_at_least_half_the_skills_suit_the_role(many):
    for agent, sheet in many:
        suited = [s for s in sheet.skills if s.name in ROLES[agent.agency, agent.role].skills]
        assert 2 * len(suited) >= len(sheet.skills)


def test_age_follows_the_number_of_skills(many):
    for agent, sheet in many:
        count = len(sheet.skills)
        youngest, oldest = (20, 30) if count <= 4 else (31, 60) if count <= 6 else (61, 120)
        assert youngest <= agent.age <= oldest


def test_family_follows_age_and_everyone_has_a_name_of_their_own(many):
    for agent, _ in many:
        band = "young" if agent.age <= 30 else "mature" if agent.age <= 60 else "old"
        relations = tuple(relative.relation for relative in agent.family)
        assert relations in [getattr(row, band) for row in RULES.family]
        names = [agent.name, *(relative.name for relative in agent.family)]
        assert len(set(names)) == len(names)
        assert all(len(name.split()) >= 2 for name in names)


def test_training_comes_from_the_role_or_the_skills(many):
    for agent, sheet in many:
        role, skills = ROLES[agent.agency, agent.role], {skill.name for skill in sheet.skills}
        assert sheet.shooting == (role.shooting or bool(skills & set(RULES.shooting_skills)))
        fights = role.melee != "none" or bool(skills & set(RULES.melee_skills))
        assert (sheet.melee != "none") == fights


def test_an_agent_is_complete_and_starts_unscarred(many):
    for agent, sheet in many:
        assert all((agent.secret, agent.carry, agent.inventory, sheet.traits))
        assert not (sheet.injuries or sheet.experiences or sheet.breakdown)


def test_the_house_lists_hang_together():
    assert {name for role in RULES.roles for name in role.gear} <= set(BUILT_INS.records)
    assert len(ROLES) == len(RULES.roles)
    roll_ranges.check(RULES.family, 1, 8)


@pytest.mark.parametrize("seed", range(5))
def test_twenty_agents_do_not_feel_alike(seed):
    twenty = rolled(20, seed)
    assert len({agent.name for agent in twenty}) == 20
    assert len({frozenset(SHEET.of(agent).skills) for agent in twenty}) == 20
    assert len({(agent.agency, agent.role) for agent in twenty}) >= 12
    assert len({agent.agency for agent in twenty}) >= 7
    assert len({agent.secret for agent in twenty}) >= 12


def test_rerolling_skills_changes_nothing_else_and_ages_nobody():
    (agent,) = rolled(1)
    roller = random_agents.AgentRoller(RULES, BUILT_INS.records.get, Random(2))
    again = random_agents.PARTS["Skills and training"](roller, agent)
    assert SHEET.of(again).skills != SHEET.of(agent).skills
    assert SHEET.of(again).traits == SHEET.of(agent).traits
    assert replace(again, profiles=agent.profiles) == agent


@pytest.mark.parametrize("emptied", [*([name] for name in LISTS), LISTS])
def test_any_list_can_be_emptied(emptied):
    rules = replace(RULES, **dict.fromkeys(emptied, ()))
    assert all(agent.age >= 20 for agent in rolled(10, rules=rules))


def test_a_campaign_can_roll_fewer_skills():
    rules = replace(RULES, figures=replace(RULES.figures, skills="1"))
    assert len(SHEET.of(rolled(1, rules=rules)[0]).skills) == 1


def holding(voluntary, dictated):
    kinds = [False] * voluntary + [True] * dictated
    return ViolenceSheet(
        experiences=tuple(Experience(f"Thing {n}", d) for n, d in enumerate(kinds))
    )


CHOSEN, DICTATED = Experience("A quiet week"), Experience("The pier", dictated=True)


def test_filling_the_fifth_slot_is_not_a_breakdown():
    sheet = experiences.record(holding(0, 4), DICTATED, RULES.experience_slots)
    assert (len(sheet.experiences), sheet.breakdown) == (5, "")


def test_a_voluntary_experience_with_no_room_is_not_recorded():
    assert experiences.record(holding(2, 3), CHOSEN, 5) == holding(2, 3)


@pytest.mark.parametrize("new", [CHOSEN, DICTATED])
def test_either_kind_can_replace_a_voluntary_one(new):
    sheet = experiences.record(holding(2, 3), new, 5, replacing=1)
    assert (sheet.experiences[1], len(sheet.experiences), sheet.breakdown) == (new, 5, "")


@pytest.mark.parametrize("full", [holding(0, 5), holding(5, 0)])
def test_a_dictated_experience_with_no_room_is_a_breakdown(full):
    sheet = experiences.record(full, DICTATED, RULES.experience_slots)
    assert (sheet.breakdown, sheet.experiences) == ("The pier", full.experiences)


def test_the_number_of_slots_is_a_setting():
    assert not experiences.record(holding(0, 5), DICTATED, 6).breakdown
    assert experiences.record(holding(0, 3), DICTATED, 3).breakdown


def test_a_dictated_experience_is_locked_short_of_correcting_a_mistake():
    sheet = holding(1, 1)
    assert experiences.replaceable(sheet) == [0]
    with pytest.raises(Problem, match="cannot be erased"):
        experiences.erase(sheet, 1)
    with pytest.raises(Problem, match="or replaced"):
        experiences.record(sheet, DICTATED, 2, replacing=1)
    assert experiences.erase(sheet, 0).experiences == sheet.experiences[1:]
    assert experiences.erase(sheet, 1, mistake=True) == holding(1, 0)


def test_a_blank_experience_is_refused():
    with pytest.raises(Problem, match="Say what"):
        experiences.record(holding(0, 5), Experience("", dictated=True), 5)


def test_a_breakdown_shows_and_warns():
    summary = VIOLENCE.summary(person(name="Ada", breakdown="The pier"), lambda: RULES)
    assert [badge.text for badge in summary.badges] == ["Broken down"]
    assert summary.warnings[0].startswith("Ada has broken down")
