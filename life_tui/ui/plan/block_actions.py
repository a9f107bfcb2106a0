"""What keys do to the block under the cursor, whether it is only proposed or on the calendar."""

from datetime import timedelta
from typing import TYPE_CHECKING

from life_tui.commands import planning
from life_tui.domain import shaping
from life_tui.domain.day import STEP, Block, Span
from life_tui.domain.moments import MINUTE
from life_tui.errors import InvalidInput

if TYPE_CHECKING:
    from life_tui.ui.plan.screen import PlanScreen

MOVE = 15 * MINUTE


class BlockActions:
    def __init__(self, tab: "PlanScreen", block: Block) -> None:
        self._tab, self._workspace, self._now = tab, tab.desk.workspace, tab.desk.workspace.now()
        self._block, self._day = block, tab.agenda.day
        self._others = [one for one in tab.proposed if one != block]

    def do_earlier(self) -> None:
        self._move(-MOVE, "No earlier gap holds it.")

    def do_later(self) -> None:
        self._move(MOVE, "No later gap holds it.")

    def _move(self, by: timedelta, refusal: str) -> None:
        rest = self._day._replace(blocks=[one for one in self._day.blocks if one != self._block])
        if (moved := shaping.moved(rest, self._others, self._block, by, self._now)) is None:
            raise InvalidInput(refusal)
        self._reshape(moved.span)

    def do_longer(self) -> None:
        self._reshape(Span(self._block.span.start, self._block.span.end + STEP))

    def do_shorter(self) -> None:
        start, end = self._block.span
        if end - STEP <= start:
            raise InvalidInput(f"It cannot be shorter. {self._key('drop')} drops it.")
        self._reshape(Span(start, end - STEP))

    def _reshape(self, span: Span) -> None:
        tab, block = self._tab, self._block
        if block in self._day.released:
            raise InvalidInput(f"It is no longer needed. {self._key('drop')} removes it.")
        if block.key:
            tab.report(planning.reshape_block(self._workspace, self._day, block, span))
        elif draft := tab.draft:
            blocks = [*self._others, block._replace(span=span)]
            if reason := shaping.fault(draft.seen, blocks, self._now):
                raise InvalidInput(f"{reason}.")
            tab.set_draft(blocks, draft.seen)

    def do_drop(self) -> None:
        if self._block.key:
            self._tab.report(planning.remove_block(self._workspace, self._block))
        elif draft := self._tab.draft:
            self._tab.set_draft(self._others, draft.seen)

    def _key(self, action: str) -> str:
        return self._tab.desk.keymap.key(action)
