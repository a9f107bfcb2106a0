"""Makes the daily backup while the TUI runs, where no key has to wait for it."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from life_tui.errors import LifeError, Notice
from life_tui.store.workspace import Workspace
from life_tui.ui.background import in_background

FIRST_SECONDS = 5.0
AGAIN_SECONDS = 3600.0


def keep_backed_up(app: App[Any], workspace: Workspace, warn: Callable[[str], object]) -> None:
    def look() -> None:
        in_background(app, workspace, _back_up, report)

    def report(result: list[Notice] | LifeError) -> None:
        if result:
            warn(str(result) if isinstance(result, LifeError) else result[0].message)

    app.set_timer(FIRST_SECONDS, look)
    app.set_interval(AGAIN_SECONDS, look)


def _back_up(workspace: Workspace) -> list[Notice]:
    from life_tui.store.safekeeping import back_up_if_due

    return back_up_if_due(workspace.store)
