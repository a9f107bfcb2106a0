"""Brings an edit and a move together, when one was made here and the other elsewhere.

To a server, a move is a deletion in one list and the same UID turning up in another. Like the
mirror, this originates no change, and is to be called inside a transaction.
"""

from life_tui.domain.moments import Now
from life_tui.domain.task import item_id
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import Side, merge
from life_tui.store import collections, items, outbox, resources, rows
from life_tui.store.database import Store
from life_tui.store.items import StoredItem
from life_tui.store.outbox import Waiting
from life_tui.store.resources import Resource


def carry_over(
    store: Store, now: Now, moved: StoredItem, base: str, theirs: str, prefer: Side | None = None
) -> tuple[str, ...]:
    """Merge the server's edit into a task that was moved here, or else return what clashes."""
    item, clashes = merge(base, moved.text, theirs, prefer or Side.MINE)
    if clashes and prefer is None:
        return clashes
    item.stamp(now.instant)
    if (target := collections.by_id(store, moved.collection)) and target.account:
        outbox.queue(store, moved, item, base=moved.text)
    rows.put(store, moved.key, moved.collection, item, now.today)
    return ()


def follow(store: Store, now: Now, row: Waiting) -> tuple[Resource, str] | None:
    """Take a stranded edit to the list in which the server now has its task, if there is one.

    The task keeps its key, and so its history. Returns what the edit has yet to be rebased on.
    """
    if row.mine is None or (found := _arrival(store, row)) is None:
        return None
    place, arrived = found
    outbox.remove(store, row.id)
    rows.remove(store, arrived.key)
    item = Item.read(row.mine)
    stored, _ = rows.put(store, row.key, arrived.collection, item, now.today)
    outbox.queue(store, stored, item, row.base)
    return place, arrived.text


def _arrival(store: Store, row: Waiting) -> tuple[Resource, StoredItem] | None:
    """Only a copy that is just as its server has it can stand for the server's version."""
    for collection in collections.synced(store):
        there = item_id(collection.id, row.uid)
        if collection.read_only or outbox.by_id(store, there):
            continue
        place, arrived = resources.of_item(store, there), items.by_id(store, there)
        if place and arrived and not place.problem:
            return place, arrived
    return None
