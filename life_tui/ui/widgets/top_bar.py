"""The top line: the tabs, the day, the career floor, and how things stand with the servers."""

from textual.content import Content
from textual.widget import Widget

from life_tui.domain import wording
from life_tui.domain.policy import CareerFloor
from life_tui.queries.sync_state import Standing
from life_tui.ui import text
from life_tui.ui.desk import Desk
from life_tui.ui.tabs import TITLES

_SYNC_STYLES = {Standing.OFFLINE: text.WARNING, Standing.ATTENTION: f"bold {text.ERROR}"}


class TopBar(Widget):
    def __init__(self, desk: Desk, current: str) -> None:
        super().__init__()
        self._desk, self._current = desk, current

    def render(self) -> Content:
        board = self._desk.board
        tabs = [self._tab(action, name) for action, name in TITLES.items()]
        left = text.joined([("Life", text.KEY), *tabs], "   ")
        day = text.line(wording.full_moment(board.now.today, board.now))
        state = [part for part in (day, _floor(board.floor), self._sync()) if part]
        while True:  # what matters least comes first, and goes first
            right = text.joined(state, "   ")
            if len(state) == 1 or left.cell_length + 2 + right.cell_length <= self.size.width:
                return text.spread(left, right, self.size.width)
            del state[0]

    def _sync(self) -> Content:
        desk, state = self._desk, self._desk.board.sync
        if desk.demo:
            return text.line(("demo", text.WARNING))
        if desk.sync.activity:
            return text.line((desk.sync.activity, text.MUTED))
        words = text.line(
            (state.in_words(desk.board.now), _SYNC_STYLES.get(state.standing, text.MUTED))
        )
        if state.standing is Standing.ATTENTION:
            key = text.line((f"{desk.keymap.key('attention')} ", text.KEY))
            return text.clickable(key + words, "attention")
        return text.clickable(words, "sync")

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
