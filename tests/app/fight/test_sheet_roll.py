from random import Random

import pytest

from gamemanager.app.fight import runs
from gamemanager.app.fight.sheet_roll import SheetRoll
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks, SuccessCount
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.combat.rolls import PRAY
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from tests.support import record

LOOK = SkillRoll(actor=0, skill="Observation")


def solo(campaign, name="Dana Okafor"):
    return SheetRoll(campaign, "nights", [record(campaign, name)], Random(1))


def roll(play, *answers):
    play.do(LOOK, by_hand=True)
    for answer in answers:
        play.answer(answer)
    return play


def darkness(campaign):
    return campaign.rulebook.rules(NIGHTS).darkness


@pytest.fixture
def prayed(example):
    return roll(solo(example), SuccessCount(0), Picks((PRAY,)), SuccessCount(1))


def test_a_plain_roll_is_told_and_changes_only_the_journal(example):
    play = roll(solo(example), SuccessCount(2), Picks((DECLINE,)))
    assert plain(play.lines[-1]) == "It works, with 2 successes."
    (evening,) = example.read_many(example.would_undo().records)
    assert evening.entries[-1].text.endswith("It works, with 2 successes.")
    assert (darkness(example), runs.every(example)) == (0, [])
    play.take_back()
    assert (example.undoable(), example.index.of_kinds(["evening"])) == ("", [])


def test_each_prayer_adds_one_point_to_the_file(prayed, reopen):
    roll(prayed, SuccessCount(0), Picks((PRAY,)), SuccessCount(0))
    assert darkness(reopen(prayed.campaign)) == 2


def test_a_prayer_is_undone_in_the_library(prayed):
    assert prayed.campaign.undoable() == "Darkness Points 0 → 1"
    prayed.campaign.undo()
    assert darkness(prayed.campaign) == 0


def test_a_cancelled_prayer_costs_nothing(example):
    play = roll(solo(example), SuccessCount(0), Picks((PRAY,)))
    play.cancel()
    assert (darkness(example), play.waiting, play.lines) == (0, None, [])


def test_an_npcs_reroll_spends_the_pool_while_it_lasts(prayed):
    play = roll(
        solo(prayed.campaign, "Dock foreman"), SuccessCount(0), Picks((PRAY,)), SuccessCount(0)
    )
    assert darkness(prayed.campaign) == 0
    assert roll(play, SuccessCount(0)).waiting is None
