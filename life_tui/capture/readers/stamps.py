"""The day on which something was written, from a log's time stamps or a note's heading."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from life_tui.capture.conversation import Calendar
from life_tui.capture.english.times import WRITTEN_DATE
from life_tui.domain.syntax.dates import parse_moment
from life_tui.errors import InvalidInput

NUMERIC_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.](?:\d{4}|\d\d)"

_DATE = re.compile(rf"\b(?:{NUMERIC_DATE}|{WRITTEN_DATE})\b", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(\d\d?)[/.](\d\d?)[/.]")
_SHORT_YEAR = re.compile(r"^(\d\d?[/.]\d\d?[/.])(\d\d)$")
_HALF_A_YEAR = timedelta(days=183)


def with_order_of(stamps: Iterable[str], calendar: Calendar) -> Calendar:
    """One stamp such as 25/10 settles whether a log puts the day or the month first."""
    for stamp in stamps:
        if (match := _DAY_AND_MONTH.match(stamp)) and max(map(int, match.groups())) > 12:
            return calendar._replace(date_order="dmy" if int(match[1]) > 12 else "mdy")
    return calendar


def day_written(text: str, calendar: Calendar) -> date | None:
    """The date in `text`. Nothing was written in the future, so the latest past reading wins."""
    match = _DATE.search(text)
    if not match:
        return None
    written, today = _SHORT_YEAR.sub(r"\g<1>20\2", match[0]), calendar.now.today
    earlier = calendar.on(today - _HALF_A_YEAR).now
    readings = []
    for order in [calendar.date_order] if calendar.date_order else ["dmy", "mdy"]:
        with suppress(InvalidInput):
            readings.append(earlier.day_of(parse_moment(written, earlier, order)))
    return max((day for day in readings if day <= today), default=None)
