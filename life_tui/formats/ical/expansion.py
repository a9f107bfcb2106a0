"""Expands an event item into its occurrences: a series only for the days around a given one."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from life_tui.domain.events import Days, Occurrence
from life_tui.domain.moments import DAY
from life_tui.formats.ical import events, rules
from life_tui.formats.ical.events import DAWN, DOOM, Event
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.series import all_times, covers_rest, slot_key, wall_of
from life_tui.formats.ical.times import FIRST_SECOND, Time, parse_duration, read_time

LOOK_BACK, LOOK_AHEAD = 31 * DAY, 366 * DAY
MOST_SLOTS = 2_000
"""A series with more than this in a year is expanded one day at a time."""

_ZONE_MARGIN = 3 * DAY


class Expansion(NamedTuple):
    occurrences: list[Occurrence]
    covered: Days = Days(date.min, date.max)
    """Every occurrence that may touch one of these days is there."""
    span: Days | None = None
    """The days that a series can touch. None if nothing is left to expand."""


def expand(item: Item, around: date) -> Expansion:
    main, *overrides = read = events.read_events(item)
    try:
        if main.start and events.repeats(main.part):
            return _Series(main, main.start, overrides).expand(around)
        return Expansion([found for event in read for found in event.once()])
    except OverflowError:
        return Expansion([*main.doubt("it lasts or moves by centuries", DAWN, DOOM)])


class _Series:
    """A repeating event, worked out on the wall clock of its own zone.

    recurring-ical-events applies the exceptions and the overrides. It is handed neither text nor
    zones nor rules, because it gives up on a whole series for one bad value, shares the zones'
    names between items, and follows a rule without a limit.
    """

    def __init__(self, main: Event, first: Time, overrides: list[Event]) -> None:
        self._item, self._main = main.item, main
        if first.zone is UTC and (zone := events.calendar_zone(self._item)):
            first = Time(first.wall_in(zone), zone=zone)
        self._first = first
        self._apart: list[Occurrence] = []
        """Doubts, and overrides that cannot be matched with a slot."""
        self._overrides: list[tuple[datetime, Time, Event]] = []
        for event in overrides:
            if event.start and (named := self._item.time("RECURRENCE-ID", event.part)):
                self._overrides.append((self._slot(named), event.start, event))
            else:
                self._apart += event.once()
        self._added = dict(self._read_added())
        every = [main, *overrides, *self._added.values()]
        moves = (
            abs(self._slot(at) - slot) for slot, at, e in self._overrides if covers_rest(e.part)
        )
        longest = max(event.length.nominal for event in every)
        self._reach = longest + max(moves, default=timedelta()) + _ZONE_MARGIN
        """How far from its slot an occurrence can be felt."""

    def expand(self, around: date) -> Expansion:
        covered = Days(around - LOOK_BACK, around + LOOK_AHEAD)
        every_slot = sorted({self._first.wall, *self._added, *self._ruled(covered.last)})
        slots = self._near(every_slot, covered)
        if len(slots) > MOST_SLOTS:
            covered = Days(around, around)
            slots = self._near(slots, covered)
        found = [*self._placed(slots), *self._apart]
        reached = [every_slot[0].date() - self._reach, every_slot[-1].date() + self._reach]
        reached += (day for one in found for day in one.days)
        wanted = [one for one in found if one.days.overlaps(covered)]
        return Expansion(wanted, covered, Days(min(reached), max(reached)))

    def _near(self, slots: list[datetime], days: Days) -> list[datetime]:
        first, last = days.first - self._reach, days.last + self._reach
        return [slot for slot in slots if first <= slot.date() <= last]

    def _slot(self, named: Time) -> datetime:
        return wall_of(slot_key(named, self._first), self._first)

    def _ruled(self, last_day: date) -> Iterator[datetime]:
        """The rules' slots up to that day. A rule that goes on adds its last, or else DOOM."""
        beyond = last_day + self._reach
        for rule in filter(None, (line.text.strip() for line in self._main.part.lines("RRULE"))):
            slot = self._first.wall
            try:
                for slot in rules.expand(rule, self._first):
                    if slot.date() > beyond:
                        yield max(slot, self._end_of(rule))
                        break
                    yield slot
            except rules.UnusableRule as error:
                end = max(slot, self._end_of(rule)) + self._main.length.nominal + DAY
                self._apart += self._main.doubt(str(error), self._on_clock(slot).moment, end)

    def _end_of(self, rule: str) -> datetime:
        with suppress(ValueError):
            if until := rules.until_of(rule, self._first):
                return until
        return datetime.combine(DOOM, FIRST_SECOND)

    def _on_clock(self, slot: datetime) -> Time:
        return self._first._replace(wall=slot)

    def _read_added(self) -> Iterator[tuple[datetime, Event]]:
        """The RDATEs. One that is a period has a length of its own."""
        main, calendar = self._main, self._item.calendar
        for line in main.part.lines("RDATE"):
            for value in line.list_items:
                begins, _, ends = value.partition("/")
                start, end = (read_time(line._replace(value=v), calendar) for v in (begins, ends))
                if start is None:
                    self._apart += main.doubt("one of its RDATEs cannot be read", DAWN, DOOM)
                    continue
                length = events.length_between(start, end) if end else parse_duration(ends)
                has_own = length and length.nominal > timedelta() and not self._first.is_date
                yield (
                    self._slot(start),
                    main._replace(length=length) if length and has_own else main,
                )

    def _placed(self, slots: list[datetime]) -> Iterator[Occurrence]:
        """What becomes of these slots, and every override wherever it lies."""
        import icalendar
        from recurring_ical_events import EventAdapter, Series

        excluded = [slot_key(found, self._first) for found in all_times(self._item, "EXDATE")]
        # The UID comes back with each occurrence, and here tells which override shaped it.
        parts = [icalendar.Event(UID=number) for number in range(len(self._overrides) + 1)]
        *moved, core = parts
        core.add("DTSTART", self._first.wall)
        for name, values in (("RDATE", slots), *(("EXDATE", [key]) for key in excluded)):
            core.add(name, values)
        for part, (slot, start, event) in zip(moved, self._overrides, strict=True):
            part.add("DTSTART", self._slot(start))
            part.add(
                "RECURRENCE-ID", slot, {"RANGE": "THISANDFUTURE"} if covers_rest(event.part) else {}
            )
        series = Series([EventAdapter(part) for part in parts])
        for found in series.between(datetime(500, 1, 1), datetime(9500, 1, 1)):
            number, wall = int(found.uid), found.start
            assert isinstance(wall, datetime)
            if number == len(moved):
                yield from self._added.get(wall, self._main).at(self._on_clock(wall))
            else:
                _, start, event = self._overrides[number]
                later = wall - self._slot(start)
                yield from event.at(start.shifted(later, self._first.zone) if later else start)
