"""Asks how a stretch of work ended, how long it took, and whether it meets the career floor."""

from collections.abc import Awaitable, Sequence
from functools import partial

from life_tui.commands import facts, status
from life_tui.domain import wording
from life_tui.domain.day import Block
from life_tui.domain.journal import Outcome
from life_tui.domain.syntax.values import parse_minutes
from life_tui.domain.task import Task
from life_tui.errors import InvalidInput
from life_tui.queries.agenda import minutes_to_report
from life_tui.queries.timer import timers
from life_tui.ui.dialogs.prompt import Prompt
from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.tab import Handler, Tab
from life_tui.ui.widgets.line_input import LineInput


async def ask_outcome(tab: Tab, task: Task, minutes: int | None = None) -> None:
    """`minutes` is shown, can be changed, and is recorded with the answer. Esc records nothing."""
    await tab.app.push_screen(_outcome_question(tab, task, minutes))


async def ask_about_block(tab: Tab, block: Block) -> None:
    """A block is only an intention, so one reply says that none of its time was worked."""
    if (task := block.task) is None:
        raise InvalidInput("Its task has been deleted.")
    workspace = tab.desk.workspace
    missed = Reply("n", "I did not get to it", partial(_report, tab, task, None, Outcome.ABANDONED))
    minutes = minutes_to_report(workspace, block, task)
    heading = f"Work block {block.span.in_words(workspace.now())}"
    await tab.app.push_screen(_outcome_question(tab, task, minutes, heading, missed))


async def ask_whether_it_counts(tab: Tab, task: Task) -> None:
    """For a career task that has just been completed."""
    await tab.app.push_screen(_floor_question(tab, task, None, Reply("n", "No")))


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


def _outcome_question(
    tab: Tab, task: Task, minutes: int | None, heading: str = "Work block", *more: Reply
) -> Question:
    replies = {o: Reply(o[0], o, partial(_report, tab, task, minutes, o)) for o in Outcome}
    completed = replies[Outcome.COMPLETED]._replace(words="completed: this block, not the task")
    if task.is_career and tab.desk.board.floor.unmet:
        completed = completed._replace(then=partial(_complete_career_block, tab, task, minutes))
    replies[Outcome.COMPLETED] = completed
    time = f"change the time: {wording.minutes(minutes)}" if minutes else "say how long it took"
    retime = Reply("m", time, partial(ask_minutes, tab, minutes, partial(ask_outcome, tab, task)))
    question = f"How did the work on {wording.quoted(task.title)} end?"
    return Question(tab, heading, question, [*replies.values(), *more, retime])


async def _complete_career_block(tab: Tab, task: Task, minutes: int | None) -> None:
    """The outcome has been chosen, so it is recorded even if this question is left unanswered."""
    report = partial(_report, tab, task, minutes, Outcome.COMPLETED)
    question = _floor_question(tab, task, minutes, Reply("n", "No", report))
    unanswered = partial(report, remark=", not counted for the career floor")
    question.when_cancelled = partial(tab.attempt, unanswered)
    await tab.app.push_screen(question)


def _floor_question(tab: Tab, task: Task, minutes: int | None, no: Reply) -> Question:
    count = partial(_report, tab, task, minutes, Outcome.COMPLETED, career=True)
    replies = [Reply("y", "Yes: it meets today's career floor", count), no]
    question = f"Was {wording.quoted(task.title)} a meaningful career action?"
    return Question(tab, "Career floor", question, replies)


def _report(
    tab: Tab,
    task: Task,
    minutes: int | None,
    outcome: Outcome,
    *,
    career: bool = False,
    remark: str = "",
) -> None:
    workspace = tab.desk.workspace
    receipt = facts.report_outcome(workspace, task, outcome, career=career, minutes=minutes)
    if outcome is Outcome.COMPLETED and any(one.open for one in receipt.tasks):
        remark += f". The task stays open: {tab.desk.keymap.key('done')} completes it"
    tab.report(receipt._replace(message=receipt.message + remark))
