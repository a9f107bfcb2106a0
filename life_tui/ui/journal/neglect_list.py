"""The tasks that have been blocked for long, or have gone stale."""

from collections.abc import Hashable

from textual.content import Content

from life_tui.domain import charts
from life_tui.domain.review import Neglect, Neglected
from life_tui.ui import text
from life_tui.ui.journal.headed_list import HeadedList


class NeglectList(HeadedList[Neglect]):
    def __init__(self) -> None:
        super().__init__(id="neglected")
        self.add_class("pane")

    def show_neglected(self, found: Neglected, *, may_move: bool) -> None:
        rows: list[Neglect | Content] = []
        for heading, listed in charts.headed(found):
            rows += [text.line((heading, text.STRONG)), *listed]
        nothing = text.line(("Nothing is stale, or blocked for long.", text.MUTED))
        self.border_title = text.line(f"Neglected {sum(map(len, found)):,}")
        self.show(rows or [nothing], may_move=may_move)

    def identity(self, entry: Neglect) -> Hashable:
        return entry.task.key

    def draw_entry(self, entry: Neglect, width: int) -> Content:
        title = text.line("  ", entry.task.title[:width]).truncate(width * 2 // 3, ellipsis=True)
        return text.joined([title, (charts.neglect_in_words(entry)[:width], text.MUTED)])
