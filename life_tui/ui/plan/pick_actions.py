"""Putting the day's picks in order."""

from collections.abc import Sequence

from life_tui.commands import planning
from life_tui.domain.task import Task
from life_tui.ui.tab import Tab


class PickActions:
    def __init__(self, tab: Tab, picks: Sequence[Task], chosen: Task) -> None:
        self._tab, self._picks, self._at = tab, list(picks), picks.index(chosen)

    def do_later(self, by: int = 1) -> None:
        picks, at = self._picks, self._at
        if 0 <= at + by < len(picks):
            picks.insert(at + by, picks.pop(at))
            self._tab.report(planning.order_picks(self._tab.desk.workspace, picks))

    def do_earlier(self) -> None:
        self.do_later(-1)
