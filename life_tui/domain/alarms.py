"""A task's alarms, and when one is ringing."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from life_tui.domain import wording
from life_tui.domain.moments import Now

RINGS_FOR = timedelta(days=30)
"""Longer than a holiday. An import or a first sync may bring years of unanswered alarms."""


class Alarm(NamedTuple):
    at: datetime
    """When it first rings. Without a zone, that is the viewer's time."""
    repeats: int = 0
    pause_seconds: int = 0
    acknowledged: datetime | None = None
    """When another client last silenced it."""

    def latest_ring(self, now: Now) -> datetime | None:
        """The last time that it has rung, unless that was acknowledged."""
        ring = now.begins(self.at)
        if ring > now.instant:
            return None
        if self.repeats:
            pause = timedelta(seconds=self.pause_seconds)
            ring += pause * min(self.repeats, (now.instant - ring) // pause)
        return None if self.acknowledged and self.acknowledged >= ring else ring


def ringing_since(alarms: Iterable[Alarm], now: Now) -> datetime | None:
    ring = max(filter(None, (alarm.latest_ring(now) for alarm in alarms)), default=None)
    return ring if ring and now.instant - ring < RINGS_FOR else None


def in_words(alarm: Alarm, now: Now) -> str:
    words = wording.near_moment(alarm.at, now)
    if alarm.repeats:
        pause = wording.span(timedelta(seconds=max(60, alarm.pause_seconds)))
        words += f", then {wording.count(alarm.repeats, 'more time')}, {pause} apart"
    return words
