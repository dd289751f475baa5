"""An agent who is made a step at a time."""

from random import Random

import pytest

from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Character, Relative
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import VIOLENCE, making
from gamemanager.rulesets.violence.model.profiles import SHEET, Skill, ViolenceSheet
from gamemanager.rulesets.violence.random_agents import AgentRoller


@pytest.fixture
def roller(campaign):
    return AgentRoller(
        campaign.rulebook.rules(VIOLENCE), record_edits.catalogue(campaign), Random(1)
    )


def agent(*skills, **more):
    who = Character(**{"name": "", "kind": "agent"} | more)
    return SHEET.put(who, ViolenceSheet(skills=tuple(map(Skill, skills))))


def test_age_follows_the_number_of_skills(roller):
    allowed = {3: (20, 30), 4: (20, 30), 5: (31, 60), 6: (31, 60), 7: (61, 99), 8: (61, 99)}
    assert list(making.skill_counts(roller.rules)) == list(allowed)
    for count, (youngest, oldest) in allowed.items():
        for age in (19, 20, 30, 31, 60, 61, 99):
            told = making.age_concerns(agent(*"abcdefgh"[:count], age=age), roller.rules)
            assert (not told) == (youngest <= age <= oldest), (count, age)


def test_a_roll_keeps_what_was_chosen_and_makes_up_the_number(roller):
    for count in range(3, 9):
        who = agent("Whittling", "Firearms", agency="FBI", role="Special agent")
        names = [s.name for s in SHEET.of(making.rolled_skills(roller, who, count)).skills]
        assert names[:2] == ["Whittling", "Firearms"]
        assert len(set(names)) == count
    who = agent(name="Ana Núñez", family=(Relative("Twin", "Bo"), Relative("Parent", "")))
    named = making.rolled_names(roller, who)
    assert (named.name, named.family[0].name) == ("Ana Núñez", "Bo")
    assert named.family[1].name
    assert making.with_relations(named, ("Baby", "Twin")).family == (
        Relative("Baby", ""),
        Relative("Twin", "Bo"),
    )


def test_training_follows_the_skills_until_it_is_chosen(roller):
    def with_skills(who, *names):
        after = SHEET.put(who, replace(SHEET.of(who), skills=tuple(map(Skill, names))))
        return making.with_training_kept_up(who, after, roller.rules)

    shot = with_skills(agent(), "Firearms")
    assert SHEET.of(shot).shooting
    assert not SHEET.of(with_skills(shot, "Latin")).shooting
    declined = SHEET.put(shot, replace(SHEET.of(shot), shooting=False))
    assert not SHEET.of(with_skills(declined, "Firearms", "Latin")).shooting
