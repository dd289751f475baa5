"""Goals from the encounter's page to the sheets, the journal and other campaigns."""

from random import Random

import msgspec
import pytest

from gamemanager.app.fight import aftermath, player_view, report
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import encounter_goals, record_edits, roster
from gamemanager.app.printouts import run_sheets
from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.app.transfer import exporting
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.goals.wording import goal_lines
from gamemanager.core.combat.group_commands import Hide
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.goals import GoalSet
from gamemanager.core.value import replace
from tests.app.builders import enrol, prepare, run, story
from tests.app.library.test_party import bring
from tests.support import record

WANTED = "Dock foreman"


def with_goals(campaign, *kinds, ruleset="violence"):
    encounter = prepare(campaign, "Dana Okafor", "Black Hound", WANTED, ruleset=ruleset)
    plan, cast = encounter_goals.plan_of(encounter), encounter_goals.candidates(campaign, encounter)
    for kind in kinds:
        plan = encounter_goals.with_goal(plan, kind, cast)
    encounter = encounter_goals.with_plan(encounter, plan)
    campaign.commit("Goals", [encounter])
    return encounter


def texts(fight):
    return [line.text for line in goal_lines(fight.combat, fight.state)]


@pytest.mark.parametrize("ruleset", ["violence", "nights", "infinitas"])
def test_a_prisoner_wins_the_fight_and_is_found_everywhere(example, reopen, ruleset):
    fight = run(example, with_goals(example, "capture", ruleset=ruleset))
    fight.do(TakeWayOut((2,), "captured"))
    fight = LiveFight(reopen(example), fight.row.id, Random(1))
    assert [(g.text, g.status) for g in player_view.goals(fight)] == [
        (f"Take {WANTED} alive", "met")
    ]
    assert player_view.order(fight)[-1].badges[0].text == "Captured"
    fight.do(End())
    written = report.markdown(fight)
    assert "The fight is won for Agents" in written and "Captured" in written
    aftermath.write_back(fight)
    assert story(fight.campaign, WANTED)[-1].endswith("Captured")
    assert [each.name for each in fight.campaign.index.tagged("prisoner")] == [WANTED]
    (evening,) = fight.campaign.readable(fight.campaign.index.of_kinds(["evening"]))
    told = visible("\n".join(entry.text for entry in evening.entries))
    assert "The party wins" in told and f"Captured: {WANTED}." in told
    assert f"Goal: Take {WANTED} alive (met)." in told


def test_a_hidden_foe_is_not_given_away_by_a_goal_or_by_fleeing(example):
    fight = run(example, with_goals(example, "capture"))
    fight.do(Hide((2,)))
    fight.do(TakeWayOut((2,), "fled"))
    assert WANTED not in str((player_view.goals(fight), player_view.order(fight)))
    fight.do(End())
    aftermath.write_back(fight)
    (evening,) = example.readable(example.index.of_kinds(["evening"]))
    assert WANTED in evening.entries[-1].text and WANTED not in visible(evening.entries[-1].text)


def test_goals_survive_duplicating_exporting_and_importing(example, campaign, tmp_path):
    encounter = with_goals(example, "task", "capture", "protect", "deadline")
    encounter = encounter_goals.with_surprise(encounter, "Agents", True)
    example.commit("Surprise", [encounter])
    (copy,) = record_edits.duplicate(example, [encounter.id])
    exporting.export(example, exporting.ExportRequest([copy.id], "json"), tmp_path / "one.json")
    bring(campaign, tmp_path / "one.json")
    fight = run(campaign, record(campaign, copy.name))
    assert texts(fight) == [
        "Finish the task",
        f"Take {WANTED} alive",
        "Keep Dana Okafor standing",
        "Time runs out after round 5",
    ]
    assert fight.state.surprised == (0,)
    assert not any(
        line.remark == "not in this fight" for line in goal_lines(fight.combat, fight.state)
    )


def test_a_goal_follows_its_subject_through_changes_to_the_roster(example):
    encounter, foreman = with_goals(example, "capture"), record(example, WANTED)
    without = replace(encounter, roster=encounter.roster[:2])
    assert texts(run(example, roster.add(without, foreman, 3))) == [f"Take any {WANTED} alive"]
    example.commit("Rename", [replace(foreman, name="Voll")])
    assert texts(run(example, encounter)) == encounter_goals.sentences(example, encounter)
    assert texts(run(example, encounter)) == ["Take Voll alive"]
    assert encounter.repointed({foreman.id: "other"}).goals.goals[0].record == "other"


def test_an_encounter_without_goals_is_stored_as_it_always_was(example):
    encounter = encounter_goals.with_plan(with_goals(example, "hold"), GoalSet(side="Agents"))
    stored = msgspec.to_builtins(encounter_goals.with_surprise(encounter, "Agents", False))
    assert not {"goals", "surprised"} & set(stored)


@pytest.mark.parametrize("ruleset", ["violence", "nights", "infinitas"])
def test_surprise_counts_in_a_rehearsal(campaign, ruleset):
    enrol(campaign, "Ann", "Rifle", "Sword")
    enrol(campaign, "Bo", "Rifle", "Sword", kind="npc")
    encounter, wins = prepare(campaign, "Ann", "Bo", ruleset=ruleset), []
    for side in roster.SIDES:
        fight = run(campaign, encounter, surprised=(side,))
        *_, tally = Rehearsal(fight.ruleset, fight.state, fights=150, seed="1").tallies()
        wins.append(tally.wins["Agents"])
    assert wins[0] + 15 < wins[1]


def test_the_run_sheet_and_the_list_give_the_goals(example):
    encounter = with_goals(example, "hold", "protect")
    assert "Keep Dana Okafor standing" in str(run_sheets.run_sheet(example, encounter))
    line = example.rulebook.summary(encounter).line
    assert line.endswith("Hold out 5 rounds, keep someone standing")
