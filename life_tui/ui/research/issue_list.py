"""The list of issues, two lines each."""

from collections.abc import Sequence

from textual.content import Content

from life_tui.domain.research.standing import Standing
from life_tui.research.shelf import Issue
from life_tui.ui import text
from life_tui.ui.widgets.row_list import RowList

_LOOKS = {
    Standing.DAMAGED: ("△", text.ERROR),
    Standing.STALLED: ("✗", text.ERROR),
    Standing.BLOCKED: ("⊘", text.WARNING),
    Standing.FLAGGED: ("△", text.WARNING),
    Standing.LEGACY: ("◌", text.WARNING),
    Standing.ACTIVE: ("●", "$text-primary"),
    Standing.COMPLETE: ("✓", text.GOOD),
}


def state_line(issue: Issue) -> Content:
    tree = issue.tree
    where = [f"round {tree.round}", tree.current_stage] if tree else []
    locked = ["locked"] if issue.holder else []
    standing = (issue.standing, _LOOKS[issue.standing][1])
    return text.joined([standing, *((words, text.MUTED) for words in [*where, *locked])])


class IssueList(RowList):
    def __init__(self) -> None:
        super().__init__(id="issue-list")
        self._issues: Sequence[Issue] = ()

    @property
    def current(self) -> Issue | None:
        return None if self.cursor is None else self._issues[self.cursor // 2]

    def show(self, issues: Sequence[Issue], wanted: int | None = None) -> None:
        """The cursor stays on its issue, wherever that now sorts, unless another is wanted."""
        wanted = wanted or (self.current.number if self.current else None)
        self._issues = issues
        self.rows_changed()
        self.select(2 * next((at for at, one in enumerate(issues) if one.number == wanted), 0))

    @property
    def row_count(self) -> int:
        return 2 * len(self._issues)

    def entry_at(self, row: int) -> int | None:
        return row - row % 2

    def draw(self, row: int, width: int) -> Content:
        issue = self._issues[row // 2]
        if row % 2:
            return text.fitted(text.line("  ", state_line(issue)), width)
        title = issue.title[:200] or "(no title)"
        return text.fitted(
            text.line(_LOOKS[issue.standing], (f" #{issue.number} ", text.MUTED), title), width
        )
