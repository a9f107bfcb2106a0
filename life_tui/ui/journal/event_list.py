"""A day's events, or what a search has found."""

from collections.abc import Hashable
from datetime import date
from itertools import groupby

from textual.content import Content

from life_tui.domain import wording
from life_tui.queries.board import Board
from life_tui.queries.journal import MOST_FOUND, Fate, Found, Line, Note
from life_tui.ui import text
from life_tui.ui.journal.headed_list import HeadedList

_LONGEST = 300
_SHORTEST_TITLE = 16


class EventList(HeadedList[Line | Note]):
    def __init__(self, board: Board) -> None:
        super().__init__(id="event-list")
        self._board = board

    def show_day(self, lines: list[Line], *, may_move: bool) -> None:
        nothing = text.line(("Nothing was recorded on this day.", text.MUTED))
        self.show([*lines] or [nothing], may_move=may_move)

    def show_found(self, found: Found, *, may_move: bool) -> None:
        rows: list[Line | Note | Content] = []
        if found.notes:
            rows += [text.line(("In tasks' notes", text.STRONG)), *found.notes]
        for day, lines in groupby(found.lines, key=lambda line: line.event.day):
            rows += [self._heading(day), *lines]
        if found.is_cut:
            rows.append(text.line((f"Only the latest {MOST_FOUND}. Add a word.", text.MUTED)))
        self.show(rows or [text.line(("Nothing matches.", text.MUTED))], may_move=may_move)

    def _heading(self, day: date) -> Content:
        return text.line((wording.full_moment(day, self._board.now), text.STRONG))

    def identity(self, entry: Line | Note) -> Hashable:
        return entry.key if isinstance(entry, Note) else entry.event.id

    @property
    def clipped(self) -> Content | None:
        """All of the line under the cursor, if its row cannot hold it."""
        whole = self.current and self.draw_entry(self.current, 3 * _LONGEST)
        return whole if whole and whole.cell_length > self.text_width else None

    def on_resize(self) -> None:
        self.post_message(self.Moved(self))

    def draw_entry(self, entry: Line | Note, width: int) -> Content:
        if isinstance(entry, Note):
            return _titled(text.BLANK, entry.title, text.line((entry.excerpt, text.MUTED)), width)
        lead = text.line((f"{self._board.now.local(entry.at):%H:%M} ", text.MUTED))
        words = entry.words[:_LONGEST]
        if entry.fate is not Fate.STANDS:
            lead = text.line(lead, (f"({entry.fate}) ", text.WARNING))
            said = text.line((words, f"strike {text.MUTED}"))
        else:
            said = text.line((words, text.MUTED if entry.title else ""))
        return _titled(lead, entry.title, said, width) if entry.title else lead + said


def _titled(lead: Content, title: str, said: Content, width: int) -> Content:
    """The title gives way to what is said of it, but never entirely."""
    room = max(_SHORTEST_TITLE, width - lead.cell_length - said.cell_length - 3)
    name = text.line(title[:_LONGEST]).truncate(room, ellipsis=True)
    return lead + text.joined([name, said])
