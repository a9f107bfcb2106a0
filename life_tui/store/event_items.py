"""Reads events as whole items: a series is one, however often it occurs."""

from datetime import date
from typing import NamedTuple

from life_tui.domain.moments import Moment, Now, from_iso
from life_tui.store import events, items
from life_tui.store.database import Store

# The series whose stored days do not show their next or last occurrence, with the day to look from.
_SERIES_OUT_OF_SIGHT = """
    SELECT key, max(first_day, min(?, last_day)) AS day FROM series
    WHERE NOT EXISTS (
        SELECT 1 FROM expansions AS known
        WHERE key = series.key AND day BETWEEN known.first_day + 7 AND known.last_day
        AND (known.last_day >= series.last_day OR EXISTS (
            SELECT 1 FROM occurrences
            WHERE key = series.key AND first_day BETWEEN day AND known.last_day
        ))
    )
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
    if series := store.rows(_SERIES_OUT_OF_SIGHT, [now.today.toordinal()]):
        _expand(store, series)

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


def _expand(store: Store, series: list[tuple[int, int]]) -> None:
    from life_tui.formats.ical.expansion import expand
    from life_tui.formats.ical.item import Item

    with store.if_possible(), store.transaction():
        for key, day in series:
            if stored := items.by_key(store, key):
                events.put(store, key, expand(Item.read(stored.text), date.fromordinal(day)))
