"""`life model install`."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from life_tui.cli.parser import Parser
from life_tui.cli.progress import progress_bar
from life_tui.cli.result import Result
from life_tui.cli.session import Session
from life_tui.domain import wording
from life_tui.judge.local import model


def declare(life: Parser) -> None:
    group = life.command("model", None, "install the local model, which matches by meaning")
    command = group.command("install", _install, f"download {model.REPOSITORY} (24 MB)")
    command.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy it from there instead"
    )


def _install(options: Namespace, session: Session) -> Result:
    from life_tui.queries.resolve_pool import read_titles

    workspace, source = session.workspace, options.source and options.source.expanduser()
    with progress_bar("Fetching the model") as progress:
        folder = model.install(workspace.paths, source, partial(progress, "downloading bytes"))
        titles = read_titles(workspace, partial(progress, "reading titles"))
    said = f"{model.REPOSITORY} is in {folder}, and has read {wording.count(titles, 'title')}."
    return Result(
        lambda: {"model": model.REPOSITORY, "folder": str(folder), "titles": titles},
        lambda _: [said],
    )
