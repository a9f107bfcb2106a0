"""The outbox: one row for each item that differs here from what its server is known to have.

A row holds no edit. What is to be sent is the item as it stands, or a deletion if it is gone.
"""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from life_tui.store import items
from life_tui.store.database import Store
from life_tui.store.items import StoredItem

if TYPE_CHECKING:
    from life_tui.formats.ical.item import Item


class Waiting(NamedTuple):
    id: str
    collection: str
    uid: str
    key: int
    title: str
    mine: str | None
    """The item's text here. None if it was deleted or moved away."""
    base: str | None
    """The text that the changes started from. None if the server has never had the item."""
    sent: str | None
    """A write that went out and was not answered, so that it may or may not have landed."""
    clashes: tuple[str, ...]
    """The fields that the server changed too. With any, the row waits for the user's choice."""
    theirs: str | None
    """The server's text during such a clash."""
    refusal: str | None


_SELECT = """
    SELECT outbox.id, outbox.collection, outbox.uid, outbox.key, title, items.text,
           base, sent, clashes, theirs, refusal
    FROM outbox LEFT JOIN items USING (id)
"""


def queue(store: Store, stored: StoredItem, item: "Item", base: str | None) -> None:
    """Put the item into the outbox. A row that is there already keeps the base that it has."""
    store.execute(
        """INSERT INTO outbox (id, collection, uid, key, title, base) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE
           SET key = excluded.key, title = excluded.title, refusal = NULL""",
        [stored.id, stored.collection, item.uid, stored.key, item.main.text("SUMMARY"), base],
    )


def remove(store: Store, item_id: str) -> None:
    store.execute("DELETE FROM outbox WHERE id = ?", [item_id])


def by_id(store: Store, item_id: str) -> Waiting | None:
    return next(map(_from_row, store.rows(f"{_SELECT} WHERE outbox.id = ?", [item_id])), None)


def ids_in(store: Store, collection: str) -> list[str]:
    """Oldest first."""
    rows = store.rows("SELECT id FROM outbox WHERE collection = ? ORDER BY rowid", [collection])
    return [item_id for (item_id,) in rows]


def stuck(store: Store) -> list[Waiting]:
    """The conflicts and the refusals."""
    condition = "clashes IS NOT NULL OR refusal IS NOT NULL"
    return list(map(_from_row, store.rows(f"{_SELECT} WHERE {condition} ORDER BY outbox.rowid")))


def stranded(store: Store) -> list[Waiting]:
    """The edits whose task has left its list on the server: it was deleted there, or moved."""
    return [row for row in stuck(store) if row.clashes and row.theirs is None]


def count_sendable(store: Store, collection: str | None = None) -> int:
    sql = """SELECT count(*) FROM outbox
             WHERE clashes IS NULL AND refusal IS NULL AND collection = coalesce(?, collection)"""
    return int(store.value(sql, [collection]))


def is_arriving_elsewhere(store: Store, row: Waiting) -> bool:
    """Whether the item was moved to a collection whose server does not have it yet."""
    sql = """SELECT 1 FROM items JOIN outbox USING (id)
             WHERE items.key = ? AND id != ? AND (base IS NULL OR clashes IS NOT NULL)"""
    return bool(store.value(sql, [row.key, row.id]))


def moved_away(store: Store, row: Waiting) -> StoredItem | None:
    """The item in its new list, if what looks like its deletion is a move."""
    return items.by_key(store, row.key) if row.mine is None else None


def text_here(store: Store, row: Waiting) -> str | None:
    """The item's text on this device, whichever list it is in now."""
    return moved.text if (moved := moved_away(store, row)) else row.mine


def leaving(store: Store, key: int) -> Waiting | None:
    """The deletion that would finish the item's move, from a list whose server still has it."""
    condition = "outbox.key = ? AND items.text IS NULL AND base IS NOT NULL"
    return next(map(_from_row, store.rows(f"{_SELECT} WHERE {condition}", [key])), None)


def moved_from(store: Store, row: Waiting) -> str | None:
    """The collection whose server still has the item that was moved to this row's."""
    sql = "SELECT collection FROM outbox WHERE key = ? AND id != ? AND base IS NOT NULL"
    source: str | None = store.value(sql, [row.key, row.id])
    return source


def _from_row(row: Sequence[Any]) -> Waiting:
    *first, clashes, theirs, refusal = row
    return Waiting._make([*first, tuple(json.loads(clashes or "[]")), theirs, refusal])
