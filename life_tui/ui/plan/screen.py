"""Lays out the Plan tab, and holds the day on show and the proposal that is not applied yet."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from life_tui.domain.day import Block, Day
from life_tui.domain.moments import DAY
from life_tui.domain.task import Task
from life_tui.domain.timeline import timeline
from life_tui.queries import morning
from life_tui.queries.agenda import agenda
from life_tui.queries.morning import Step
from life_tui.settings.actions import Scope
from life_tui.ui import outcomes, text
from life_tui.ui.day_title import day_title
from life_tui.ui.desk import Desk
from life_tui.ui.plan import hints
from life_tui.ui.plan.block_actions import BlockActions
from life_tui.ui.plan.capacity_bar import CapacityBar
from life_tui.ui.plan.pick_actions import PickActions
from life_tui.ui.plan.picks_pane import PicksPane
from life_tui.ui.plan.plan_actions import PlanActions
from life_tui.ui.plan.routine_pane import RoutinePane
from life_tui.ui.plan.timeline_pane import TimelinePane
from life_tui.ui.tab import Tab
from life_tui.ui.today.task_actions import TaskActions
from life_tui.ui.widgets.hint_bar import HintBar
from life_tui.ui.widgets.row_list import RowList
from life_tui.ui.widgets.top_bar import TopBar

_FOR_A_BLOCK = ("earlier", "later", "longer", "shorter", "drop")


class Draft(NamedTuple):
    blocks: Sequence[Block]
    seen: Day
    """The day as it was when they were proposed."""


class PlanScreen(Tab):
    NAME = "plan"
    AUTO_FOCUS = "#timeline"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._other_day: date | None = None
        self.agenda = agenda(desk.workspace, desk.board.now.today)
        self.draft: Draft | None = None
        self._bar = CapacityBar(desk.keymap)
        self.timeline, self.picks, self.routine = (
            TimelinePane(),
            PicksPane(desk.keymap),
            RoutinePane(desk),
        )
        self._lists: list[RowList] = [self.timeline, self.picks, self.routine.list]

    def compose(self) -> ComposeResult:
        yield TopBar(self.desk, self.NAME)
        yield self._bar
        yield Horizontal(
            self.timeline, Vertical(self.picks, self.routine, id="choosing"), id="plan"
        )
        yield HintBar()

    def on_mount(self) -> None:
        self.set_focus(self.timeline)
        self.show(after_own_change=True)
        self.routine.begin()

    @property
    def proposed(self) -> Sequence[Block]:
        return self.draft.blocks if self.draft else ()

    def set_draft(self, blocks: Sequence[Block], seen: Day) -> None:
        self.draft = Draft(blocks, seen) if blocks else None
        self.show(after_own_change=True)

    def show(self, *, after_own_change: bool) -> None:
        workspace, board = self.desk.workspace, self.desk.board
        now, today = board.now, agenda(workspace, board.now.today)
        self.agenda = agenda(workspace, self._other_day) if self._other_day else today
        day = self.agenda.day
        if self.draft and self.draft.seen.date != day.date:
            self.draft = None
        self._bar.show(day.capacity(self.proposed), self.agenda.unknown_because)
        notes = [note for note in self.agenda.warnings if note.code != "capacity_unknown"]
        self.timeline.show(timeline(day, self.proposed, now), notes, now, may_move=after_own_change)
        self.timeline.border_title = day_title(day.date, now, "previous_day", "next_day")
        self.timeline.border_subtitle = self._next_move()
        picks = morning.picked(workspace.store, board)
        proposed = self.proposed if day.date == now.today else ()
        starts = morning.next_starts([*today.day.blocks, *proposed], now)
        load = morning.load_of(picks, today.day, proposed)
        self.picks.show(picks, load, starts, may_move=after_own_change)
        self.routine.show(may_move=after_own_change)
        self.show_hints()

    def _next_move(self) -> Content:
        hint = self.desk.keymap.hint
        if not self.draft:
            return hint("propose", "propose blocks")
        return text.joined(
            [(f"{len(self.proposed)} proposed", text.WARNING), hint("apply", "apply")]
        )

    @property
    def _unreported(self) -> list[Block]:
        return [one for one in self.agenda.day.blocks if one.awaits_outcome(self.desk.board.now)]

    @property
    def _block(self) -> Block | None:
        entry = self.timeline.current if self.focused is self.timeline else None
        return entry.block if entry else None

    @property
    def chosen(self) -> list[Task]:
        if self.focused is self.timeline:
            return [self._block.task] if self._block and self._block.task else []
        return self.picks.chosen if self.focused is self.picks else self.routine.list.chosen

    def go_to(self, task: Task) -> None:
        if task in self.picks.picks:
            self.set_focus(self.picks)
            self.picks.go_to(task.key)
        else:
            self.routine.do_step(Step.PICK)
            self.routine.list.go_to(task.key)

    def scopes(self) -> Sequence[Scope]:
        return Scope.PLAN, Scope.TASK, Scope.LIST, Scope.EVERYWHERE

    def performers(self) -> Iterator[object]:
        yield from (self, self.focused, self.routine, PlanActions(self))
        if block := self._block:
            yield BlockActions(self, block)
        if chosen := self.chosen:
            if self.focused is self.picks:
                yield PickActions(self, self.picks.picks, chosen[0])
            yield TaskActions(self, chosen)
        yield from super().performers()

    def why_idle(self, action: str) -> str:
        if action in _FOR_A_BLOCK:
            return "Choose one of Life's own blocks in the timeline first."
        return super().why_idle(action)

    def hints(self) -> list[Content]:
        if self.focused is self.picks:
            words = hints.PICK
        elif self.focused is self.routine.list:
            words = hints.SORTING if self.routine.step is Step.UNSORTED else hints.ROUTINE
        else:
            words = hints.DRAFT if self.draft else hints.BLOCK if self._block else hints.DAY
        return [self.desk.keymap.hint(*hint) for hint in words.items()]

    def on_row_list_moved(self) -> None:
        self.show_hints()

    def on_descendant_focus(self) -> None:
        self.picks.note_routine(is_under_way=self.focused is self.routine.list)
        self.show_hints()

    def do_routine(self) -> None:
        """One key goes through every step, and ends at the picks, which are then put in order."""
        if self.focused is not self.routine.list:
            self.set_focus(self.routine.list)
            self.routine.begin()
        elif self.routine.step is not Step.PICK:
            self.routine.go_on()
        elif self.picks.picks:
            self.set_focus(self.picks)
            keys = (self.desk.keymap.key(action) for action in ("earlier", "later", "propose"))
            self.say(
                "Put your picks in order with {} and {}. Then {} proposes blocks.".format(*keys)
            )
        else:
            keys = (self.desk.keymap.key(action) for action in ("pick", "propose"))
            self.say("Nothing is picked. {} picks a task, or {} chooses for you.".format(*keys))

    async def do_outcome(self) -> None:
        """Pressed again and again, it goes through the blocks that have ended without one."""
        is_free = not self.chosen or (self._block and self._block.outcome)
        if is_free and (unreported := self._unreported):
            self.set_focus(self.timeline)
            self.timeline.go_to_first(lambda entry: entry.block == unreported[0])
        if block := self._block:
            await outcomes.ask_about_block(self, block)
        elif chosen := self.chosen:
            await TaskActions(self, chosen).do_outcome()
        else:
            self.say(self.why_idle("outcome"))

    def do_next_day(self, by: int = 1) -> None:
        day = self.agenda.day.date + by * DAY
        if by:
            self._discard()
        self._other_day = None if day == self.desk.board.now.today else day
        self.show(after_own_change=True)
        self.timeline.go_to_now()

    def do_previous_day(self) -> None:
        self.do_next_day(-1)

    def do_this_day(self) -> None:
        self.do_next_day((self.desk.board.now.today - self.agenda.day.date).days)

    def do_clear(self) -> None:
        if self.routine.list.marked:
            self.routine.list.clear_marks()
        elif self.focused is not self.timeline:
            self.set_focus(self.timeline)
        else:
            self._discard()

    def _discard(self) -> None:
        if self.draft:
            self.set_draft([], self.agenda.day)
            self.say("Discarded the proposal.")

    async def do_tick(self) -> None:
        await self.perform("pick")

    def do_next_pane(self, by: int = 1) -> None:
        self.cycle_focus(self._lists, by)

    def do_previous_pane(self) -> None:
        self.do_next_pane(-1)
