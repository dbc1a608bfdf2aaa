import json
from datetime import date

import pytest

from solver.extras.countdown import Birthday, parse_date
from solver.extras.errors import BadValueError
from tests.support import xq


def days(birthday, today):
    start = parse_date(today)
    return (Birthday.parse(birthday).next_from(start) - start).days


@pytest.mark.parametrize(
    ("birthday", "today", "expected"),
    [
        ("07-14", "2025-07-14", 0),
        ("07-14", "2025-07-13", 1),
        ("07-14", "2025-07-15", 364),
        ("07-14", "2027-07-15", 365),
        ("01-01", "2025-12-31", 1),
        ("1990-07-14", "2025-07-04", 10),
        (" 7/14 ", "2025-07-04", 10),
        ("０７－１４", "2025-07-04", 10),
        ("02-29", "2025-02-28", 1),
        ("02-29", "2025-03-01", 0),
        ("02-29", "2028-02-29", 0),
        ("02-29", "2028-03-01", 365),
        ("2000-02-29", "2027-03-02", 364),
        ("02-29", "2100-02-28", 1),
    ],
)
def test_days_until_the_next_birthday(birthday, today, expected):
    assert days(birthday, today) == expected


@pytest.mark.parametrize(
    ("birthday", "today", "cause"),
    [
        ("13-01", "2025-01-01", "no month 13"),
        ("04-31", "2025-01-01", "April has no day 31"),
        ("01-00", "2025-01-01", "January has no day 0"),
        ("2023-02-29", "2025-01-01", "February 2023 has no day 29"),
        ("0000-01-01", "2025-01-01", "no year 0"),
        ("soon", "2025-01-01", "write MM-DD"),
        ("2030-01-01", "2025-01-01", "later than today"),
        ("01-01", "01-02", "lacks a year"),
        ("01-01", "9999-06-01", "calendar ends"),
    ],
)
def test_impossible_dates_name_their_cause(birthday, today, cause):
    with pytest.raises(BadValueError, match=cause):
        days(birthday, today)


def test_the_command_prints_today_and_the_days():
    text = xq("extras", "countdown", "03-05", "--today", "2025-03-01").stdout
    assert "2025-03-01" in text and "4 days" in text
    data = json.loads(xq("extras", "countdown", "03-01", "--today", "2025-03-01", "--json").stdout)
    assert (data["today"], data["days"]) == ("2025-03-01", 0)


def test_today_defaults_to_the_clock():
    before = date.today()
    today = json.loads(xq("extras", "countdown", "01-01", "--json").stdout)["today"]
    assert before <= date.fromisoformat(today) <= date.today()


def test_the_command_refuses_an_impossible_date_in_one_line():
    done = xq("extras", "countdown", "02-30")
    assert done.returncode == 2
    assert done.stderr == "xq: error: '02-30' is not a date: February has no day 30\n"
