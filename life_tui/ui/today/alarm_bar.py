"""The line that names the task whose alarm is ringing. It is there only while one is."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from life_tui.domain import wording
from life_tui.domain.task import Task
from life_tui.ui import text
from life_tui.ui.tab import Tab
from life_tui.ui.today.task_rows import RINGING


class AlarmBar(Widget):
    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab, self._board = tab, tab.desk.board

    @property
    def _ringing(self) -> list[Task]:
        return [task for key in self._board.ringing if (task := self._board.task(key))]

    def show(self) -> None:
        self.display = bool(self._board.ringing)
        self.refresh()

    def render(self) -> Content:
        if not (ringing := self._ringing):
            return text.BLANK
        task, others = ringing[0], len(ringing) - 1
        when = wording.near_moment(self._board.ringing[task.key], self._board.now)
        named = text.line(
            (f"{RINGING} Alarm {when}  ", f"bold {text.WARNING}"), task.title[:400] or "(no title)"
        )
        more: list[text.Part] = [(f"{others:,} more", text.WARNING)] if others else []
        hint = self._tab.desk.keymap.hint("dismiss_alarm", "dismiss")
        return text.spread(named, text.joined([*more, hint]), self.size.width)

    def do_dismiss_alarm(self) -> None:
        self._dismiss(self._ringing[:1])

    def do_dismiss_alarms(self) -> None:
        self._dismiss(self._ringing)

    def _dismiss(self, tasks: Sequence[Task]) -> None:
        from life_tui.commands.alarms import dismiss  # the first frame needs no command

        if tasks:
            self._tab.report(dismiss(self._tab.desk.workspace, tasks))
        else:
            self._tab.say("No alarm is ringing.")
