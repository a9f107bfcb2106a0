"""Proposing blocks, reshaping them, applying them, and what the plan needs to be told."""

from datetime import timedelta
from typing import TYPE_CHECKING

from textual.content import Content

from life_tui.commands import editing, planning
from life_tui.domain import planning as rules
from life_tui.domain import wording
from life_tui.domain.day import MINUTE, Block, Span
from life_tui.domain.syntax import hours
from life_tui.domain.syntax.quickadd import Entry
from life_tui.domain.syntax.values import parse_minutes
from life_tui.domain.task import Edit
from life_tui.domain.timeline import Sort
from life_tui.errors import InvalidInput, LifeError, Notice
from life_tui.queries.agenda import plan_for
from life_tui.queries.freshness import pull_afresh
from life_tui.ui import text
from life_tui.ui.background import in_background
from life_tui.ui.dialogs.picker import Option, Picker
from life_tui.ui.dialogs.prompt import Prompt
from life_tui.ui.widgets.line_input import LineInput

if TYPE_CHECKING:
    from life_tui.ui.plan.screen import PlanScreen

MOVE, RESIZE = 15 * MINUTE, 5 * MINUTE


class PlanActions:
    def __init__(self, tab: "PlanScreen") -> None:
        self._tab, self._workspace, self._now = tab, tab.desk.workspace, tab.desk.workspace.now()

    def do_propose(self) -> None:
        tab = self._tab
        tab.show(after_own_change=True)
        if tab.agenda.unknown_because:
            raise InvalidInput(
                f"No block can be proposed. {'. '.join(tab.agenda.unknown_because)}."
            )
        if reason := self._why_no_time():
            raise InvalidInput(f"No block can be proposed. {reason}.")
        plan = plan_for(self._workspace, tab.agenda.day)
        tab.set_draft(plan.blocks, tab.agenda.day)
        tab.set_focus(tab.timeline)
        tab.timeline.go_to_first(Sort.PROPOSED)
        tab.say(f"Proposed {wording.count(len(plan.blocks), 'block')}.{self._left_out(plan)}")

    def _why_no_time(self) -> str | None:
        day, hours = self._tab.agenda.day, self._workspace.settings.working_hours or {}
        if day.date < self._now.today:
            return "The day has passed"
        if not hours.get(wording.weekday(day.date).lower()):
            return (
                f"It is a day off: {self._tab.desk.keymap.key('working_hours')} sets working hours"
            )
        return None if day.free else "No working time is free"

    def _left_out(self, plan: rules.Plan) -> str:
        tab, unplaced = self._tab, {one.task.key for one in plan.unplaced}
        if not unplaced:
            return ""
        is_today = tab.agenda.day.date == self._now.today
        picks = sum(task.key in unplaced for task in tab.picks.picks) if is_today else 0
        among = f", including {picks:,} that you picked" if picks else ""
        return f" {tab.desk.keymap.key('unplaced')} says why {len(unplaced):,} did not fit{among}."

    async def do_unplaced(self) -> None:
        unplaced = plan_for(self._workspace, self._tab.agenda.day).unplaced
        options = [Option(task.title, reason, task) for task, reason in unplaced]
        if options:
            picker = Picker(self._tab, "Not placed", options, self._tab.go_to, verb="go to it")
            await self._tab.app.push_screen(picker)
        else:
            self._tab.say("Every task that is ready has a place.")

    def do_apply(self) -> None:
        """The servers are asked first, since a meeting may have been added there just now."""
        tab, draft = self._tab, self._tab.draft
        if not (draft and draft.blocks):
            raise InvalidInput(f"There is no proposal. {tab.desk.keymap.key('propose')} makes one.")

        def write() -> None:
            if tab.draft is draft:
                receipt = planning.apply_plan(self._workspace, draft.seen, draft.blocks)
                tab.draft = None
                tab.report(receipt)

        async def pulled(_: list[Notice] | LifeError) -> None:
            await tab.attempt(write)

        in_background(tab.app, self._workspace, pull_afresh, pulled)

    def do_earlier(self) -> None:
        self._shift(-1)

    def do_later(self) -> None:
        self._shift(1)

    def _shift(self, direction: int) -> None:
        tab = self._tab
        if tab.focused is tab.picks:
            self._shift_pick(direction)
        elif block := self._block():
            day = tab.agenda.day
            rest = day._replace(blocks=[one for one in day.blocks if one != block])
            others = [one for one in tab.proposed if one != block]
            if (moved := rules.moved(rest, others, block, direction * MOVE, self._now)) is None:
                raise InvalidInput(
                    f"No gap that {'follows' if direction > 0 else 'comes before'} holds it."
                )
            self._reshape(block, moved.span)

    def _shift_pick(self, direction: int) -> None:
        picks = list(self._tab.picks.picks)
        for task in self._tab.picks.chosen:
            at = picks.index(task)
            picks.insert(max(0, at + direction), picks.pop(at))
            self._tab.report(planning.order_picks(self._workspace, picks))

    def do_longer(self) -> None:
        self._resize(RESIZE)

    def do_shorter(self) -> None:
        self._resize(-RESIZE)

    def _resize(self, by: timedelta) -> None:
        if (block := self._block()) and block.span.end + by > block.span.start:
            self._reshape(block, Span(block.span.start, block.span.end + by))

    def _reshape(self, block: Block, span: Span) -> None:
        tab = self._tab
        if block.key:
            tab.report(planning.reshape_block(self._workspace, tab.agenda.day, block, span))
        elif draft := tab.draft:
            blocks = [*(one for one in draft.blocks if one != block), block._replace(span=span)]
            if reason := rules.fault(draft.seen, blocks, self._now):
                raise InvalidInput(f"{reason}.")
            tab.set_draft(blocks, draft.seen)

    def do_drop(self) -> None:
        tab, block = self._tab, self._block()
        if block and block.key:
            tab.report(planning.remove_block(self._workspace, block))
        elif block and tab.draft:
            tab.set_draft([one for one in tab.draft.blocks if one != block], tab.draft.seen)

    def _block(self) -> Block | None:
        entry = self._tab.timeline.current if self._tab.focused is self._tab.timeline else None
        if entry is None or entry.block is None:
            self._tab.say("Choose one of Life's own blocks in the timeline first.")
        return entry.block if entry else None

    async def do_estimate(self) -> None:
        """For the chosen task, or else for the first pick that lacks one."""
        lacking = [t for t in self._tab.picks.picks if t.open and not t.estimated_minutes]
        chosen = self._tab.chosen or lacking[:1]
        if not chosen:
            return

        def save(typed: str) -> None:
            entry = Entry(Edit(estimated_minutes=parse_minutes(typed)))
            self._tab.report(editing.edit(self._workspace, chosen, entry))

        heading = f"How long will {wording.quoted(chosen[0].title, 40)} take?"
        await self._tab.app.push_screen(Prompt(heading, LineInput(placeholder="45m, 2h"), save))

    async def do_working_hours(self) -> None:
        def preview(typed: str) -> Content:
            said = hours.hours_text(hours.parse_hours(typed)) if typed.strip() else hours.EXAMPLE
            return text.line((said, text.GOOD if typed.strip() else text.MUTED))

        def save(typed: str) -> None:
            table = {
                day: [*map(hours.span_text, spans)]
                for day, spans in hours.parse_hours(typed).items()
            }
            self._tab.desk.save_setting(["working_hours"], table)
            self._tab.set_draft([], self._tab.agenda.day)

        known = self._workspace.settings.working_hours
        field = LineInput(hours.hours_text(known) if known else "mon-fri 09:00-17:00")
        field.select_on_focus = True
        await self._tab.app.push_screen(Prompt("Working hours", field, save, preview))
