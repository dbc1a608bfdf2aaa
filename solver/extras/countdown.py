"""The days until a birthday."""

import calendar
import re
import unicodedata
from datetime import MAXYEAR, date
from typing import NamedTuple

from solver.extras.errors import BadValueError
from solver.text import current_language, say

_DATE = re.compile(r"(?:(\d{4})[-/.])?(\d\d?)[-/.](\d\d?)")
_LEAP_YEAR = 2000


class Birthday(NamedTuple):
    month: int
    day: int
    #: The year of birth, if it was given.
    year: int | None = None

    @staticmethod
    def parse(text: str) -> "Birthday":
        """Read `MM-DD` or `YYYY-MM-DD`."""
        day, has_year = _read(text, say("MM-DD or YYYY-MM-DD"))
        return Birthday(day.month, day.day, day.year if has_year else None)

    def in_year(self, year: int) -> date:
        """The day on which it is kept: 29 February is 1 March outside leap years."""
        if (self.month, self.day) == (2, 29) and not calendar.isleap(year):
            return date(year, 3, 1)
        return date(year, self.month, self.day)

    def next_from(self, today: date) -> date:
        """The next birthday, which may be `today`."""
        if self.year is not None and (born := self.in_year(self.year)) > today:
            raise BadValueError(
                say("the birth date {born} is later than today, {today}", born=born, today=today)
            )
        if (this_year := self.in_year(today.year)) >= today:
            return this_year
        if today.year == MAXYEAR:
            raise BadValueError(
                say("the next birthday is after {year}, where the calendar ends", year=MAXYEAR)
            )
        return self.in_year(today.year + 1)


def parse_date(text: str) -> date:
    day, has_year = _read(text, "YYYY-MM-DD")
    if not has_year:
        raise BadValueError(say("{text!r} lacks a year: write YYYY-MM-DD", text=text))
    return day


def _read(text: str, form: str) -> tuple[date, bool]:
    """The date in `text`, and whether it has a year. One without gets a year with every day."""
    parts = _DATE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if parts is None:
        raise BadValueError(say("{text!r} is not a date: write {form}", text=text[:40], form=form))
    year, month, day = int(parts[1] or _LEAP_YEAR), int(parts[2]), int(parts[3])
    if year == 0:
        cause = say("there is no year 0")
    elif not 1 <= month <= 12:
        cause = say("there is no month {month}", month=month)
    elif not 1 <= day <= calendar.monthrange(year, month)[1]:
        cause = _no_such_day(year if parts[1] else None, month, day)
    else:
        return date(year, month, day), bool(parts[1])
    raise BadValueError(say("{text!r} is not a date: {cause}", text=text, cause=cause))


def _no_such_day(year: int | None, month: int, day: int) -> str:
    # Chinese numbers its months.
    name = month if current_language().is_chinese else calendar.month_name[month]
    if year is None:
        return say("{month} has no day {day}", month=name, day=day)
    return say("{month} {year} has no day {day}", month=name, year=year, day=day)
