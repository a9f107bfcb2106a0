"""Dismisses alarms. That is a fact in this device's journal, and changes no task."""

from collections.abc import Sequence

from life_tui.commands.change import Change, Receipt, change_each
from life_tui.domain.journal import Kind
from life_tui.domain.task import Task
from life_tui.queries.alarms import ringing
from life_tui.store.workspace import Workspace


def dismiss(workspace: Workspace, chosen: Sequence[Task]) -> Receipt:
    def apply(change: Change) -> None:
        if ringing(workspace.store, [change.task], change.now):
            change.record(Kind.ALARM_DISMISSED)

    return change_each(workspace, chosen, "Dismissed the alarm of {}", apply)
