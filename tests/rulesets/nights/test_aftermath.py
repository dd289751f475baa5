"""A fight in a real file: previews, refusals, and what it leaves behind."""

from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import End, Next
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import Picks, SuccessCount
from gamemanager.core.errors import Refusal
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.time.game_time import HOUR
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands.attacks import Attack, Grenade
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.rulesets.nights.scripted_fight import RULES, Answers, built, fast, slow
from tests.support import record


@pytest.fixture
def fight(campaign):
    """Amal (0), an agent with a rifle and two grenades, is about to act; then Badr (1)."""
    amal = inventory.give(fast("Rifle", kind="agent"), built("Frag grenade"), 2)
    cast = [replace(amal, name="Amal"), replace(slow(), name="Badr")]
    encounter = Encounter(name="Souk", ruleset="nights")
    for member in cast:
        encounter = roster.add(encounter, member)
    campaign.commit("Prepare", [*cast, encounter])
    fight = LiveFight(campaign, start(campaign, encounter), Random(1))
    fight.do(Next())
    return fight


def play(fight, command, *answers):
    script = Answers(*answers)
    fight.do(command, by_hand=True)
    while fight.waiting:
        fight.answer(script(fight.waiting.prompt))
    assert not script.left


def shot(fight, actor=0):
    return Attack(actor, 1 - actor, fight.state.fighters[actor].weapon.id)


@pytest.fixture
def ended(fight):
    """Amal has prayed, thrown a grenade and taken 2 Shock. Badr has 4 Stress and is dying."""
    throw = Grenade(0, fight.state.fighters[0].kit[1].id, ((1, "Close"),))
    buys = ["Critical: Internal bleeding", *["Intimidate"] * 3]
    play(fight, throw, 1, "Pray", 4, buys, "d6 2", "d6 3")
    play(fight, Afflict((0,), shock=2))
    play(fight, End())
    return fight


def test_everything_is_written_back(ended, reopen):
    assert {outcome.name: outcome.changes for outcome in aftermath.outcomes(ended)} == {
        "Amal": ["Fortitude 8 → 6", "Frag grenade: 2 → 1"],
        "Badr": ["Resilience 8 → 4", "New wound: Internal bleeding, fatal in 2 hours"],
        "The campaign": ["Darkness Points 0 → 1"],
    }
    assert ended.campaign.rulebook.rules(NIGHTS).darkness == 0
    aftermath.write_back(ended)
    campaign = reopen(ended.campaign)
    amal, badr = record(campaign, "Amal"), SHEET.of(record(campaign, "Badr"))
    assert (SHEET.of(amal).current_fortitude, amal.inventory[1].count) == (6, 1)
    assert (badr.current_resilience, badr.total_resilience) == (4, 6)
    assert [(hurt.name, hurt.dies_in) for hurt in badr.hurts] == [("Internal bleeding", 2 * HOUR)]
    assert campaign.rulebook.rules(NIGHTS).darkness == 1


def test_changes_made_meanwhile_are_added_to(ended):
    campaign, badr = ended.campaign, record(ended.campaign, "Badr")
    pool = campaign.rulebook.as_settings(NIGHTS, replace(RULES, darkness=4))
    campaign.commit("Edit", [SHEET.put(badr, SHEET.of(badr).with_resilience(7))], settings=pool)
    aftermath.write_back(ended)
    assert SHEET.of(record(campaign, "Badr")).current_resilience == 3
    assert campaign.rulebook.rules(NIGHTS).darkness == 5


def test_reopening_takes_it_all_back(ended):
    aftermath.write_back(ended)
    aftermath.reopen(ended)
    assert record(ended.campaign, "Badr") == ended.state.fighters[1].joined_as
    assert ended.campaign.rulebook.rules(NIGHTS).darkness == 0


def test_a_refused_action_changes_nothing_and_an_overruled_one_is_logged(fight):
    state, row = fight.state, fight.row
    with pytest.raises(Refusal, match="not Badr’s turn"):
        fight.do(shot(fight, 1))
    assert (fight.state, fight.row, fight.action) == (state, row, None)
    fight.do(shot(fight, 1), by_hand=True, overruled=True)
    fight.answer(Picks(("no",)))
    fight.answer(SuccessCount(0))
    assert plain(fight.log(2, 2)[0][0]).startswith("The GM overrules: It is not Badr’s turn")


@pytest.fixture
def spending(fight):
    fight.do(shot(fight), by_hand=True)
    fight.answer(SuccessCount(2))
    return fight


def test_a_refused_spend_changes_nothing(spending):
    before = (spending.state, spending.row, spending.action)
    with pytest.raises(Refusal, match="Only in melee"):
        spending.answer(Picks(("Trip",)))
    assert (spending.state, spending.row, spending.action) == before


def test_a_preview_tells_the_result_and_changes_nothing(spending):
    before, picks = (spending.state, spending.row, spending.action), Picks(("Intimidate",) * 2)
    preview = spending.preview(picks)
    assert "Badr takes 3 Stress: Resilience 8 → 5" in plain(preview[1])
    assert (spending.state, spending.row, spending.action) == before
    spending.answer(picks)
    assert list(spending.log(2, 2)[0][-len(preview) :]) == preview


def test_a_preview_stops_at_the_next_roll(spending):
    assert plain(spending.preview(Picks(("Injury",)))[-1]) == "Then: Injury for Badr"


def test_a_half_made_spend_survives_a_restart(spending, reopen):
    prompt = spending.waiting.prompt
    assert LiveFight(reopen(spending.campaign), spending.row.id, Random(1)).waiting.prompt == prompt
