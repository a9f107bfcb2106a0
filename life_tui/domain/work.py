"""Time spent on tasks: the timer, and how far it is believed."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from life_tui.domain.journal import Event, Kind
from life_tui.domain.moments import MINUTE, Now
from life_tui.domain.task import Task

LONGEST_BELIEVED = timedelta(hours=4)
"""A timer that ran for longer was more likely forgotten than worked through."""
_TIME_TO_REPORT = timedelta(minutes=30)

MINUTES_KINDS = (Kind.WORKED, Kind.OUTCOME)
_ENDINGS = (Kind.STOPPED, Kind.COMPLETED, Kind.SKIPPED, Kind.CANCELLED)
TIMER_KINDS = (Kind.STARTED, *_ENDINGS, Kind.OUTCOME)


class Timer(NamedTuple):
    task: Task
    since: datetime

    def minutes(self, instant: datetime) -> int:
        """By the clock's minutes, so that it changes when everything else on screen does."""
        return max(0, (_whole_minute(instant) - _whole_minute(self.since)) // MINUTE)

    def was_forgotten(self, instant: datetime) -> bool:
        return self.minutes(instant) * MINUTE > LONGEST_BELIEVED

    def day(self, now: Now) -> date:
        """The day of the work: that of most of it or, if it was forgotten, that of its start."""
        if self.was_forgotten(now.instant):
            return now.day_of(self.since)
        return min(now.today, now.day_of(self.since + (now.instant - self.since) / 2))


def _whole_minute(instant: datetime) -> datetime:
    return instant.replace(second=0, microsecond=0)


def minutes_of(event: Event) -> int:
    return int((event.after or {}).get("minutes") or 0)


def running_since(events: Iterable[Event]) -> datetime | None:
    """From one task's events, oldest first. Minutes reported on the way are not timed again."""
    since, began_on = None, date.min
    for event in events:
        if event.kind is Kind.STARTED:
            since, began_on = event.at, event.day
        elif event.kind in _ENDINGS:
            since = None
        elif since and minutes_of(event) and event.day >= began_on:
            since = max(since, event.reported_at)
    return since


def timed_already(
    events: Iterable[Event], minutes: int, instant: datetime, day: date
) -> list[Event]:
    """Of one task's events, the timer's records of the work that is reported at that instant.

    A report for an earlier `day` says nothing of the work on a later one.
    """
    began = instant - max(minutes * MINUTE, _TIME_TO_REPORT)
    unreported: list[Event] = []
    for event in events:
        if event.day > day or not began < event.reported_at <= instant:
            continue
        if event.kind is Kind.OUTCOME:
            unreported.clear()
        elif event.kind is Kind.WORKED:
            unreported.append(event)
    return unreported
