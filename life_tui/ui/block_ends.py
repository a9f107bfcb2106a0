"""Asks how a work block went when it ends, and tells of those that ended while Life was closed."""

from datetime import datetime
from time import monotonic

from life_tui.domain import wording
from life_tui.domain.day import Block
from life_tui.store import events
from life_tui.store.workspace import Workspace
from life_tui.ui import text
from life_tui.ui.desk import Desk
from life_tui.ui.tab import Tab

POLL_SECONDS = 2
QUIET_SECONDS = 3
"""The question comes unasked, so it waits until no key could be meant for something else."""


class BlockEnds:
    def __init__(self, desk: Desk) -> None:
        self._asked_until = desk.workspace.now().instant
        self._has_told = False

    async def look(self, tab: Tab) -> None:
        is_quiet = monotonic() - tab.desk.input_times[0] > QUIET_SECONDS
        if not (is_quiet and tab.is_active and not tab.is_typing):
            return
        workspace = tab.desk.workspace
        if not self._has_told:
            self._has_told = True
            self._tell_of_missed(tab)
        since, self._asked_until = self._asked_until, workspace.now().instant
        if ended := _unreported(workspace, since, self._asked_until):
            from life_tui.ui.outcomes import ask_about_block

            self._asked_until = ended[0].span.end  # the next look asks about the rest
            await ask_about_block(tab, ended[0])

    def _tell_of_missed(self, tab: Tab) -> None:
        """A line and not a question, which would stand between the user and what they came for."""
        workspace, key = tab.desk.workspace, tab.desk.keymap.key
        now = workspace.now()
        if missed := _unreported(workspace, now.begins(now.today), self._asked_until):
            tab.say(
                f"{wording.count(len(missed), 'block')} ended while Life was closed. "
                f"Press {key('plan')}, then {key('outcome')}, to say how it went.",
                text.WARNING,
            )


def _unreported(workspace: Workspace, after: datetime, until: datetime) -> list[Block]:
    if not events.has_block_ending(workspace.store, after, until):
        return []
    from life_tui.queries.agenda import agenda

    now = workspace.now()
    blocks = agenda(workspace, now.today).day.blocks
    return [one for one in blocks if after < one.span.end <= until and one.awaits_outcome(now)]
