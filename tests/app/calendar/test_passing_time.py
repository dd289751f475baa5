from random import Random

import pytest

from gamemanager.app.calendar import clocks, events
from gamemanager.app.campaign import campaign_time
from gamemanager.app.library import pass_time, record_edits
from gamemanager.app.transfer import import_checks
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.errors import Problem
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import ProgressClock, RandomTable
from gamemanager.core.time.game_calendar import Calendar
from gamemanager.core.time.game_time import DAY, HOUR
from gamemanager.rulesets.nights.model.sheet import SHEET
from gamemanager.rulesets.violence.model.profiles import Injury
from tests.app.builders import enrol


def journal(campaign):
    evenings = campaign.readable(campaign.index.of_kinds(["evening"]))
    return [(entry.text, entry.public) for each in evenings for entry in each.entries]


def everything(campaign):
    return campaign_time.now(campaign), dict(campaign.json_of(campaign.index))


def test_passing_a_then_b_is_passing_both():
    chance = Random(1)
    for _ in range(2000):
        size, every = chance.randint(1, 12), chance.randint(0, 50)
        clock = ProgressClock(name="", segments=size, filled=chance.randint(0, size), every=every)
        a, b = chance.randint(0, 200), chance.randint(0, 200)
        both = clocks.after(clock, a + b)
        assert clocks.after(clocks.after(clock, a), b) == both
        assert both.filled == min(size, clock.filled + ((a + b) // every if every else 0))


def test_time_stops_at_an_event_then_a_full_clock_and_each_leg_is_one_undo(campaign):
    enrol(campaign, injuries=(Injury("Cut", heals_in=DAY),))
    clock = ProgressClock(name="Police", segments=4, every=DAY)
    campaign.commit("Add", [clock])
    events.add_event(campaign, "Inquest", "in 2 days 6 hours")
    record_edits.trash(campaign, [events.add_event(campaign, "Dropped", "tomorrow").id])
    before = everything(campaign)
    first = pass_time.apply(campaign, ElapsedTime(7 * DAY, True, True), {})
    assert campaign_time.date_of(campaign, campaign_time.now(campaign)) == "Day 3, 14:00"
    assert journal(campaign) == [
        ("Time passes: 2 days 6 hours of rest", True),
        ("Ann: Cut has healed", True),
        ("The clock “Police” is at 2 of 4.", False),
        ("It is time for “Inquest”.", False),
    ]
    second = pass_time.apply(campaign, first.rest, {})
    assert (second.news, second.until) == (["The clock “Police” is full."], 4 * DAY + 8 * HOUR)
    last = pass_time.apply(campaign, second.rest, {})
    assert (last.rest, last.until) == (None, 7 * DAY + 8 * HOUR)
    assert [each.passage.ends_adventure for each in (first, second, last)] == [False, False, True]
    for _ in range(3):
        campaign.undo()
    assert everything(campaign) == before


def test_time_can_run_through_events_and_still_tells_of_them(campaign):
    events.add_event(campaign, "Inquest", "tomorrow")
    done = pass_time.apply(campaign, ElapsedTime(3 * DAY), {}, stops=False)
    assert (done.rest, done.news) == (None, ["It is time for “Inquest”."])
    assert events.coming_up(campaign) == []


def test_a_stop_costs_no_hour_of_rest(campaign):
    ann = enrol(campaign, body={"resilience": 1})
    events.add_event(campaign, "Knock", "in 90 minutes")
    rest = pass_time.apply(campaign, ElapsedTime(2 * HOUR, True), {}).rest
    pass_time.apply(campaign, rest, {})
    assert SHEET.of(campaign.read(ann.id)).current_resilience == 3


def test_the_journal_hears_once_of_a_clock_filled_by_hand(campaign):
    clock = ProgressClock(name="Tide", segments=2, public=True)
    campaign.commit("Add", [clock])
    for count in (1, 2, 9):
        clocks.set_filled(campaign, clock.id, count)
    assert journal(campaign) == [("The clock “Tide” is full.", True)]


def test_the_calendar_is_kept_and_undone(campaign, reopen):
    campaign_time.set_calendar(campaign, Calendar(style="real"), "14 March 1998 21:00")
    campaign = reopen(campaign)
    assert campaign_time.date_of(campaign, 21 * HOUR) == "Sat 14 March 1998, 21:00"
    campaign.undo()
    assert campaign_time.date_of(campaign, campaign_time.now(campaign)) == "Day 1, 08:00"


def test_imports_that_could_not_be_shown_are_refused(campaign):
    with pytest.raises(Problem, match="number of months"):
        import_checks.settings(campaign, {"calendar": {"style": "own"}})
    for record, cause in (
        (ProgressClock(name="", segments=0), "segments"),
        (RandomTable(name="", rows=(RandomRow(weight=0),)), "weight of row 1"),
        (RandomTable(name="", dice="100d1000"), "sides in all"),
    ):
        with pytest.raises(Problem, match=cause):
            import_checks.any_record(campaign.rulebook, record, {})
