"""Puts an item's text into the store together with the columns that are derived from it."""

from datetime import date

from life_tui.domain.task import Task, digest, item_id
from life_tui.formats.ical.blocks import task_of
from life_tui.formats.ical.expansion import expand
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.read import read_task
from life_tui.store import events, tasks
from life_tui.store.database import Store, placeholders
from life_tui.store.items import StoredItem

_PUT_ITEM = """
    INSERT INTO items (key, id, collection, uid, etag, text) VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE
    SET id = excluded.id, collection = excluded.collection, etag = excluded.etag,
        text = excluded.text
"""
_PUT_TASK = (
    f"REPLACE INTO tasks ({', '.join(tasks.COLUMNS)}) VALUES ({placeholders(tasks.COLUMNS)})"
)


def put(
    store: Store, key: int | None, collection: str, item: Item, today: date
) -> tuple[StoredItem, Task | None]:
    """Write the item under `key`, or under a new one. A task comes back as it now reads."""
    text, id_ = item.text, item_id(collection, item.uid)
    etag = store.value("SELECT etag FROM resources WHERE item_id = ?", [id_]) or digest(text)
    new_key = store.insert(_PUT_ITEM, [key, id_, collection, item.uid, etag, text])
    key = key or new_key
    task = None
    if item.is_task:
        task = read_task(item)._replace(key=key, id=id_, etag=etag, collection=collection)
        store.execute(_PUT_TASK, tasks.to_row(task))
    else:
        events.put(store, key, expand(item, today), task_of(item))
    _note_change(store, key)
    return StoredItem(key, id_, collection, text), task


def remove(store: Store, key: int) -> None:
    store.execute("DELETE FROM items WHERE key = ?", [key])
    _note_change(store, key)


def _note_change(store: Store, key: int) -> None:
    store.execute("REPLACE INTO changes (key) VALUES (?)", [key])
