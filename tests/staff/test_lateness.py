from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common.errors import Refusal
from grader.engine.late import Late
from grader.engine.rubric import load_rubric
from grader.staff.lateness import Lateness, assess

ZONE = ZoneInfo("Europe/Bucharest")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZONE)


LATE = Late(
    0.5,
    ZONE.key,
    at("2027-03-14 23:59"),
    at("2027-03-21 23:59"),
    {"B@example.org": at("2027-03-17 23:59"), "77": at("2027-03-25 23:59")},
)


@pytest.mark.parametrize(
    ("who", "when", "expected"),
    [
        ("a", "2027-03-14 23:59:00", (0, 0, False)),
        ("a", "2027-03-14 23:59:01", (1, 0.5, False)),
        ("a", "2027-03-15 23:59:00", (1, 0.5, False)),
        ("a", "2027-03-16 00:00:00", (2, 1, False)),
        ("a", "2027-03-21 23:59:00", (7, 3.5, False)),
        ("a", "2027-03-21 23:59:01", (8, 4, True)),
        (" b@Example.org", "2027-03-17 12:00", (0, 0, False)),
        ("b@example.org", "2027-03-18 12:00", (1, 0.5, False)),
        ("77", "2027-03-24 12:00", (0, 0, False)),
        ("77", "2027-03-26 12:00", (1, 0.5, True)),
    ],
)
def test_each_day_begun_costs_from_the_students_own_due_date(who, when, expected):
    assert assess(LATE, ["someone", who], at(when))[:3] == expected
    assert assess(LATE, [who], at(when).astimezone(UTC))[:3] == expected


@pytest.mark.parametrize(
    ("due", "when", "days"),
    [("2027-10-30 23:59", "2027-10-31 23:30", 1), ("2027-03-27 23:59", "2027-03-29 00:30", 2)],
)
def test_a_change_of_clocks_does_not_move_the_end_of_a_day(due, when, days):
    assert assess(LATE._replace(due=at(due), final=None), [], at(when)).days == days


def test_without_a_due_date_nothing_is_late():
    assert assess(Late(0.5, "UTC", None, None, {}), [], at("2099-01-01")) == Lateness()


def test_a_time_without_a_zone_is_an_error():
    with pytest.raises(ValueError, match="no time zone"):
        assess(LATE, [], datetime(2027, 3, 15))


def test_a_penalty_stops_at_zero_and_a_refusal_leaves_nothing():
    assert Lateness(1, 0.1).charge(0.3) == 0.2
    assert Lateness(4, 2).charge(1.5) == 0
    assert Lateness(9, 4.5, True).charge(12) == 0


@given(st.integers(-(10**7), 3 * 10**7), st.integers(0, 10**6))
def test_handing_in_later_never_helps(seconds, more):
    first = LATE.due.astimezone(UTC) + timedelta(seconds=seconds)
    early, late = (assess(LATE, [], one) for one in (first, first + timedelta(seconds=more)))
    assert early.charge(10) >= late.charge(10)
    assert (early.days > 0) == (seconds > 0)


@pytest.mark.parametrize(
    ("when", "left"),
    [
        ("2027-03-15 00:14", 8),
        ("2027-03-15 00:15", 7.2),
        ("2027-03-16 00:14", 7.2),
        ("2027-03-16 00:15", 6.4),
        ("2027-03-22 00:14", 2.4),
        ("2027-03-22 00:15", 0),
    ],
)
def test_grace_moves_every_deadline_and_a_percentage_replaces_the_points(saved, when, left):
    rubric = """[late]
    time_zone = "Europe/Bucharest"
    due = 2027-03-14T23:59:00
    final = 2027-03-21T23:59:00
    grace_minutes = 15
    percent_per_day = 10"""
    assert assess(load_rubric(saved(rubric, "r.toml")).late, [], at(when)).charge(8) == left


@pytest.mark.parametrize(
    "line", ["percent_per_day = 101", 'percent_per_day = "10%"', "grace_minutes = -1"]
)
def test_an_impossible_rate_is_refused(saved, line):
    with pytest.raises(Refusal, match=line.split()[0]):
        load_rubric(saved(f"[late]\n{line}", "r.toml"))
