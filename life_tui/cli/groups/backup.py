"""`life backup`."""

from argparse import Namespace

from life_tui.cli.parser import Parser
from life_tui.cli.result import Result
from life_tui.cli.session import Session
from life_tui.domain import wording
from life_tui.store import backups
from life_tui.store.safekeeping import back_up


def declare(life: Parser) -> None:
    life.command("backup", _backup, "make a checked copy of the store, and drop the oldest")


def _backup(_options: Namespace, session: Session) -> Result:
    store = session.workspace.store
    made, kept = back_up(store), backups.kept(store.path)
    return Result(
        lambda: {"backup": str(made.path), "backups": [str(one.path) for one in kept]},
        lambda _: [
            f"Backed up to {made.path}",
            f"Life keeps {wording.count(len(kept), 'backup')}.",
        ],
    )
