"""The list of tasks, with its folds and marks."""

from collections.abc import Sequence

from textual.content import Content

from life_tui.domain.outline import Heading, Row, outline
from life_tui.domain.task import Task
from life_tui.queries.board import Board
from life_tui.ui import text
from life_tui.ui.today.task_rows import task_row
from life_tui.ui.widgets.row_list import RowList

_HEADING_STYLES = {"Overdue": f"bold {text.ERROR}", "Today": f"bold {text.WARNING}"}


class TaskList(RowList):
    def __init__(self, board: Board) -> None:
        super().__init__(id="task-list")
        self._board = board
        self._listed: Sequence[Task] = ()
        self._rows: list[Heading | Row] = []
        self._folded: set[int] = set()
        self._when_empty: list[Content] = []
        self._empty_lines: list[Content] = []
        self.marked: set[int] = set()

    @property
    def current_row(self) -> Row | None:
        row = None if self.cursor is None else self._rows[self.cursor]
        return row if isinstance(row, Row) else None

    @property
    def current(self) -> Task | None:
        return row.task if (row := self.current_row) else None

    @property
    def chosen(self) -> list[Task]:
        """What an action applies to: the marked tasks, or else the one under the cursor."""
        if self.marked:
            return [task for task in self._listed if task.key in self.marked]
        return [self.current] if self.current else []

    def show(self, tasks: Sequence[Task], when_empty: list[Content], *, may_move: bool) -> None:
        """The cursor stays on its task. If that has gone, it moves on only if it `may_move`."""
        current, was_empty = self.current, not self._rows
        self._listed, self._when_empty = tasks, when_empty
        if self.marked:  # a mark that cannot be seen must not be acted on
            self.marked &= {task.key for task in tasks}
        self._rows = outline(tasks, self._board.now, self._folded)
        self._wrap_empty_text()
        self.rows_changed()
        if current and (at := self._row_of(current.key)) is not None:
            self.select(at)
        elif may_move or was_empty:
            self.select(self.cursor or 0)
        elif current:
            self.park()

    def go_to(self, key: int) -> bool:
        """Put the cursor on a task, unfolding to reach it. Returns whether it is in this list."""
        if self._row_of(key) is None and any(task.key == key for task in self._listed):
            self._folded.clear()
            self._lay_out_again()
        if (at := self._row_of(key)) is not None:
            self.select(at)
        return at is not None

    def _row_of(self, key: int) -> int | None:
        rows = enumerate(self._rows)
        return next((at for at, row in rows if isinstance(row, Row) and row.task.key == key), None)

    def _lay_out_again(self) -> None:
        self.show(self._listed, self._when_empty, may_move=True)

    def _wrap_empty_text(self) -> None:
        lines = [] if self._rows else [text.BLANK, *self._when_empty]
        self._empty_lines = [part for one in lines for part in text.wrapped(one, self.text_width)]

    def on_resize(self) -> None:
        self._wrap_empty_text()
        self.rows_changed()

    @property
    def row_count(self) -> int:
        return len(self._rows or self._empty_lines)

    def entry_at(self, row: int) -> int | None:
        return row if self._rows and isinstance(self._rows[row], Row) else None

    def draw(self, row: int, width: int) -> Content:
        if not self._rows:
            return self._empty_lines[row]
        entry = self._rows[row]
        if isinstance(entry, Row):
            return task_row(entry, self._board, width, marked=entry.task.key in self.marked)
        return text.line((entry, _HEADING_STYLES.get(entry, f"bold {text.MUTED}")))

    def do_fold(self) -> None:
        """On a subtask without any of its own, this folds its parent."""
        row = self.current_row
        if row is None:
            return
        if not row.subtasks and row.depth:
            above = (other for other in self._rows[self.cursor :: -1] if isinstance(other, Row))
            row = next(other for other in above if row and other.depth < row.depth)
            self.go_to(row.task.key)
        if row.subtasks:
            self._folded ^= {row.task.key}
            self._lay_out_again()

    def toggle_mark(self) -> None:
        if self.current:
            self._mark(self.marked ^ {self.current.key})

    def do_mark(self) -> None:
        self.toggle_mark()
        self.do_down()

    def do_mark_all(self) -> None:
        every = {task.key for task in self._listed}
        self._mark(set() if self.marked == every else every)

    def clear_marks(self) -> None:
        self._mark(set())

    def _mark(self, keys: set[int]) -> None:
        self.marked = keys
        self.redraw()
        self.post_message(self.Moved(self))
