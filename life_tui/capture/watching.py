"""Watches folders, Maildirs and mbox files, and retries the spool. A face calls it now and then."""

import os
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from life_tui.capture.delivery import Home, submit
from life_tui.capture.lead import CaptureReport, Lead
from life_tui.capture.place import Place
from life_tui.capture.reading import Reading
from life_tui.capture.research import ResearchFolder
from life_tui.capture.spool import Spool
from life_tui.errors import LifeError, Notice
from life_tui.settings.environment import Clock, Paths

SHORTEST_PAUSE, LONGEST_PAUSE = 1.0, 20.0

_IDLE_SHARE = 0.01
"""How much of a core looking for nothing may take."""


class Watcher:
    def __init__(
        self,
        paths: Paths,
        clock: Clock,
        named: Sequence[Path] = (),
        document_format: str | None = None,
        source: str | None = None,
    ) -> None:
        self._paths, self._clock, self._named = paths, clock, named
        self._format, self._source = document_format, source
        self._places: dict[Path, Place] = {}
        self._research: ResearchFolder | None = None
        self._standing: list[Notice] = []
        self._was_busy = False
        self.pause = SHORTEST_PAUSE
        """How many seconds to leave before the next look."""

    def look(self) -> CaptureReport:
        """Propose what is new. A warning that the last look gave is not given again."""
        started, self._was_busy = time.thread_time(), False
        try:
            # The settings are read afresh, so that turning capture off takes effect at once.
            proposed, warnings = self._look(Home.at(self._paths, self._clock))
        except LifeError as error:
            self._places.clear()  # back to the saved bookmarks, to read the same again
            self._research = None
            proposed, warnings = [], [Notice("capture_paused", f"Capture is paused. {error}")]
        idle = 0 if self._was_busy or proposed else (time.thread_time() - started) / _IDLE_SHARE
        self.pause = min(LONGEST_PAUSE, max(SHORTEST_PAUSE, idle))
        fresh = [warning for warning in warnings if warning not in self._standing]
        self._standing = warnings
        return CaptureReport(proposed, fresh)

    def roots(self, home: Home) -> list[Path]:
        watched = (*home.settings.capture.watch, *self._named)
        return list(dict.fromkeys(Path(os.path.realpath(root)) for root in watched))

    def _look(self, home: Home) -> CaptureReport:
        if not home.settings.capture.enabled:
            return submit(home, [])
        now = home.now()
        lifetime = timedelta(hours=home.settings.capture.expire_hours)
        reading = Reading(home.settings, now, self._format, self._source)
        leads: list[Lead] = []
        missing, moved_on = [], []
        for root in self.roots(home):
            if not os.path.exists(root):  # noqa: PTH110 - it never raises
                missing.append(_missing(root))
                continue
            if root not in self._places:
                self._places[root] = Place(root, home.paths, now.instant, lifetime)
            place = self._places[root]
            leads += place.look(reading)
            if place.has_moved_on:
                moved_on.append(place)
        with reading.apart("the research folder"):
            leads += self._research_leads(home)
        self._was_busy = bool(moved_on)
        has_work = leads or Spool(home.paths.spool).batches()
        proposed, warnings = submit(home, leads) if has_work else CaptureReport([], [])
        # Only now that the leads are safe: after a crash they are read again, never skipped.
        for place in moved_on:
            with reading.apart("the bookmarks"):
                place.bookmarks.save()
        return CaptureReport(proposed, [*warnings, *missing, *reading.warnings])

    def _research_leads(self, home: Home) -> list[Lead]:
        root = home.settings.research.dir
        if root is None or not root.exists():  # the first issue makes it
            return []
        if self._research is None or self._research.root != root:
            self._research = ResearchFolder(root)
        return self._research.look(home)


def _missing(root: Path) -> Notice:
    return Notice("missing_folder", f"Cannot watch {root}: it is not there. Check the name.")
