"""The timeline. Longer stretches get more rows, as far as the pane has them."""

from collections.abc import Hashable, Iterable, Sequence

from textual.content import Content

from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.domain.timeline import Entry, Sort, clashes
from life_tui.errors import Notice
from life_tui.ui import text
from life_tui.ui.widgets.card_list import Card, CardList

# A different rule for each, so that they can be told apart without colour.
_LOOKS = {
    Sort.BUSY: ("█", "$text-accent", text.STRONG),
    Sort.BLOCK: ("┃", "$text-primary", ""),
    Sort.PROPOSED: ("┇", text.WARNING, "italic"),
    Sort.ASIDE: ("╎", text.MUTED, text.MUTED),
    Sort.FREE: ("│", "$faint", text.MUTED),
}
_MINUTES_A_ROW = (15, 20, 30, 45, 60, 120, 24 * 60)
_MOST_ROWS = 8
_ROOM_FOR_ENDS = 45


class TimelinePane(CardList):
    def __init__(self) -> None:
        super().__init__(id="timeline")
        self.add_class("pane")
        self._entries: Sequence[Entry] = ()
        self._notes: Sequence[Notice] = ()
        self._now: Now | None = None

    @property
    def current(self) -> Entry | None:
        return next((entry for entry in self._entries if _key(entry) == self.selected_key), None)

    def show(
        self, entries: Sequence[Entry], notes: Sequence[Notice], now: Now, *, may_move: bool
    ) -> None:
        self._entries, self._notes, self._now = entries, notes, now
        self.lay_out(may_move=may_move)

    def go_to_first(self, sort: Sort) -> None:
        if entry := next((entry for entry in self._entries if entry.sort is sort), None):
            self.go_to(_key(entry))

    def cards(self, width: int) -> Iterable[Card]:
        now = self._now
        if now is None:
            return []
        notes = [
            line
            for note in self._notes
            for line in text.wrapped(text.line((note.message, text.WARNING)), width)
        ]
        if not self._entries:
            notes.append(text.line(("Nothing is on the calendar.", text.MUTED)))
        room = self.size.height - len(notes)
        fitting = (m for m in _MINUTES_A_ROW if sum(_rows(e, m) for e in self._entries) <= room)
        scale = next(fitting, _MINUTES_A_ROW[-1])
        drawn = (
            Card(_lines(entry, self._entries, _rows(entry, scale), now, width), _key(entry))
            for entry in self._entries
        )
        return [Card(notes), *drawn]


def _key(entry: Entry) -> Hashable:
    """A block keeps its key as it moves, and so keeps the cursor."""
    if block := entry.block:
        return entry.sort, block.key or (block.task and block.task.key)
    return (
        entry.sort,
        entry.title if entry.sort is not Sort.FREE else "",
        entry.span.end if entry.sort is not Sort.NOW else None,
    )


def _rows(entry: Entry, minutes_a_row: int) -> int:
    is_timed = entry.sort in _LOOKS and entry.sort is not Sort.ASIDE
    return max(1, min(_MOST_ROWS, round(entry.span.minutes / minutes_a_row))) if is_timed else 1


def _lines(entry: Entry, among: Sequence[Entry], rows: int, now: Now, width: int) -> list[Content]:
    clock = entry.when(now)
    if entry.sort is Sort.NOW:
        return [text.line((f"{clock} ── now {'─' * (width - 13)}", text.ERROR))]
    if entry.sort is Sort.BANNER:
        return [text.fitted(text.line(("all day ", text.MUTED), (entry.title, "italic")), width)]
    clock = clock.ljust(len("00:00–00:00")) if width >= _ROOM_FOR_ENDS else clock[: len("00:00")]
    sign, colour, style = _LOOKS[entry.sort]
    rule = text.line(" ", (sign, colour), " ")
    task = entry.block and entry.block.task
    title = "free" if entry.sort is Sort.FREE else entry.title[:200] or "(no title)"
    done = ("✓ ", text.GOOD) if task and not task.open else ""
    clash = ("△ clash ", text.WARNING) if clashes(entry, among) else ""
    first = text.line((clock, text.MUTED), rule, clash, done, (title, style))
    length = text.line((wording.minutes(entry.span.minutes), text.MUTED))
    return [text.spread(first, length, width), *[text.line(" " * len(clock), rule)] * (rows - 1)]
