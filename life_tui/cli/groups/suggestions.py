"""`life suggested`, `life reject` and `life restore`."""

from argparse import Namespace
from collections.abc import Callable, Iterator

from life_tui.cli.candidates import HOW_TO_DECIDE, candidate_lines, candidates_payload
from life_tui.cli.parser import Handler, Parser
from life_tui.cli.result import Result
from life_tui.cli.screen import Line, Screen
from life_tui.cli.session import Session
from life_tui.commands import suggestions
from life_tui.commands.change import Receipt
from life_tui.queries.payloads import candidate_payload
from life_tui.queries.short_ids import find_candidate
from life_tui.queries.suggested import restorable, suggested
from life_tui.store.workspace import Workspace


def declare(life: Parser) -> None:
    more = "No command accepts a suggestion: run `life`, and accept it in Suggested."
    command = life.command("suggested", _suggested, "list the suggestions that wait", more)
    command.add_flag("--restorable", "list those that expired or were rejected instead")
    for name, decide, summary in (
        ("reject", suggestions.reject, "turn a suggestion down"),
        ("restore", suggestions.restore, "bring back an expired or rejected suggestion"),
    ):
        command = life.command(name, _deciding(decide), summary)
        command.add_argument("id", metavar="ID", help="its id, or the start of it")


def _suggested(options: Namespace, session: Session) -> Result:
    workspace = session.workspace
    suggestions.forget_old_text(workspace)
    now, (pending, expired_unseen) = workspace.now(), suggested(workspace)
    shown = restorable(workspace) if options.restorable else pending

    def view(_: Screen) -> Iterator[Line]:
        yield from candidate_lines(workspace, shown)
        if options.restorable:
            yield "`life restore ID` brings one back." if shown else "There is nothing to restore."
            return
        yield HOW_TO_DECIDE if shown else "Nothing is suggested. Pipe a note into `life capture`."
        if expired_unseen:
            yield f"{expired_unseen:,} expired unseen: life suggested --restorable"

    return Result(
        lambda: {**candidates_payload(shown, now), "expired_unseen": expired_unseen}, view
    )


def _deciding(decide: Callable[[Workspace, str], Receipt]) -> Handler:
    def handle(options: Namespace, session: Session) -> Result:
        workspace = session.workspace
        candidate_id = find_candidate(workspace, options.id).id
        receipt = decide(workspace, candidate_id)
        decided = candidate_payload(find_candidate(workspace, candidate_id), workspace.now())
        return Result(lambda: {"candidate": decided}, lambda _: [receipt.message], receipt.warnings)

    return handle
