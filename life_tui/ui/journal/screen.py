"""Lays out the Journal tab: a day's events, the week that ends on it, and what is neglected."""

from collections.abc import Iterator, Sequence
from datetime import date

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from life_tui.domain import charts
from life_tui.domain.moments import DAY
from life_tui.domain.review import WEEK_DAYS
from life_tui.errors import InvalidInput
from life_tui.queries import journal
from life_tui.queries.review import neglected, review_of
from life_tui.settings.actions import Scope
from life_tui.store import tasks
from life_tui.ui import text
from life_tui.ui.day_title import day_title
from life_tui.ui.desk import Desk
from life_tui.ui.journal.correcting import Correction
from life_tui.ui.journal.event_list import EventList
from life_tui.ui.journal.neglect_list import NeglectList
from life_tui.ui.journal.week_pane import WeekPane
from life_tui.ui.tab import Tab
from life_tui.ui.today.screen import TodayScreen
from life_tui.ui.today.task_actions import TaskActions
from life_tui.ui.widgets.hint_bar import HintBar
from life_tui.ui.widgets.line_input import LineInput
from life_tui.ui.widgets.row_list import RowList
from life_tui.ui.widgets.top_bar import TopBar

_EVENT_HINTS = {
    "day_before": "earlier",
    "day_after": "later",
    "next_pane": "week",
    "correct": "correct",
    "filter": "search",
    "to_task": "go to task",
    "undo": "undo",
}
_WEEK_HINTS = {
    "previous_view": "week before",
    "next_view": "week after",
    "next_pane": "neglected",
    "back_to_today": "today",
}
_NEGLECT_HINTS = {
    "done": "done",
    "block": "block/release",
    "queued": "queued",
    "someday": "someday",
    "pick": "pick",
    "postpone": "postpone",
    "cancel": "cancel",
    "undo": "undo",
}


class JournalScreen(Tab):
    NAME = "journal"
    AUTO_FOCUS = "#event-list"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.events, self.week, self.neglected = EventList(desk.board), WeekPane(), NeglectList()
        self._search = LineInput(placeholder="words in any event, or in notes", id="search")
        self._whole_line = Static(id="whole-line")
        self._pane = Vertical(
            self._search, self.events, self._whole_line, id="events", classes="pane"
        )
        self._lists: list[RowList] = [self.events, self.week, self.neglected]
        self._earlier_day: date | None = None
        self._drawn_from: object = None

    @property
    def day(self) -> date:
        """Today stays today when midnight passes."""
        return self._earlier_day or self.desk.board.now.today

    def compose(self) -> ComposeResult:
        yield TopBar(self.desk, self.NAME)
        yield Container(self._pane, self.week, self.neglected, id="journal")
        yield HintBar()

    def on_mount(self) -> None:
        self.set_focus(self.events)
        self.show(after_own_change=True)
        self.call_after_refresh(self.events.do_last)

    def show(self, *, after_own_change: bool) -> None:
        workspace, board = self.desk.workspace, self.desk.board
        self._show_week()  # a suggestion expires with no write
        source = workspace.store.generation(), board.now.today
        if source != self._drawn_from:
            self._drawn_from = source
            self._show_events(may_move=after_own_change)
            found = neglected(workspace, board.open_tasks(), board.ties)
            self.neglected.show_neglected(found, may_move=after_own_change)

    def _show_week(self) -> None:
        self.week.show(review_of(self.desk.workspace, self.day, WEEK_DAYS), self.desk.board.now)

    def _show_events(self, *, may_move: bool) -> None:
        workspace, now = self.desk.workspace, self.desk.board.now
        if typed := self._search.value.strip():
            self._pane.border_title, self._pane.border_subtitle = text.line("Search"), None
            self.events.show_found(journal.search(workspace, typed), may_move=may_move)
            return
        self._pane.border_title = day_title(self.day, now, "day_before", "day_after")
        self._pane.border_subtitle = text.line(
            (charts.day_in_words(review_of(workspace, self.day)), text.MUTED)
        )
        self.events.show_day(journal.day_lines(workspace, self.day), may_move=may_move)

    def scopes(self) -> Sequence[Scope]:
        own = {self.events: [Scope.JOURNAL_LINE], self.neglected: [Scope.TASK]}
        reached = (scope for pane in own if pane is self.focused for scope in own[pane])
        return *reached, Scope.JOURNAL, Scope.LIST, Scope.EVERYWHERE

    def performers(self) -> Iterator[object]:
        yield from (self, self.focused)
        if self.focused is self.neglected and (current := self.neglected.current):
            yield TaskActions(self, [current.task])
        yield from super().performers()

    def hints(self) -> list[Content]:
        if self.is_typing:
            return self.desk.keymap.fixed_hints(enter="to the results", esc="clear")
        by_pane: dict[object, dict[str, str]] = {
            self.week: _WEEK_HINTS,
            self.neglected: _NEGLECT_HINTS,
        }
        words = by_pane.get(self.focused, _EVENT_HINTS)
        return [self.desk.keymap.hint(*hint) for hint in words.items()]

    async def take_key(self, event: events.Key) -> bool:
        if not self.is_typing:
            return await super().take_key(event)
        leaves = event.key in ("enter", "escape", "tab", "down")
        if leaves:
            self._search_for("" if event.key == "escape" else self._search.value)
            self.set_focus(self.events)
        return leaves

    def on_input_changed(self) -> None:
        if self.is_typing:
            self._show_events(may_move=True)
            self.events.do_first()

    def on_descendant_focus(self) -> None:
        for pane in (self.week, self.neglected):
            self.set_class(self.focused is pane, f"-in-{pane.id}")
        self.show_hints()

    def on_row_list_moved(self) -> None:
        clipped = self.events.clipped
        self._whole_line.display = clipped is not None
        self._whole_line.update(clipped or "")

    async def on_row_list_clicked(self, click: RowList.Clicked) -> None:
        if click.twice:
            await self.perform("to_task" if self.focused is self.events else "edit")

    def _search_for(self, typed: str) -> None:
        self._search.value, self._search.display = typed, bool(typed.strip())
        self._show_events(may_move=True)
        self.events.do_first() if typed.strip() else self.events.do_last()

    def do_filter(self) -> None:
        self._search.display = True
        self.set_focus(self._search)

    def do_clear(self) -> None:
        self._search_for("")
        self.set_focus(self.events)

    def do_next_pane(self, by: int = 1) -> None:
        self.cycle_focus(self._lists, by)

    def do_previous_pane(self) -> None:
        self.do_next_pane(-1)

    def _turn_to(self, day: date) -> None:
        if day > self.day == self.desk.board.now.today:
            self.say("The journal ends today.")
        self._earlier_day = day if day < self.desk.board.now.today else None
        self._search_for("")
        self._show_week()

    def do_day_before(self) -> None:
        self._turn_to(self.day - DAY)

    def do_day_after(self) -> None:
        self._turn_to(self.day + DAY)

    def do_previous_view(self) -> None:
        self._turn_to(self.day - WEEK_DAYS * DAY)

    def do_next_view(self) -> None:
        self._turn_to(self.day + WEEK_DAYS * DAY)

    def do_back_to_today(self) -> None:
        self._turn_to(self.desk.board.now.today)

    async def do_correct(self) -> None:
        line = self.events.current
        if not (isinstance(line, journal.Line) and line.report):
            raise InvalidInput(
                "Choose an outcome, a time, a blocker or an exception that still stands. "
                "Anything else is undone, or changed on its task."
            )
        await Correction(self, line.report).ask()

    async def do_to_task(self) -> None:
        key = self.events.current.key if self.events.current else None
        task = tasks.by_key(self.desk.workspace.store, key) if key else None
        if task is None:
            raise InvalidInput("That task has been deleted." if key else "That is not one task.")
        today = await self.desk.open_tab("today")
        assert isinstance(today, TodayScreen), "that is its name"
        today.tasks.reveal(task)
