from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.common.errors import Refusal
from grader.engine.late import Late
from grader.staff.classroom.sheets.dates import TimeReader

ZONE = ZoneInfo("Europe/Bucharest")
LATE = Late(0.5, ZONE.key, datetime(2027, 3, 14, 23, 59, tzinfo=ZONE), None, {})


def read(*cells, late=LATE):
    places = {cell: f"t.csv, line {number}" for number, cell in enumerate(cells, 2)}
    reader = TimeReader(late, {})
    found = reader.read(places)
    assert TimeReader(late, reader.known).read(places) == found
    return [f"{when.astimezone(ZONE):%Y-%m-%d %H:%M}" for when in found.values()]


@pytest.mark.parametrize(
    "cell",
    [
        "2027-03-14 23:10",
        "2027-03-14T23:10:59.123",
        "2027-03-14T21:10:00Z",
        "2027-03-14 21:10:00 UTC",
        "2027-03-14 16:10:00 -0500",
        "2027-03-15T02:40+05:30",
        "2027/3/14 23:10",
        "14/03/2027 23:10",
        "14.03.2027, 23:10",
        "14.3.2027 23.10",
        "3/14/27 11:10 PM",
        "1805058600",
        "2027-03-14 21:10:00 GMT",
        "14 March 2027 23:10 +02:00",
        "Sunday, 14 March 2027, 11:10 PM",
        "Sunday, March 14, 2027, 11:10\u202fpm",
        "Mar 14, 2027 at 11:10pm",
        "14-Mar-27 23:10",
        "Sun Mar 14 23:10:00 2027 +0200",
        "Sonntag, 14. März 2027, 23:10",
        "duminică, 14 martie 2027, 23:10",
        "dimanche 14 mars 2027, 23h10",
        "domingo, 14 de marzo de 2027, 23:10",
        "воскресенье, 14 марта 2027, 23:10",
        "2027年03月14日(日曜日) 23:10",
        "2027년 3월 14일 오후 11:10",
    ],
)
def test_one_time_in_many_spellings(cell):
    assert read(cell) == ["2027-03-14 23:10"]


def test_each_romanian_weekday():
    days = ["luni", "marți", "miercuri", "joi", "vineri", "sâmbătă", "duminică"]
    cells = [f"{day}, {number} martie 2027, 23:10" for number, day in enumerate(days, 15)]
    assert read(*cells) == [f"2027-03-{number} 23:10" for number in range(15, 22)]


def test_noon_and_midnight():
    cells = [
        f"{day} 12:05 {half}" for day in ("15 March 2027,", "3/15/2027") for half in ("AM", "PM")
    ]
    assert read(*cells) == ["2027-03-15 00:05", "2027-03-15 12:05"] * 2


def test_one_row_settles_the_order_of_day_and_month():
    assert read("3/4/2027 10:00", "3/14/2027 10:00")[0] == "2027-03-04 10:00"
    assert read("3/4/2027 10:00", "14/3/2027 10:00")[0] == "2027-04-03 10:00"


def test_dots_and_a_leading_year_have_one_order():
    assert read("03.04.2027 10:00", "2027/4/3 10:00") == ["2027-04-03 10:00"] * 2


def test_a_date_alone_serves_only_where_the_hour_cannot_matter():
    assert read("2027-03-14", "14 March 2027", "14/3/2027") == ["2027-03-14 23:59"] * 3
    with pytest.raises(Refusal, match="lacks the hour"):
        read("2027-03-14", late=LATE._replace(due=datetime(2027, 3, 14, 12, tzinfo=ZONE)))


def test_a_zone_is_not_assumed_against_the_due_date():
    late = LATE._replace(time_zone="UTC", due=datetime.fromisoformat("2027-03-14T23:59+02:00"))
    with pytest.raises(Refusal, match="time_zone"):
        read("2027-03-14 23:10", late=late)


@pytest.mark.parametrize(
    "cells",
    [
        ["3/4/2027 10:00"],
        ["14/3/2027 10:00", "3/14/2027 10:00"],
        ["Thursday 3/4/2027 10:00"],
        ["2027-02-30 10:00"],
        ["2027-03-14 25:10"],
        ["2027-03-14 10:00 +99:00"],
        ["14 March 2027 10:00 CST"],
        ["14 March 10:00"],
        ["March 2027"],
        ["46460.96"],
        ["yesterday"],
        ["late"],
    ],
)
def test_what_is_doubtful_is_refused_with_its_line(cells):
    with pytest.raises(Refusal, match=r"t\.csv, line 2: the time .* Write it as"):
        read(*cells)
