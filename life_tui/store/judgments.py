"""What judges have worked out. All of it can be worked out again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from life_tui.errors import Conflict, DependencyUnavailable
from life_tui.store.database import Store

MOST_ANSWERS = 2000


def answers(store: Store, digest: str) -> str | None:
    kept: str | None = store.value("SELECT answers FROM judgments WHERE digest = ?", [digest])
    return kept


def keep_answers(store: Store, digest: str, given: str) -> None:
    with if_possible(store):
        newest = store.insert("REPLACE INTO judgments VALUES (?, ?)", [digest, given])
        store.execute("DELETE FROM judgments WHERE rowid <= ?", [newest - MOST_ANSWERS])


def vectors(store: Store, titles: Mapping[int, str]) -> dict[int, bytes]:
    """By item key, for the items whose title is still the one that was encoded."""
    rows = store.rows("SELECT key, title, vector FROM title_vectors")
    return {key: vector for key, title, vector in rows if titles.get(key) == title}


def keep_vectors(store: Store, titles: Mapping[int, str], fresh: Mapping[int, bytes]) -> None:
    put = "REPLACE INTO title_vectors SELECT key, ?, ? FROM items WHERE key = ?"
    with if_possible(store):
        for key, vector in fresh.items():
            store.execute(put, [titles[key], vector, key])


@contextmanager
def if_possible(store: Store) -> Iterator[None]:
    """Keeping only saves work, so a store that is busy, full or read-only still answers."""
    with suppress(Conflict, DependencyUnavailable), store.transaction():
        yield
