"""The top line: the tabs, the day, the career floor, and where the tasks are kept."""

from textual.content import Content
from textual.widget import Widget

from life_tui.domain import wording
from life_tui.domain.policy import CareerFloor
from life_tui.ui import text
from life_tui.ui.desk import Desk

TABS = {"today": "Today"}


class TopBar(Widget):
    def __init__(self, desk: Desk, current: str) -> None:
        super().__init__()
        self._desk, self._current = desk, current

    def render(self) -> Content:
        board = self._desk.board
        tabs = [self._tab(action, name) for action, name in TABS.items()]
        state = [
            text.line(wording.full_moment(board.now.today, board.now)),
            _floor(board.floor),
            text.line(
                ("demo: nothing is kept", text.WARNING)
                if self._desk.demo
                else ("on this machine", text.MUTED)
            ),
        ]
        left = text.joined([("Life", text.KEY), *tabs], "   ")
        return text.spread(left, text.joined(filter(None, state), "   "), self.size.width)

    def _tab(self, action: str, name: str) -> Content:
        style = "bold underline" if action == self._current else text.MUTED
        label = text.line((f"{self._desk.keymap.key(action)} ", text.MUTED), (name, style))
        return text.clickable(label, action)


def _floor(floor: CareerFloor) -> Content:
    if floor.met:
        return text.line(("career ✓", text.GOOD))
    if floor.waived:
        return text.line(("career waived", text.MUTED))
    return text.line(("career ○", text.WARNING)) if floor.applies else text.BLANK
