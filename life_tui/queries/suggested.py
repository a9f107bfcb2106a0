"""What waits in Suggested."""

from typing import NamedTuple

from life_tui.domain.candidate import Candidate
from life_tui.store import candidates
from life_tui.store.workspace import Workspace


class Suggested(NamedTuple):
    pending: list[Candidate]
    expired_unseen: int


def suggested(workspace: Workspace) -> Suggested:
    store, instant = workspace.store, workspace.now().instant
    return Suggested(
        candidates.pending(store, instant), candidates.count_expired_unseen(store, instant)
    )


def restorable(workspace: Workspace) -> list[Candidate]:
    return candidates.restorable(workspace.store, workspace.now().instant)
