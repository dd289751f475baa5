"""Writes and reads the campaign's clock as numbered days, real dates or the GM's own months."""

import datetime
import re
from typing import Literal, NamedTuple

from gamemanager.core.errors import Problem, within
from gamemanager.core.text import as_figures, counted, fold, shortened
from gamemanager.core.time import game_time
from gamemanager.core.time.game_time import DAY, HOUR
from gamemanager.core.value import Value, replace

CalendarStyle = Literal["days", "real", "own"]
MOST_MONTHS, LONGEST_MONTH, MOST_WEEKDAYS, LONGEST_NAME = 100, 1000, 30, 40
FARTHEST = 10**15  # minutes either side of the first midnight
MORNING = 8 * HOUR  # when an event with no time of day begins (house)
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097  # after which real dates repeat
_TIME = re.compile(r"(?:^| )(?:at )?(\d\d?)(?:[:.](\d\d) ?([ap]m)?| ?([ap]m))$")
_NEAR_DAYS = {"yesterday": -1, "": 0, "today": 0, "now": 0, "tomorrow": 1}


class Month(Value, frozen=True):
    name: str
    days: int


_MONTHS = "January February March April May June July August September October November December"
REAL_MONTHS = tuple(map(Month, _MONTHS.split(), (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)))
REAL_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class CalendarDay(NamedTuple):
    year: int
    month: int  # counted from 0
    day: int


def _plain(text: str) -> str:
    return " ".join(fold(as_figures(text)).replace(",", " ").split())


def _time_of_day(typed: str) -> tuple[str, int | None]:
    """Takes a time such as 21:40 or 9pm off the end of the text."""
    found = _TIME.search(typed)
    if not found:
        return typed, None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3] or found[4]
    if minute > 59 or hour > (12 if half else 23):
        raise Problem(f"“{found[0].strip()}” is not a time of day. Write it like 21:40.")
    hour = hour % 12 + (12 if half == "pm" else 0) if half else hour
    return typed[: found.start()], hour * HOUR + minute


class Calendar(Value, frozen=True, kw_only=True):
    """Gives names to the minutes of the campaign's clock, which it never changes.

    A day's number counts from the first day of year 1, which is 0.
    """

    style: CalendarStyle = "days"
    first_day: int = 0  # the number of the campaign's Day 1
    months: tuple[Month, ...] = ()  # these four are for the GM's own calendar
    weekdays: tuple[str, ...] = ()
    first_weekday: int = 0  # of day number 0
    era: str = ""  # written after the year

    @property
    def months_in_use(self) -> tuple[Month, ...]:
        return REAL_MONTHS if self.style == "real" else self.months

    def check(self) -> None:
        within("The first day", self.first_day, -FARTHEST, FARTHEST)
        if self.style != "own":
            return
        within("The number of months", len(self.months), 1, MOST_MONTHS)
        within("The number of weekdays", len(self.weekdays), 0, MOST_WEEKDAYS)
        names = [month.name for month in self.months]
        for name in (*names, *self.weekdays, *filter(None, [self.era])):
            if not _plain(name)[:1].isalpha() or len(name) > LONGEST_NAME or ":" in name:
                raise Problem(
                    f"“{shortened(name)}” must begin with a letter, have no colon, "
                    f"and be at most {LONGEST_NAME} characters long."
                )
        for at, month in enumerate(self.months):
            within(f"The length of {month.name}", month.days, 1, LONGEST_MONTH)
            if _plain(month.name) in map(_plain, names[:at]):
                raise Problem(f"Two months are called “{month.name}”.")

    def day_at(self, minutes: int) -> CalendarDay:
        number = self.first_day + minutes // DAY
        if self.style == "real":
            cycles, rest = divmod(number, _CYCLE_DAYS)
            real = datetime.date.fromordinal(rest + 1)
            return CalendarDay(real.year + cycles * _CYCLE_YEARS, real.month - 1, real.day)
        years, rest = divmod(number, sum(month.days for month in self.months))
        at = 0
        while rest >= self.months[at].days:
            rest, at = rest - self.months[at].days, at + 1
        return CalendarDay(years + 1, at, rest + 1)

    def _midnight(self, day: CalendarDay) -> int | None:
        """Returns the minute at which a day begins, or None if there is no such day."""
        if not 1 <= day.day <= self.months_in_use[day.month].days:
            return None
        if self.style == "real":
            cycles, year = divmod(day.year - 1, _CYCLE_YEARS)
            try:
                number = datetime.date(year + 1, day.month + 1, day.day).toordinal() - 1
            except ValueError:  # 29 February
                return None
            return (number + cycles * _CYCLE_DAYS - self.first_day) * DAY
        lengths = [month.days for month in self.months]
        number = (day.year - 1) * sum(lengths) + sum(lengths[: day.month]) + day.day - 1
        return (number - self.first_day) * DAY

    def weekday(self, minutes: int) -> str:
        number = self.first_day + minutes // DAY
        if self.style == "real":
            return REAL_WEEKDAYS[number % 7][:3]
        if self.style == "days" or not self.weekdays:
            return ""
        return self.weekdays[(number + self.first_weekday) % len(self.weekdays)]

    def short_day(self, minutes: int) -> str:
        """Writes “Day 12” or “14 March”."""
        if self.style == "days":
            return f"Day {minutes // DAY + 1}"
        day = self.day_at(minutes)
        return f"{day.day} {self.months_in_use[day.month].name}"

    def date(self, minutes: int, with_weekday: bool = True) -> str:
        """Writes “Day 12, 21:00” or “Sat 14 March 1998, 21:00”."""
        if self.style == "days":
            return game_time.date(minutes)
        weekday = self.weekday(minutes) if with_weekday else ""
        era = self.era if self.style == "own" else ""
        words = (weekday, self.short_day(minutes), str(self.day_at(minutes).year), era)
        return f"{' '.join(filter(None, words))}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"

    def parse(self, text: str, now: int, ahead: bool = False) -> int:
        """Reads a date, or words such as “tomorrow 21:00” or “in 6 days”.

        A date keeps the present year and time of day unless it gives them. With `ahead`, it is
        instead the morning of the next such day.
        """
        typed, time = _time_of_day(_plain(text)[:400])
        if typed in _NEAR_DAYS and text.strip():
            moment = now + _NEAR_DAYS[typed] * DAY
        elif (midnight := self._named_day(typed, now, ahead)) is not None:
            moment = midnight + (MORNING if ahead else now % DAY)
        elif away := re.fullmatch(r"in (.+)|(.+) ago", typed):
            length = game_time.parse_span(re.sub("^an? ", "1 ", away[1] or away[2]))
            moment = now + (length if away[1] else -length)
        else:
            example = self.date(now, with_weekday=False)
            raise Problem(
                f"“{shortened(text)}” is not a date. Write it like “{example}” or “in 6 days”."
            )
        return moment if time is None else moment - moment % DAY + time

    def _named_day(self, typed: str, now: int, ahead: bool) -> int | None:
        if self.style == "days":
            found = re.fullmatch(r"(?:day ?)?(-?\d{1,9})", typed)
            return (int(found[1]) - 1) * DAY if found else None
        parts = self._parts(typed)
        if not parts:
            return None
        year, month, day = parts
        this_year, today = self.day_at(now).year, now - now % DAY
        # A 29 February can be eight years away.
        years = range(this_year, this_year + (9 if ahead else 1)) if year is None else [year]
        for each in years:
            midnight = self._midnight(CalendarDay(each, month, day))
            if midnight is not None and (midnight >= today or year is not None or not ahead):
                return midnight
        raise Problem(f"{self.months_in_use[month].name} {years[0]} has no day {day}.")

    def _parts(self, typed: str) -> tuple[int | None, int, int] | None:
        """Returns the year, if any, the month and the day. A weekday before them is passed over."""
        months = {_plain(each.name): at for at, each in enumerate(self.months_in_use)}
        weekdays = [_plain(each) for each in self.weekdays]
        if self.style == "real":
            if iso := re.fullmatch(r"(\d{4})-(0?[1-9]|1[0-2])-(\d\d?)", typed):
                return int(iso[1]), int(iso[2]) - 1, int(iso[3])
            months = {name[:size]: at for name, at in months.items() for size in (3, 4, 9)}
            weekdays = [name.lower()[:size] for name in REAL_WEEKDAYS for size in (3, 4, 5, 9)]
        month = f"(?P<month>{'|'.join(map(re.escape, months))})"
        weekday = f"(?:(?:{'|'.join(map(re.escape, weekdays))}) )?"
        day = r"(?P<day>\d{1,4})(?:st|nd|rd|th)?"
        for year in (rf" (?P<year>-?\d{{1,6}})(?: {re.escape(_plain(self.era))})?", "(?P<year>)"):
            for order in (f"{day} (?:of )?{month}", f"{month} {day}"):
                if found := re.fullmatch(weekday + order + year, typed):
                    given = int(found["year"]) if found["year"] else None
                    return given, months[found["month"]], int(found["day"])
        return None

    def with_today(self, text: str, now: int, weekday: str = "") -> tuple["Calendar", int]:
        """Gives today that date. Returns the calendar, and the clock at any time that was typed."""
        self.check()
        if self.style == "days":
            return self, now
        parts = self._parts(_time_of_day(_plain(text)[:400])[0])
        if not parts or parts[0] is None:
            example = "14 March 1998" if self.style == "real" else f"1 {self.months[0].name} 1492"
            raise Problem(f"Write today’s date with its year, like “{example} 21:00”.")
        moment = self.parse(text, now)
        moved = replace(self, first_day=self.first_day + moment // DAY - now // DAY)
        if weekday in self.weekdays:
            shift = self.weekdays.index(weekday) - (self.first_day + moment // DAY)
            moved = replace(moved, first_weekday=shift % len(self.weekdays))
        return moved, now - now % DAY + moment % DAY


def how_soon(when: int, now: int) -> str:
    """Writes “in 6 days”, “tomorrow”, “in 2 hours”, “now” or “3 days ago”."""
    days, minutes = when // DAY - now // DAY, abs(when - now)
    if not minutes:
        return "now"
    if abs(days) == 1 and minutes >= 12 * HOUR:
        return "tomorrow" if days > 0 else "yesterday"
    if abs(days) > 1:
        length = counted(abs(days), "day")
    else:
        length = counted(minutes // HOUR, "hour") if minutes >= HOUR else counted(minutes, "minute")
    return f"in {length}" if when > now else f"{length} ago"
