"""Reads events as whole items: a series is one, however often it occurs."""

from datetime import date
from typing import NamedTuple

from life_tui.domain.moments import Moment, Now, from_iso
from life_tui.store import events
from life_tui.store.database import Store

_SERIES_OUT_OF_SIGHT = """
    SELECT DISTINCT first_day FROM series
    WHERE NOT EXISTS (SELECT 1 FROM occurrences WHERE key = series.key)
"""
# The occurrences around a day, and of each item the one before those and the one after.
_NEAREST = """
    SELECT items.key, id, uid, etag, collection, title, starts, ends, problem
    FROM occurrences JOIN items USING (key)
    WHERE ?1 BETWEEN first_day AND last_day OR (key, starts) IN (
        SELECT key, min(starts) FROM occurrences WHERE first_day > ?1 GROUP BY key
        UNION ALL
        SELECT key, max(starts) FROM occurrences WHERE last_day < ?1 GROUP BY key
    )
"""


class EventItem(NamedTuple):
    key: int
    id: str
    uid: str
    etag: str
    collection: str
    title: str
    start: Moment | None
    """None, like `end`, if its time cannot be read."""
    end: Moment | None


def live(store: Store, now: Now) -> list[EventItem]:
    """Each event that is not cancelled, as its next occurrence or else its last. Nearest first."""
    events.near(store, now.today)
    for (day,) in store.rows(_SERIES_OUT_OF_SIGHT):
        events.near(store, date.fromordinal(day))

    def distance(one: EventItem) -> tuple[object, ...]:
        if not (one.start and one.end):
            return (2, one.key)
        return now.begins(one.end) < now.instant, abs(now.begins(one.start) - now.instant), one.key

    found = [
        EventItem._make([*row, *(None if problem else from_iso(time) for time in (start, end))])
        for *row, start, end, problem in store.rows(_NEAREST, [now.today.toordinal()])
    ]
    nearest: dict[int, EventItem] = {}
    for one in sorted(found, key=distance):
        nearest.setdefault(one.key, one)
    return list(nearest.values())
