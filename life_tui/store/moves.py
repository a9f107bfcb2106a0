"""Keeps a task whole across a move: an edit made on the other side goes along, and so does history.

To a server, a move is a deletion in one list and the same UID turning up in another. Like the
mirror, this originates no change, and is to be called inside a transaction.
"""

from collections.abc import Iterator

from life_tui.domain.moments import Now
from life_tui.domain.task import item_id
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import Side, merge, same_meaning
from life_tui.store import collections, items, journal, outbox, resources, rows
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


def follow(store: Store, now: Now, row: Waiting, first_new_key: int) -> dict[Resource, str]:
    """Take a stranded edit to the list in which the server now has its task, if there is one.

    An item that had the UID all along is another task, unless it is an exact copy. Returns what
    the edit has yet to be rebased on.
    """
    if row.mine is None or row.base is None:
        return {}
    for place, other in _elsewhere(store, row.uid):
        if other.key >= first_new_key or same_meaning(row.base, other.text):
            item = Item.read(row.mine)
            outbox.remove(store, row.id)
            outbox.queue(store, _take_place(store, now, row.key, item, other), item, row.base)
            return {place: other.text}
    return {}


def hand_over(store: Store, now: Now, gone: StoredItem) -> None:
    """Give the history of an item that has left to an exact copy that arrived ahead of it."""
    if not journal.mentions(store, gone.key):
        return
    for _, other in _elsewhere(store, Item.read(gone.text).uid):
        if same_meaning(gone.text, other.text):
            _take_place(store, now, gone.key, Item.read(other.text), other)
            return


def call_off(store: Store, now: Now, key: int) -> None:
    """The item has gone from its new list before it left the old, which may have the last copy.

    That is what it looks like when another device moves it back at the same time.
    """
    if items.by_key(store, key) or (row := outbox.leaving(store, key)) is None:
        return
    outbox.remove(store, row.id)
    rows.put(store, key, row.collection, Item.read(row.theirs or row.base or ""), now.today)


def _take_place(store: Store, now: Now, key: int, item: Item, other: StoredItem) -> StoredItem:
    """The item keeps its key, and so its history."""
    rows.remove(store, other.key)
    stored, _ = rows.put(store, key, other.collection, item, now.today)
    return stored


def _elsewhere(store: Store, uid: str) -> Iterator[tuple[Resource, StoredItem]]:
    """The items with that UID that are just as their servers have them, and have no history."""
    for collection in collections.synced(store):
        there = item_id(collection.id, uid)
        if collection.read_only or outbox.by_id(store, there):
            continue
        place, other = resources.of_item(store, there), items.by_id(store, there)
        if place and other and not place.problem and not journal.mentions(store, other.key):
            yield place, other
