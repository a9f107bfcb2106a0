"""Lays out Today's three panes, and routes actions to the one that has the focus."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from life_tui.domain.outline import View
from life_tui.domain.task import Strength, Task
from life_tui.settings.actions import Scope
from life_tui.ui.desk import Desk
from life_tui.ui.tab import Tab
from life_tui.ui.today.alarm_bar import AlarmBar
from life_tui.ui.today.next_pane import NextPane
from life_tui.ui.today.suggested_pane import SuggestedPane
from life_tui.ui.today.tasks_pane import TasksPane
from life_tui.ui.widgets.hint_bar import HintBar
from life_tui.ui.widgets.row_list import RowList
from life_tui.ui.widgets.top_bar import TopBar

if TYPE_CHECKING:
    from life_tui.commands.change import Receipt
    from life_tui.ui.today.suggestion_actions import SuggestionActions

HOUSEKEEPING_DELAY, HOUSEKEEPING_INTERVAL = 0.5, 3600

_TASK_HINTS = {
    "add": "add",
    "done": "done",
    "start": "start",
    "edit": "edit",
    "filter": "filter",
    "next_view": "view",
    "window": "window",
    "suggested": "suggested",
    "undo": "undo",
}
_UNSORTED_HINTS = {
    "active": "active",
    "queued": "queued",
    "someday": "someday",
    "mark": "mark",
    "mark_all": "mark all",
    "filter": "filter",
    "next_view": "view",
    "undo": "undo",
}
_DONE_HINTS = {"done": "reopen", "filter": "filter", "next_view": "view", "undo": "undo"}
_NEXT_HINTS = {
    "done": "done",
    "start": "start",
    "window": "window",
    "energy": "energy",
    "why_not": "why not",
    "area": "area",
    "goals": "goals",
    "postpone": "postpone",
    "undo": "undo",
}
_SUGGESTED_HINTS = {
    "accept": "active",
    "accept_queued": "queued",
    "accept_someday": "someday",
    "accept_edited": "edit",
    "reject": "reject",
    "restore": "restore",
    "today": "tasks",
    "undo": "undo",
}
_CHANGE_HINTS = {"accept": "accept", "reject": "reject", "today": "tasks", "undo": "undo"}


class TodayScreen(Tab):
    NAME = "today"
    AUTO_FOCUS = "#task-list"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tasks = TasksPane(desk)
        self.next = NextPane(desk)
        self.suggested = SuggestedPane(desk)
        self._alarms = AlarmBar(self)
        self._lists: list[RowList] = [self.tasks.list, self.next, self.suggested]

    def compose(self) -> ComposeResult:
        yield TopBar(self.desk, self.NAME)
        yield Container(self.tasks, Vertical(self.next, self.suggested, id="side"), id="panes")
        yield self._alarms
        yield HintBar()

    def on_mount(self) -> None:
        self.set_focus(self.tasks.list)
        self.show(after_own_change=True)
        self.set_timer(HOUSEKEEPING_DELAY, self._keep_house)
        self.set_timer(HOUSEKEEPING_DELAY, self._watch_for_capture)

    def _watch_for_capture(self) -> None:
        from life_tui.ui.today.capture_watch import CaptureWatch

        CaptureWatch(self).look()

    async def _keep_house(self) -> None:
        await self.attempt(self._suggestion_actions().forget_old_text)
        self.set_timer(HOUSEKEEPING_INTERVAL, self._keep_house)

    def show(self, *, after_own_change: bool) -> None:
        self.tasks.show(may_move=after_own_change)
        self._alarms.show()
        self.suggested.show(may_move=after_own_change)
        self.next.ask(may_move=after_own_change)

    def report(self, receipt: "Receipt", *, undo_with: str = "undo") -> None:
        is_new = any(task.open and not self.desk.board.task(task.key) for task in receipt.tasks)
        super().report(receipt, undo_with=undo_with)
        if receipt.tasks and (is_new or undo_with == "redo"):
            self.tasks.list.go_to(receipt.tasks[0].key)

    @property
    def _chosen(self) -> list[Task]:
        if self.focused is self.next:
            return self.next.chosen
        return self.tasks.list.chosen if self.focused is self.tasks.list else []

    def strength_for_new_tasks(self) -> Strength | None:
        return self.tasks.view.strength

    def scopes(self) -> Sequence[Scope]:
        own = Scope.SUGGESTED if self.focused is self.suggested else Scope.TASK
        return own, Scope.LIST, Scope.EVERYWHERE

    def performers(self) -> Iterator[object]:
        yield from (self, self.focused, self.tasks, self._alarms)
        from life_tui.ui.today.task_actions import TaskActions
        from life_tui.ui.today.today_actions import TodayActions

        if chosen := self._chosen:
            yield TaskActions(self, chosen)
        yield TodayActions(self, self.tasks, self.next)
        yield self._suggestion_actions()
        yield from super().performers()
        from life_tui.ui.today.goal_actions import GoalActions

        yield GoalActions(self, self.next)

    def _suggestion_actions(self) -> "SuggestionActions":
        from life_tui.ui.today.suggestion_actions import SuggestionActions

        return SuggestionActions(self, self.suggested)

    def hints(self) -> list[Content]:
        if self.is_typing:
            return self.desk.keymap.fixed_hints(enter="keep", esc="clear", tab="complete")
        by_view = {View.UNSORTED: _UNSORTED_HINTS, View.DONE: _DONE_HINTS}
        by_pane: dict[object, dict[str, str]] = {
            self.next: _NEXT_HINTS,
            self.suggested: _CHANGE_HINTS if self.suggested.offers_a_change else _SUGGESTED_HINTS,
        }
        words = by_pane.get(self.focused) or by_view.get(self.tasks.view, _TASK_HINTS)
        return [self.desk.keymap.hint(*hint) for hint in words.items()]

    async def take_key(self, event: events.Key) -> bool:
        if not self.is_typing:
            return await super().take_key(event)
        match event.key:
            case "enter" | "escape":
                self.tasks.leave_filter(keep=event.key == "enter")
            case "tab" if not self.tasks.filter_field.complete():
                self.tasks.leave_filter(keep=True)
            case "down" | "up":
                self.tasks.list.do_down() if event.key == "down" else self.tasks.list.do_up()
        return event.key in ("enter", "escape", "tab", "down", "up")

    def on_descendant_focus(self) -> None:
        # Classes and not `:focus`, so that the panes stay put when the terminal loses the focus.
        for pane in (self.next, self.suggested):
            pane.set_class(self.focused is pane, "-open")
        self.set_class(self.focused in (self.next, self.suggested), "-side-focused")
        self._fit_side_panes()
        self.call_after_refresh(self._fit_side_panes)  # a pane is not always told its new height
        self.show_hints()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_side_panes)

    def _fit_side_panes(self) -> None:
        for pane in (self.next, self.suggested):
            pane.lay_out(may_move=False)

    def on_screen_suspend(self) -> None:
        self.suggested.note_what_shows()

    def on_screen_resume(self) -> None:
        self.suggested.note_what_shows()

    def on_row_list_moved(self) -> None:
        if self.focused is self.suggested:
            self.show_hints()

    async def on_suggested_pane_read(self) -> None:
        await self.attempt(self._suggestion_actions().mark_seen)

    async def on_row_list_clicked(self, click: RowList.Clicked) -> None:
        if click.with_control and self.focused is self.tasks.list:
            self.tasks.list.toggle_mark()
        elif click.twice:
            await self.perform("edit")

    async def do_tick(self) -> None:
        """A click on the sign before a task."""
        await self.perform("mark" if self.tasks.list.marked else "done")

    def do_today(self) -> None:
        self.set_focus(self.tasks.list)

    def do_suggested(self) -> None:
        self.set_focus(self.suggested)

    def do_clear(self) -> None:
        if self.focused is self.tasks.list:
            self.tasks.do_clear()
        self.do_today()

    def do_next_pane(self, by: int = 1) -> None:
        self.cycle_focus(self._lists, by)

    def do_previous_pane(self) -> None:
        self.do_next_pane(-1)
