import datetime
from random import Random

import pytest

from gamemanager.core.errors import Problem
from gamemanager.core.time.game_calendar import Calendar, Month, how_soon
from gamemanager.core.time.game_time import DAY, HOUR

EIGHT = 8 * HOUR
REAL, NOW = Calendar(style="real").with_today("14 March 1998 21:00", 11 * DAY + EIGHT)
MONTHS = (Month("Thaw", 30), Month("Feast of Fools", 1), Month("Moon", 20), Month("Moon 2", 9))
OWN, _ = Calendar(style="own", months=MONTHS, weekdays=("Sul", "Mol", "Zor"), era="AR").with_today(
    "29 Thaw 1492", EIGHT, "Mol"
)


def test_giving_today_a_date_keeps_the_day_of_the_clock():
    assert NOW == 11 * DAY + 21 * HOUR
    assert REAL.date(NOW) == "Sat 14 March 1998, 21:00"
    assert REAL.date(EIGHT) == "Tue 3 March 1998, 08:00"
    assert Calendar().date(NOW) == "Day 12, 21:00"


def test_real_dates_agree_with_the_standard_library():
    chance, start = Random(1), datetime.date(1998, 3, 3)
    for days in (chance.randint(-700_000, 2_000_000) for _ in range(500)):
        day = start + datetime.timedelta(days)
        assert REAL.day_at(days * DAY) == (day.year, day.month - 1, day.day)
        assert REAL.weekday(days * DAY) == day.ctime()[:3]


def test_own_months_and_weekdays_roll_over():
    assert [OWN.date(days * DAY) for days in (0, 2, 3, 31, 32)] == [
        "Mol 29 Thaw 1492 AR, 00:00",
        "Sul 1 Feast of Fools 1492 AR, 00:00",
        "Mol 1 Moon 1492 AR, 00:00",
        "Zor 9 Moon 2 1492 AR, 00:00",
        "Sul 1 Thaw 1493 AR, 00:00",
    ]


@pytest.mark.parametrize("calendar", [Calendar(), REAL, OWN], ids=["days", "real", "own"])
def test_any_date_reads_back_as_it_was_written(calendar):
    chance = Random(2)
    for _ in range(400):
        minutes = chance.randint(-(reach := 10 ** chance.randint(3, 10)), reach)
        text = calendar.date(minutes, with_weekday=chance.random() < 0.5)
        assert calendar.parse(text, NOW, ahead=chance.random() < 0.5) == minutes, text


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("in 6 days", "Fri 20 March 1998, 21:00"),
        ("in a week at 9am", "Sat 21 March 1998, 09:00"),
        ("2 days ago", "Thu 12 March 1998, 21:00"),
        ("tomorrow 12am", "Sun 15 March 1998, 00:00"),
        ("23:30", "Sat 14 March 1998, 23:30"),
        ("20th of march", "Fri 20 March 1998, 08:00"),
        ("Jan 2", "Sat 2 January 1999, 08:00"),
        ("29 Feb", "Tue 29 February 2000, 08:00"),
        ("Sunday, March 15, 1998 9:15 pm", "Sun 15 March 1998, 21:15"),
        ("1925-01-31", "Sat 31 January 1925, 08:00"),
    ],
)
def test_the_ways_to_write_an_events_date(text, date):
    assert REAL.date(REAL.parse(text, NOW, ahead=True)) == date


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("29 February 1900", "February 1900 has no day 29"),
        ("31 April", "April 1998 has no day 31"),
        ("14 March 25:00", "“25:00” is not a time"),
        ("in a while", "not a length of time"),
        ("", "not a date"),
        ("3 Thaw", "Write it like “14 March 1998, 21:00”"),
    ],
)
def test_a_bad_date_names_its_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        REAL.parse(text, NOW)


@pytest.mark.parametrize(
    ("months", "cause"),
    [
        ((), "number of months"),
        ((Month("Thaw", 0),), "length of Thaw"),
        ((Month("Thaw", 3), Month("thaw", 3)), "Two months"),
        ((Month("13", 3),), "begin with a letter"),
    ],
)
def test_a_bad_calendar_is_refused(months, cause):
    with pytest.raises(Problem, match=cause):
        Calendar(style="own", months=months).check()


def test_how_soon():
    found = [how_soon(NOW + away, NOW) for away in (0, 5, 4 * HOUR, DAY, 6 * DAY, -3 * DAY)]
    assert found == ["now", "in 5 minutes", "in 4 hours", "tomorrow", "in 6 days", "3 days ago"]
