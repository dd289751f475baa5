import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemanager.core.errors import Problem
from gamemanager.core.time import game_time
from gamemanager.core.time.game_time import DAY, HOUR


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0, "0 minutes"),
        (90, "1 hour 30 minutes"),
        (25 * HOUR, "1 day 1 hour"),
        (30 * DAY, "1 month"),
    ],
)
def test_spans(minutes, words):
    assert game_time.span(minutes) == words


def test_a_long_wait_is_rounded_up_to_days():
    waits = (2 * DAY - HOUR, 2 * DAY + 1, 17 * DAY + 1040, 18 * DAY)
    assert [*map(game_time.rough_span, waits)] == ["1 day 23 hours", "3 days", "18 days", "18 days"]


def test_days_count_from_one():
    assert game_time.date(11 * DAY + 21 * HOUR + 5) == "Day 12, 21:05"


@given(st.integers(0, 36500 * DAY))
def test_what_is_shown_can_be_typed_back(minutes):
    assert game_time.parse_span(game_time.span(minutes)) == minutes
    assert game_time.parse_date(game_time.date(minutes)) == minutes


@pytest.mark.parametrize("text", ["", "Day 0, 08:00", "Day 1, 24:00", "Day 1, 08:60", "Tuesday"])
def test_a_bad_date_is_refused(text):
    with pytest.raises(Problem, match="is not a date"):
        game_time.parse_date(text)
