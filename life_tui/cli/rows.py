"""Tasks as the rows of a table, alike in every command that lists them."""

from collections.abc import Iterator, Sequence

from life_tui.cli.screen import Line, Screen, Span, Style
from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.domain.outline import Heading, Row
from life_tui.domain.task import CHOOSABLE_STRENGTHS, Energy, Status, Strength, Task
from life_tui.domain.ties import Ties
from life_tui.queries.facts import load_ties
from life_tui.queries.short_ids import short_ids
from life_tui.store.workspace import Workspace

_DEEPEST_INDENT = 8
_ENERGIES = {None: "", Energy.LOW: "low", Energy.MEDIUM: "med", Energy.HIGH: "high"}


def title_of(task: Task) -> str:
    return task.title or "(no title)"


def outline_lines(
    workspace: Workspace, entries: Sequence[Heading | Row], screen: Screen
) -> Iterator[Line]:
    rows = [entry for entry in entries if isinstance(entry, Row)]
    table = screen.table(_cells(workspace, rows), aligned=6, flexible=1, indent="  ")
    for position, entry in enumerate(entries):
        if isinstance(entry, Row):
            yield next(table)
            continue
        if position:
            yield ""
        yield [Span(entry, Style.BOLD)]


def task_lines(
    workspace: Workspace, tasks: Sequence[Task], screen: Screen, *, numbered: bool = False
) -> Iterator[Line]:
    rows = _cells(workspace, [Row(task) for task in tasks])
    numbers = [Span(str(n) if numbered else "", Style.BOLD) for n in range(1, len(rows) + 1)]
    rows = [[number, *row] for number, row in zip(numbers, rows, strict=True)]
    return screen.table(rows, aligned=7, flexible=2, indent="  ")


def _cells(workspace: Workspace, rows: Sequence[Row]) -> list[list[Span]]:
    now, ties = workspace.now(), load_ties(workspace.store)
    ids = short_ids(workspace.store, (row.task for row in rows))
    return [
        [
            Span(ids[task.id], Style.FAINT),
            Span("  " * min(depth, _DEEPEST_INDENT) + title_of(task)),
            _deadline(task, now),
            Span(wording.minutes(task.estimated_minutes) if task.estimated_minutes else ""),
            Span(_ENERGIES[task.energy]),
            Span(f"!{task.priority}" if task.priority else ""),
            *_states(task, now, ties),
            *_labels(task),
        ]
        for task, depth, *_ in rows
    ]


def _deadline(task: Task, now: Now) -> Span:
    if task.due is None:
        return Span("")
    text = wording.short_moment(task.due, now)
    if task.open and now.is_past(task.due):
        return Span(text, Style.RED)
    return Span(text, Style.YELLOW if task.open and not now.days_until(task.due) else Style.PLAIN)


def _states(task: Task, now: Now, ties: Ties) -> Iterator[Span]:
    if not task.open:
        yield Span("cancelled" if task.status is Status.CANCELLED else "done", Style.FAINT)
        return
    if task.status is Status.IN_PROCESS:
        yield Span("started", Style.GREEN)
    if ties.is_blocked(task):
        yield Span("blocked", Style.RED)
    if task.strength not in CHOOSABLE_STRENGTHS:
        yield Span("unsorted", Style.YELLOW)
    elif task.strength is not Strength.ACTIVE:
        yield Span(task.strength, Style.MAGENTA)
    if task.start and now.is_future(task.start):
        yield Span(f"starts {wording.short_moment(task.start, now)}", Style.MAGENTA)
    if task.recurrence:
        yield Span("repeats", Style.FAINT)


def _labels(task: Task) -> Iterator[Span]:
    labels = [
        *(f"area:{area}" for area in task.areas),
        *([f"project:{task.project_id}"] if task.project_id else []),
        *(f"#{tag}" for tag in task.tags),
    ]
    if labels:
        yield Span(" ".join(labels), Style.CYAN)
