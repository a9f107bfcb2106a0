"""`life capture`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator

from life_tui.capture.intake import FORMATS, capture
from life_tui.cli.candidates import HOW_TO_DECIDE, candidate_lines, candidates_payload
from life_tui.cli.output import tell
from life_tui.cli.parser import Parser
from life_tui.cli.result import Result
from life_tui.cli.screen import Line, Screen
from life_tui.cli.session import Session
from life_tui.domain import wording


def declare(life: Parser) -> None:
    more = "Capture only proposes: it never adds or changes a task."
    command = life.command("capture", _capture, "suggest tasks from a note or a chat", more)
    command.add_argument(
        "files", metavar="FILE", nargs="*", type=str, help="- or none reads standard input"
    )
    command.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="what it is; detected if not given"
    )


def _capture(options: Namespace, session: Session) -> Result:
    workspace = session.workspace
    if session.can_ask and "-" in (options.files or "-") and workspace.settings.capture.enabled:
        tell("Type or paste the text, then press Ctrl+D on a line of its own.\n")
    stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
    report = capture(workspace, options.files, stdin, options.format)
    now, proposed = workspace.now(), report.candidates

    def view(_: Screen) -> Iterator[Line]:
        yield from candidate_lines(proposed, now)
        if proposed:
            yield f"Made {wording.count(len(proposed), 'suggestion')}. {HOW_TO_DECIDE}"
        else:
            yield "Found nothing new to suggest."

    return Result(lambda: candidates_payload(proposed, now), view, report.warnings)
