"""The open occurrences of a task, after its rule, its exceptions and other clients' overrides."""

import heapq
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from life_tui.domain.task import Recurrence, Status
from life_tui.formats.ical import rules
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.lines import Component
from life_tui.formats.ical.times import FIRST_SECOND, Time, parse_duration, read_times

ANCHOR_MARK = "X-LIFE-ANCHOR"
"""Says that DTSTART is there only because a rule needs one."""
REPEAT_FROM = "X-LIFE-REPEAT-FROM"

_STATUSES = {status.value: status for status in Status}


class Dates(NamedTuple):
    start: Time | None
    due: Time | None

    @property
    def anchor(self) -> Time | None:
        """What a rule counts from. Some clients leave DTSTART out and mean DUE."""
        return self.start or self.due

    def shifted(self, by: timedelta) -> "Dates":
        zone = self.anchor.zone if self.anchor else None
        return Dates(*(found.shifted(by, zone) if found else None for found in self))


class Occurrence(NamedTuple):
    dates: Dates
    slot: Dates
    """Where the rule put it, before any override moved it."""
    override: Component | None = None
    number: int | None = 0
    """How many of the rule's occurrences come before it. None if an RDATE added it."""


def status_of(part: Component) -> Status | None:
    return _STATUSES.get(part.text("STATUS").upper())


def is_open(part: Component) -> bool:
    status = status_of(part)
    return status.is_open if status else not part.text("COMPLETED")


def recurrence_of(item: Item) -> Recurrence | None:
    rule = item.main.text("RRULE")
    return Recurrence(rule, item.main.text(REPEAT_FROM).upper() == "COMPLETION") if rule else None


def repeats(item: Item) -> bool:
    return bool(item.main.text("RRULE") or item.main.text("RDATE"))


def dates_of(item: Item, part: Component | None = None) -> Dates:
    part = part or item.main
    start, due = item.time("DTSTART", part), item.time("DUE", part)
    if start and not due and (duration := parse_duration(part.text("DURATION"))):
        due = start.plus(duration)
    return Dates(start, due)


def has_bare_anchor(item: Item) -> bool:
    """Whether DTSTART only anchors the rule. One that another client has moved is a real start."""
    if not item.main.line(ANCHOR_MARK):
        return False
    start, due = dates_of(item)
    return bool(start and due and start.moment == due.moment)


def current(item: Item) -> Occurrence | None:
    """The earliest open occurrence. Of a task that does not repeat, that is the task itself."""
    return next(open_occurrences(item), None)


def open_occurrences(item: Item) -> Iterator[Occurrence]:
    dates = dates_of(item)
    anchor = dates.anchor
    if anchor is None or not repeats(item):
        yield Occurrence(dates, dates)
        return
    excluded = {slot_key(found, anchor) for found in all_times(item, "EXDATE")}
    overrides = {
        slot_key(found, anchor): part
        for part in item.overrides
        if (found := item.time("RECURRENCE-ID", part))
    }
    for wall, number in _slots(item, anchor):
        if wall in excluded or wall.date() in excluded:
            continue
        slot = dates.shifted(wall - anchor.wall)
        override = overrides.get(wall) or overrides.get(wall.date())
        if override is None:
            yield Occurrence(slot, slot, None, number)
        elif is_open(override):
            yield Occurrence(_overridden(slot, dates_of(item, override)), slot, override, number)


def _slots(item: Item, anchor: Time) -> Iterator[tuple[datetime, int | None]]:
    rule = item.main.text("RRULE")
    by_rule = enumerate(rules.expand(rule, anchor) if rule else [anchor.wall])
    keys = (slot_key(found, anchor) for found in all_times(item, "RDATE"))
    added = sorted(
        key if isinstance(key, datetime) else datetime.combine(key, anchor.wall.time())
        for key in keys
    )
    latest = None
    slots: Iterator[tuple[datetime, int | None]] = heapq.merge(
        ((wall, number) for number, wall in by_rule),
        ((wall, None) for wall in added if wall > anchor.wall),
        key=lambda slot: slot[0],
    )
    for wall, number in slots:
        if wall != latest:
            yield wall, number
        latest = wall


def all_times(item: Item, name: str) -> Iterator[Time]:
    for line in item.main.lines(name):
        yield from read_times(line, item.calendar)


def slot_key(found: Time, anchor: Time) -> date | datetime:
    """The occurrence that a time names: by its wall clock in the rule's zone, or by its day."""
    if found.is_date or anchor.is_date:
        return found.wall.date()
    return found.wall_in(anchor.zone)


def _overridden(slot: Dates, own: Dates) -> Dates:
    if own.due or not (own.start and slot.start and slot.due):
        return Dates(own.start or slot.start, own.due or slot.due)
    # Only its start was moved, so it keeps its length.
    moved = own.start.wall_in(slot.start.zone)
    if slot.start.is_date:
        moved = datetime.combine(moved, FIRST_SECOND)
    return Dates(own.start, slot.shifted(moved - slot.start.wall).due)
