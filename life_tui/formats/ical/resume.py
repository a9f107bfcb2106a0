"""Takes up a new series where another program had got to."""

from collections.abc import Set
from datetime import timedelta
from itertools import islice

from life_tui.domain.moments import Moment, Now
from life_tui.domain.task import Status
from life_tui.formats.ical import series
from life_tui.formats.ical.item import TASK, Item
from life_tui.formats.ical.lines import Component, Line
from life_tui.formats.ical.patch import set_status
from life_tui.formats.ical.rules import MOST_STEPS
from life_tui.formats.ical.schedule import write_dates
from life_tui.formats.ical.series import Dates
from life_tui.formats.ical.times import Time

_CLOCK_CHANGE = timedelta(hours=1)


def resume(
    item: Item, closed: Set[int], due: Moment | None, until: Moment | None, now: Now
) -> None:
    """Begin at the first occurrence whose number is not `closed`, which is now `due` then.

    `until` is the latest that an occurrence may be due.
    """
    wanted = min(max(closed, default=-1) + 2, MOST_STEPS // 25)
    slots = [one.slot for one in islice(series.occurrences(item), max(1, wanted))]
    first = next((number for number in range(len(slots)) if number not in closed), len(slots) - 1)
    dates = write_dates(item, item.main, slots[first], now)
    later = (
        slot.anchor for number, slot in enumerate(slots) if number > first and number in closed
    )
    item.main.add(*(anchor.line("EXDATE") for anchor in later if anchor))
    if due and dates.due and abs(now.begins(due) - now.begins(dates.due.moment)) > _CLOCK_CHANGE:
        _move_first(item, dates, due, now)
    if until:
        _end_by(item, dates, until, is_open=due is not None, now=now)


def _move_first(item: Item, slot: Dates, due: Moment, now: Now) -> None:
    assert slot.anchor, "it has a due date"
    shared = (line for name in ("UID", "DTSTAMP", "SUMMARY") for line in item.main.lines(name))
    override = Component(TASK, [*shared, slot.anchor.line("RECURRENCE-ID")])
    moved = Time.of(due)
    waits = not series.has_bare_anchor(item) and slot.start
    start = slot.start if waits and now.begins(slot.anchor.moment) < now.begins(due) else moved
    item.calendar.append(override)
    item.overrides.append(override)
    write_dates(item, override, Dates(start, moved), now)


def _end_by(item: Item, dates: Dates, until: Moment, *, is_open: bool, now: Now) -> None:
    anchor, deadline = dates.anchor, dates.due or dates.anchor
    assert anchor and deadline, "a series has a date"
    if now.begins(deadline.moment) > now.begins(until) and not is_open:
        set_status(item.main, Status.COMPLETED, now.begins(until))
    # UNTIL bounds the start, which may be ahead of the deadline.
    last = now.local(until) - (now.local(deadline.moment) - now.local(anchor.moment))
    frame = last.replace(tzinfo=None) if anchor.is_floating else last
    value = Time.of(last.date() if anchor.is_date else frame).value
    item.main.put(Line.of("RRULE", f"{item.main.text('RRULE')};UNTIL={value}"))
