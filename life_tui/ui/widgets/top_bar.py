"""The top line: the tabs, the timer, the day, the career floor, and the state of sync."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content
from textual.widget import Widget

from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.domain.policy import CareerFloor
from life_tui.domain.work import Timer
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
        day = text.line(wording.full_moment(board.now.today, board.now))
        facts = [part for part in (_floor(board.floor), self._sync()) if part]
        for gap, name, state in self._layouts(day, facts):
            left = text.joined([*name, *tabs], gap)
            right = text.joined(filter(None, state), gap)
            if left.cell_length + 2 + right.cell_length <= self.size.width:
                break
        return text.spread(left, right, self.size.width)

    def _layouts(
        self, day: Content, facts: list[Content]
    ) -> Iterator[tuple[str, list[Content], list[Content]]]:
        """From the roomiest to the tightest: what matters least goes first."""
        board, name = self._desk.board, [text.line(("Life", text.KEY))]
        timer = partial(_timer, board.timers, board.now)
        yield "   ", name, [timer(titled=True), day, *facts]
        yield "   ", name, [timer(), day, *facts]
        yield "  ", name, [timer(), day, *facts]
        yield "  ", name, [timer(), *facts]
        yield "  ", [], [timer(), *facts]
        yield "  ", [], [timer(), *facts[-1:]]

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


def _timer(timers: Sequence[Timer], now: Now, *, titled: bool = False) -> Content:
    if not timers:
        return text.BLANK
    latest, others = timers[0], f" +{len(timers) - 1}" if timers[1:] else ""
    time = (f"▶ {wording.minutes(latest.minutes(now.instant))}", text.GOOD)
    if latest.was_forgotten(now.instant):
        time = (f"▶ {wording.span(now.instant - latest.since)}?", text.WARNING)
    title = text.line(f" {latest.task.title[:80]}").truncate(25, ellipsis=True)
    return text.line(time, title if titled else "", (others, text.MUTED))


def _floor(floor: CareerFloor) -> Content:
    if floor.met:
        return text.line(("career ✓", text.GOOD))
    if floor.waived:
        return text.line(("career waived", text.MUTED))
    return text.line(("career ○", text.WARNING)) if floor.applies else text.BLANK
