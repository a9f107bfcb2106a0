"""What every tab works with: the workspace, the tasks in memory, and the user's keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from life_tui.queries.board import Board
from life_tui.settings.file import save_setting
from life_tui.store.workspace import Workspace
from life_tui.ui.auto_sync import AutoSync
from life_tui.ui.keymap import Keymap
from life_tui.ui.waiting import WaitingQuestions

if TYPE_CHECKING:
    from life_tui.ui.app import LifeApp


class Desk:
    def __init__(self, app: "LifeApp", workspace: Workspace, *, demo: bool = False) -> None:
        self.open_tab = app.open_tab
        self.sync = AutoSync(app, self, app.show_state)
        self.workspace = workspace
        self.demo = demo
        self.board = Board(workspace, active_first=True)
        self.keymap = Keymap(workspace.settings.keys)
        self.waiting = WaitingQuestions(self)
        self.input_times = (float("-inf"), float("-inf"))
        """When the latest key or click arrived, and the one before it, on the monotonic clock."""

    def note_input(self, time: float) -> None:
        self.input_times = time, self.input_times[0]

    def save_setting(self, key: Sequence[str], value: object) -> None:
        settings = save_setting(self.workspace.paths.settings, key, value)
        self.workspace = self.workspace._replace(settings=settings)
