"""A list of one-line entries under headings, whose cursor stays on its entry."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from textual.content import Content

from life_tui.ui import text
from life_tui.ui.widgets.row_list import RowList

T = TypeVar("T")


class HeadedList(RowList, Generic[T]):
    """A row that is already `Content` is only text. The others are drawn when they are in view."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._rows: Sequence[T | Content] = ()

    def identity(self, entry: T) -> Hashable:
        raise NotImplementedError

    def draw_entry(self, entry: T, width: int) -> Content:
        raise NotImplementedError

    @property
    def current(self) -> T | None:
        row = None if self.cursor is None else self._rows[self.cursor]
        return None if isinstance(row, Content) else row

    def show(self, rows: Sequence[T | Content], *, may_move: bool) -> None:
        """If the cursor's entry has gone, it moves to a neighbour only if it `may_move`."""
        current, was_empty = self.current, all(isinstance(row, Content) for row in self._rows)
        self._rows = rows
        self.rows_changed()
        if current is not None and (at := self._row_of(self.identity(current))) is not None:
            self.select(at)
        elif may_move or was_empty:
            self.select(self.cursor or 0)
        elif current is not None:
            self.park()

    def _row_of(self, identity: Hashable) -> int | None:
        for at, row in enumerate(self._rows):
            if not isinstance(row, Content) and self.identity(row) == identity:
                return at
        return None

    @property
    def row_count(self) -> int:
        return len(self._rows)

    def entry_at(self, row: int) -> int | None:
        return None if isinstance(self._rows[row], Content) else row

    def draw(self, row: int, width: int) -> Content:
        entry = self._rows[row]
        drawn = entry if isinstance(entry, Content) else self.draw_entry(entry, width)
        return text.fitted(drawn, width)
