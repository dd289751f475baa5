from gamemanager.app.library import search
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.records.record_types import Character, Encounter, RosterEntry


def test_a_player_a_goal_and_an_alias_are_found(campaign):
    ann = Character(name="Ann", kind="agent", played_by="Zoë")
    pier = Encounter(
        name="Pier",
        ruleset="violence",
        roster=(RosterEntry(record=ann.id, side="Agents", seen_as="a quokka"),),
        goals=GoalSet(side="Agents", goals=(Goal(kind="task", text="Close the sluice"),)),
    )
    campaign.commit("Add", [ann, pier])
    rows = list(campaign.index.values())
    for word, name in {"zoe": "Ann", "quokka": "Pier", "sluice": "Pier"}.items():
        assert [row.name for row in search.matching(campaign, rows, word)] == [name]
