"""A disguised foe's real name and portrait reach the players by no route."""

from random import Random

import pytest

from gamemanager.app.fight import aftermath, player_view
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.fight.play import uneventful
from gamemanager.app.library import roster
from gamemanager.app.notebook.players_edition import players_edition
from gamemanager.core.combat.commands import End, Join, Next, Remark
from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.goals.commands import SetGoals
from gamemanager.core.combat.group_commands import Hide
from gamemanager.core.combat.items.commands import Give
from gamemanager.core.combat.logs import transcript
from gamemanager.core.combat.names import aliases
from gamemanager.core.combat.names.aliases import SetAlias, of_a_kind
from gamemanager.core.combat.state import Condition
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import replace
from tests.app.builders import prepare, run
from tests.rulesets.random_goals import goal_candidates
from tests.support import record

ALIAS, PORTRAIT = "a wet figure", "f" * 64


def disguised(campaign, ruleset="violence", beforehand=True):
    hound = replace(record(campaign, "Black Hound"), portrait=PORTRAIT)
    campaign.commit("Portrait", [hound])
    encounter = prepare(campaign, "Dana Okafor", "Ilya Brandt", "Legionary", ruleset=ruleset)
    encounter = roster.add(encounter, hound, 2)
    if beforehand:
        encounter = roster.with_alias(encounter, encounter.roster[-1].id, "", ALIAS)
    fight = run(campaign, encounter)
    if not beforehand:
        fight.do(SetAlias(of_a_kind(fight.state, [3]), ALIAS))
    return fight


def journal(campaign):
    evenings = campaign.readable(campaign.index.of_kinds(["evening"]))
    return "\n".join(players_edition(campaign, each) for each in evenings)


def all_that_players_get(fight):
    lines = [line for step in fight.log(0, fight.row.cursor) for line in step]
    posted = transcript.transcript(aliases.log_with_aliases(fight.state, lines), "Text")
    views = (player_view.order, player_view.up_next, player_view.goals, player_view.last_rolls)
    return repr([view(fight) for view in views]) + posted


def candidates(fight, chance):
    fighters, hound = fight.state.fighters, record(fight.campaign, "Black Hound")
    one = chance.choice(fighters).id
    goals = (
        Goal(kind="task", text="Banish the black hounds", public=True),
        Goal(kind="capture", record=hound.id, name=hound.title, public=True),
    )
    return [
        *[Next()] * 6,
        Hide((one,), chance.random() < 0.5),
        Join(hound, roster.SIDES[1], arrives=chance.choice([0, 2])),
        Impose((one,), Condition("Held by Black Hound 2")),
        Impose((one,), Condition("Watching", until="end", of=3)),
        Remark("The BLACK HOUND’s jaws open"),
        *[SetGoals(GoalSet(side=roster.SIDES[0], goals=goals))] * 2,
        *goal_candidates(fight.combat, fight.state, one, chance),
    ]


def carry_out(fight, command):
    fight.do(command)
    while fight.waiting:
        if answer := uneventful(fight.waiting.prompt):
            fight.answer(answer)
        else:
            fight.roll_the_rest()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", ["violence", "nights", "infinitas"])
def test_the_real_name_reaches_players_by_no_route(example, ruleset, seed):
    before = journal(example).casefold().count("hound")
    fight, chance = disguised(example, ruleset, beforehand=bool(seed)), Random(seed)
    assert f"{ALIAS} 2" in all_that_players_get(fight)
    for _ in range(30):
        if not fight.objection(command := chance.choice(candidates(fight, chance))):
            carry_out(fight, command)
            seen = all_that_players_get(fight)
            assert "hound" not in seen.casefold() and PORTRAIT not in seen
    carry_out(fight, End())
    aftermath.write_back(fight)
    assert journal(example).casefold().count("hound") == before
    assert f"{ALIAS} ×2" in journal(example)


def test_revealing_gives_the_name_and_portrait_and_can_be_undone(example, reopen):
    fight = disguised(example)
    fight.do(SetAlias(of_a_kind(fight.state, [4])))
    seen = {each.name: each.portrait for each in player_view.order(fight)}
    assert (seen["Black Hound 1"], seen["Black Hound 2"]) == (PORTRAIT, PORTRAIT)
    fight.undo()
    fight = LiveFight(reopen(example), fight.row.id, Random(0))
    assert {f"{ALIAS} 1", f"{ALIAS} 2"} < {each.name for each in player_view.order(fight)}


def test_the_number_does_not_count_hidden_foes(example):
    fight = disguised(example)
    fight.do(Hide((3,)))
    assert ALIAS in [each.name for each in player_view.order(fight)]


def test_an_alias_that_holds_the_real_name_is_not_renamed_again(example):
    fight = disguised(example)
    fight.do(SetAlias((3, 4), "no Black Hound"))
    assert aliases.with_aliases(fight.state, "Take no Black Hound") == "Take no Black Hound"


def test_an_agent_and_a_very_long_name_are_refused(example):
    fight = disguised(example)
    with pytest.raises(Problem, match="one of their own"):
        fight.do(SetAlias((0,), ALIAS))
    with pytest.raises(Problem, match="60 letters"):
        fight.do(SetAlias((3,), "x" * 61))


def test_an_agent_s_history_has_the_alias_and_an_item_keeps_its_name(example):
    encounter = replace(prepare(example, "Dana Okafor", "Legionary"), name="Legionary ambush")
    fight = run(example, encounter)
    fight.do(SetAlias((1,), "a stranger"))
    fight.do(Give(1, 0, fight.state.fighters[1].record.inventory[0].id))
    carry_out(fight, End())
    aftermath.write_back(fight)
    told = record(example, "Dana Okafor").history[-1].text
    assert told == "a stranger ambush (Violence). Gains Legionary Carbine Dayal-3"
