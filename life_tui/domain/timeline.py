"""A day from top to bottom: meetings, blocks, the gaps between them, and the present."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from life_tui.domain import wording
from life_tui.domain.day import STEP, Block, Day, Span, free_time, union, without
from life_tui.domain.events import Appointment
from life_tui.domain.moments import Now


class Sort(StrEnum):
    """In the order in which entries that begin together are listed."""

    BANNER = "all day"
    NOW = "now"
    END = "end"
    BUSY = "busy"
    ASIDE = "aside"
    RELEASED = "released"
    BLOCK = "block"
    PROPOSED = "proposed"
    FREE = "free"
    BREAK = "break"
    GAP = "gap"
    """Nothing is on, but it cannot be planned: it has passed, or is not working time."""


_MARKS = (Sort.NOW, Sort.END)
_FILLING = (Sort.BUSY, Sort.BLOCK, Sort.PROPOSED, Sort.FREE, Sort.BREAK)


class Entry(NamedTuple):
    span: Span
    sort: Sort
    title: str
    block: Block | None = None
    is_continued: bool = False
    """Whether it is only the rest of an entry that is listed earlier."""

    def when(self, now: Now) -> str:
        if self.sort is Sort.BANNER:
            return ""
        return self.span.in_words(now)[: 5 if self.span.start == self.span.end else None]


def timeline(day: Day, proposed: Sequence[Block], now: Now) -> list[Entry]:
    entries = [
        *(Entry(Span(one.start, one.end), Sort.BUSY, one.title) for one in day.busy),
        *map(_aside, day.asides),
        *(Entry(block.span, Sort.BLOCK, block.title, block) for block in day.blocks),
        *(Entry(block.span, Sort.PROPOSED, block.title, block) for block in proposed),
        *(Entry(block.span, Sort.RELEASED, block.title, block) for block in day.released),
        *_openings(Sort.FREE, day.gaps(proposed)),
        *_openings(Sort.BREAK, _breaks(day, now)),
    ]
    if day.hours:
        entries.append(Entry(Span(day.hours[-1].end, day.hours[-1].end), Sort.END, ""))
    if day.date == now.today:
        entries.append(Entry(Span(now.instant, now.instant), Sort.NOW, ""))
    return _in_order([*entries, *_openings(Sort.GAP, _gaps(entries))])


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    order = list(Sort).index
    return sorted(
        entries,
        key=lambda one: (
            one.sort is not Sort.BANNER,
            one.span.start,
            one.is_continued,
            order(one.sort),
        ),
    )


def _gaps(entries: Sequence[Entry]) -> Iterator[Span]:
    """From the end of each filled stretch to whatever is listed next."""
    starts = [one.span.start for one in entries if one.sort in (*_FILLING, *_MARKS)]
    for filled in union(one.span for one in entries if one.sort in _FILLING):
        if later := [start for start in starts if start >= filled.end]:
            yield Span(filled.end, min(later))


def with_continuations(entries: Sequence[Entry]) -> list[Entry]:
    """For a drawing in which each entry seems to last until the next.

    One that outlasts another within it is listed again from where that ends.
    """
    timed = [one for one in entries if one.sort not in (Sort.BANNER, *_MARKS)]
    continuations = []
    for at, entry in enumerate(timed):
        reached = entry.span.end
        following = timed[at + 1].span.start if at + 1 < len(timed) else None
        for outer in reversed(timed[:at]):
            if following and reached >= following:
                break
            if outer.sort in _FILLING and outer.span.end > reached:
                rest = Span(reached, outer.span.end)
                continuations.append(outer._replace(span=rest, is_continued=True))
                reached = rest.end
    return _in_order([*entries, *continuations])


def _openings(sort: Sort, spans: Iterable[Span]) -> list[Entry]:
    return [
        Entry(span, sort, wording.minutes(span.minutes))
        for span in spans
        if span.end - span.start >= STEP
    ]


def _breaks(day: Day, now: Now) -> list[Span]:
    """Between working hours, as far as nothing is on."""
    between = (Span(before.end, after.start) for before, after in pairwise(day.hours))
    return without(free_time(day.date, between, day.busy, now), (one.span for one in day.blocks))


def remark(entry: Entry, now: Now) -> str:
    """What became of a block."""
    if (block := entry.block) is None:
        return ""
    if entry.sort is Sort.RELEASED:
        return "not needed" if block.task else "task gone"
    return block.outcome or ("no outcome" if block.awaits_outcome(now) else "")


def clashes(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether it takes time that another meeting or block takes too."""
    taking = (Sort.BUSY, Sort.BLOCK)
    return entry.sort in taking and any(
        other.span.start < entry.span.end and entry.span.start < other.span.end
        for other in entries
        if other is not entry and other.sort in taking
    )


def _aside(one: Appointment) -> Entry:
    title = f"{one.title} (declined)" if one.declined else one.title
    return Entry(Span(one.start, one.end), Sort.BANNER if one.all_day else Sort.ASIDE, title)
