"""`life import`."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from life_tui.cli.parser import Parser
from life_tui.cli.receipts import MOST_ROWS, and_more
from life_tui.cli.result import Result
from life_tui.cli.rows import task_lines
from life_tui.cli.screen import Line, Screen
from life_tui.cli.session import Session
from life_tui.commands.importing import ImportReport, import_files
from life_tui.domain import wording
from life_tui.domain.outline import View
from life_tui.queries.listing import unreadable_values
from life_tui.queries.payloads import Payload, task_payloads
from life_tui.store.workspace import Workspace


def declare(life: Parser) -> None:
    command = life.command("import", _import, "bring in tasks and events from .ics files")
    command.add_argument(
        "files", metavar="FILE", nargs="+", type=Path, help="an .ics file, or a folder of them"
    )
    command.add_strength("the strength of tasks that have none")
    command.add_argument("--list", metavar="NAME", help="the collection; the local one if none")


def _import(options: Namespace, session: Session) -> Result:
    workspace = session.workspace
    report = import_files(workspace, options.files, options.strength, options.list)

    def payload() -> Payload:
        return {
            "tasks": task_payloads(workspace, report.tasks),
            "skipped": [{"where": one.where, "reason": one.reason} for one in report.skipped],
            "events_imported": report.events,
        }

    return Result(
        payload, lambda screen: _view(workspace, report, screen), unreadable_values(report.tasks)
    )


def _view(workspace: Workspace, report: ImportReport, screen: Screen) -> Iterator[Line]:
    yield report.message
    yield from task_lines(workspace, report.tasks[:MOST_ROWS], screen)
    yield from and_more(report.tasks)
    if report.skipped:
        yield f"Skipped {wording.count(len(report.skipped), 'item')}"
        yield from (f"  {one.where}: {one.reason}" for one in report.skipped[:MOST_ROWS])
        yield from and_more(report.skipped)
    if unsorted := sum(View.of(task) is View.UNSORTED for task in report.tasks):
        yield f"{wording.count(unsorted, 'task')} went to Unsorted, which next leaves out."
        yield "Sort them in `life`, or undo and import again with --strength."
