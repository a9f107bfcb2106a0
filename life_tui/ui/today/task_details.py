"""The details of the task under the cursor."""

from collections.abc import Iterable

from textual.content import Content

from life_tui.domain.task import Task
from life_tui.queries.details import Details, task_details
from life_tui.ui import text
from life_tui.ui.desk import Desk
from life_tui.ui.widgets.card_list import Card, CardList

_LABEL_WIDTH = 10
_AROUND_HEADING = 9
_STYLES = {"Warning": text.WARNING, "Blocked": text.WARNING, "History": text.MUTED}
# The pane is redrawn at every step of the cursor. The full view shows the rest.
_MOST_LINES, _LONGEST_LINE = 30, 1000


class TaskDetails(CardList, can_focus=False):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="details")
        self._desk = desk
        self._details: Details | None = None
        self._title: str | None = None

    def show(self, task: Task | None) -> None:
        self._details = task and task_details(self._desk.workspace, task, self._desk.board.ties)
        self._title = task.title[:400] if task else None
        self.lay_out(may_move=False)
        self.scroll_home(animate=False, immediate=True)

    def rows_changed(self) -> None:
        super().rows_changed()
        self.border_title = None if self._title is None else self._heading(self._title)

    def _heading(self, title: str) -> Content:
        if self.row_count <= self.size.height:
            return text.line(f" {title} ")
        hint = self._desk.keymap.hint("details", "shows more").stylize("not bold")
        room = max(8, self.size.width - hint.cell_length - _AROUND_HEADING)
        return text.line(
            " ", text.joined([text.line(title).truncate(room, ellipsis=True), hint]), " "
        )

    def cards(self, width: int) -> Iterable[Card]:
        if self._details is None:
            return []
        short = {
            label: [line[:_LONGEST_LINE] for line in lines[:_MOST_LINES]]
            for label, lines in self._details.sections.items()
        }
        return [Card(detail_lines(self._details._replace(sections=short), width))]


def detail_lines(details: Details, width: int) -> list[Content]:
    lines = text.wrapped(text.joined(details.summary), width)
    for label, entries in details.sections.items():
        styled = (text.line((entry, _STYLES.get(label, ""))) for entry in entries)
        lines += text.labelled(text.line((f"{label:<{_LABEL_WIDTH}}", text.MUTED)), styled, width)
    return lines
