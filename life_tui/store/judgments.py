"""What judges have worked out. All of it can be worked out again, and none of it is text."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from life_tui.errors import Conflict, DependencyUnavailable
from life_tui.store.database import Store

MOST_ANSWERS = 2000


def answers(store: Store, digest: str) -> str | None:
    kept: str | None = store.value("SELECT answers FROM judgments WHERE digest = ?", [digest])
    return kept


def keep_answers(store: Store, digest: str, given: str) -> None:
    with _if_possible(store):
        newest = store.insert("REPLACE INTO judgments VALUES (?, ?)", [digest, given])
        store.execute("DELETE FROM judgments WHERE rowid <= ?", [newest - MOST_ANSWERS])


@contextmanager
def _if_possible(store: Store) -> Iterator[None]:
    """Keeping only saves work, so a store that is busy, full or read-only still answers."""
    with suppress(Conflict, DependencyUnavailable), store.transaction():
        yield
