"""Asks how a stretch of work ended, how long it took, and whether it meets the career floor."""

from collections.abc import Awaitable, Sequence
from functools import partial
from typing import NamedTuple

from life_tui.commands import facts, status
from life_tui.domain import wording
from life_tui.domain.day import Block
from life_tui.domain.journal import Outcome
from life_tui.domain.syntax.values import parse_minutes
from life_tui.domain.task import Task
from life_tui.errors import InvalidInput
from life_tui.queries.blocks import minutes_to_report
from life_tui.queries.timer import timers
from life_tui.ui.dialogs.prompt import Prompt
from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.tab import Handler, Tab
from life_tui.ui.widgets.line_input import LineInput


async def ask_outcome(tab: Tab, task: Task, minutes: int | None = None) -> None:
    """`minutes` is shown, can be changed, and is recorded with the answer. Esc records nothing."""
    await _Report(tab, task, minutes).ask()


async def ask_about_block(tab: Tab, block: Block) -> None:
    if (task := block.task) is None:
        raise InvalidInput("Its task has been deleted.")
    workspace = tab.desk.workspace
    heading = f"Work block {block.span.in_words(workspace.now())}"
    await _Report(tab, task, minutes_to_report(workspace, block, task)).ask(
        heading, is_planned=True
    )


async def ask_whether_it_counts(tab: Tab, task: Task) -> None:
    """For a career task that has just been completed."""
    await tab.app.push_screen(_Report(tab, task, None).floor_question(Reply("n", "No")))


async def stop_and_ask(tab: Tab, chosen: Sequence[Task]) -> None:
    workspace = tab.desk.workspace
    running, instant = timers(workspace.store, chosen), workspace.now().instant
    tab.report(status.stop(workspace, chosen))
    if len(chosen) == 1:
        timed = (timer.minutes(instant) for timer in running if not timer.was_forgotten(instant))
        await ask_outcome(tab, chosen[0], next(timed, None))


def ask_minutes(tab: Tab, known: int | None, then: Handler) -> Awaitable[None]:
    def submit(typed: str) -> None:
        # Later, because `then` may open a dialog, and this one has to close first.
        tab.app.call_later(tab.attempt, then, parse_minutes(typed.strip()))

    hint = f"not {wording.minutes(known)}, but " if known else ""
    field = LineInput(placeholder=f"{hint}45m, 1h30m…")
    return tab.app.push_screen(Prompt("How long did you work?", field, submit))


class _Report(NamedTuple):
    tab: Tab
    task: Task
    minutes: int | None
    closes_task: bool = False

    async def ask(self, heading: str = "Work block", *, is_planned: bool = False) -> None:
        """A planned block was only an intention, so it may not have been worked at all."""
        tab, minutes = self.tab, self.minutes
        closing, missed = self._replace(closes_task=True), self._replace(minutes=None)

        def retimed(right: int) -> Awaitable[None]:
            return self._replace(minutes=right).ask(heading)

        time = f"change the time: {wording.minutes(minutes)}" if minutes else "say how long it took"
        replies = [
            *[Reply("d", "done: this block and the task", closing._completed)] * self.task.open,
            Reply("c", "completed: this block, not the task", self._completed),
            Reply("p", "partial", partial(self._record, Outcome.PARTIAL)),
            Reply("a", "abandoned", partial(self._record, Outcome.ABANDONED)),
            *[Reply("n", "never begun", partial(missed._record, Outcome.ABANDONED))] * is_planned,
            Reply("m", time, partial(ask_minutes, tab, minutes, retimed)),
        ]
        question = f"How did the work on {wording.quoted(self.task.title)} end?"
        await tab.app.push_screen(Question(tab, heading, question, replies))

    async def _completed(self) -> None:
        """The outcome has been chosen, so it is recorded even if the floor is left unanswered."""
        record = partial(self._record, Outcome.COMPLETED)
        if not (self.task.is_career and self.tab.desk.board.floor.unmet):
            record()
            return
        question = self.floor_question(Reply("n", "No", record))
        unanswered = partial(record, remark=", not counted for the career floor")
        question.when_cancelled = partial(self.tab.attempt, unanswered)
        await self.tab.app.push_screen(question)

    def floor_question(self, no: Reply) -> Question:
        count = partial(self._record, Outcome.COMPLETED, career=True)
        replies = [Reply("y", "Yes: it meets today's career floor", count), no]
        question = f"Was {wording.quoted(self.task.title)} a meaningful career action?"
        return Question(self.tab, "Career floor", question, replies)

    def _record(self, outcome: Outcome, *, career: bool = False, remark: str = "") -> None:
        workspace, task = self.tab.desk.workspace, self.task
        receipt = facts.report_outcome(
            workspace, task, outcome, career=career, minutes=self.minutes
        )
        if self.closes_task:
            receipt = status.complete(workspace, receipt.tasks)
        elif timers(workspace.store, receipt.tasks):
            remark += ". Its timer runs on"
        elif outcome is Outcome.COMPLETED and any(one.open for one in receipt.tasks):
            remark += ". The task stays open"
        self.tab.report(receipt._replace(message=receipt.message + remark))
