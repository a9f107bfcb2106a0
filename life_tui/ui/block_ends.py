"""Asks how a work block went when it ends while Life is open."""

from time import monotonic

from life_tui.domain.day import Block
from life_tui.domain.journal import Kind
from life_tui.store import events, journal
from life_tui.ui.desk import Desk
from life_tui.ui.tab import Tab

POLL_SECONDS = 10
QUIET_SECONDS = 3
"""The question comes unasked, so it waits until no key could be meant for something else."""


class BlockEnds:
    def __init__(self, desk: Desk) -> None:
        self._looked_at = desk.workspace.now().instant
        self._waiting: list[Block] = []

    async def look(self, tab: Tab) -> None:
        workspace = tab.desk.workspace
        now, since = workspace.now(), self._looked_at
        self._looked_at = now.instant
        if events.has_block_ending(workspace.store, since, now.instant):
            from life_tui.queries.agenda import agenda

            blocks = agenda(workspace, now.today).day.blocks
            self._waiting += [block for block in blocks if since < block.span.end <= now.instant]
        is_quiet = monotonic() - tab.desk.input_times[0] > QUIET_SECONDS
        if not (self._waiting and is_quiet and tab.is_active and not tab.is_typing):
            return
        block = self._waiting.pop(0)
        reports = journal.standing(workspace.store, [Kind.OUTCOME], now.today)
        task = block.task
        if (
            task
            and task.open
            and not any(one.item_key == task.key and one.at >= block.span.start for one in reports)
        ):
            from life_tui.ui.outcomes import ask_outcome

            await ask_outcome(tab, task, block.span.minutes)
