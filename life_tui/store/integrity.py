"""Looks for damage in the store's file."""

from life_tui.store.database import Store


def find_damage(store: Store) -> list[str]:
    """What SQLite finds wrong with the pages, the indexes and the references between tables."""
    pages = [finding for (finding,) in store.rows("PRAGMA integrity_check") if finding != "ok"]
    references = [
        f"a row of {table} refers to a missing row of {parent}"
        for table, _, parent, _ in store.rows("PRAGMA foreign_key_check")
    ]
    return pages + references
