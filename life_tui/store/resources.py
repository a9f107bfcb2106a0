"""What is known of a server's collection: its resources with their ETags, and its sync token."""

from datetime import datetime
from typing import NamedTuple

from life_tui.domain.moments import to_iso
from life_tui.store.database import Store


class Resource(NamedTuple):
    collection: str
    path: str
    """The decoded path, by which two spellings of one href are compared."""
    href: str
    """As the server wrote it, which is how it is sent back."""
    etag: str | None = None
    """None while the resource is due to be fetched."""
    uid: str | None = None
    item_id: str | None = None
    problem: str | None = None
    """Why the resource gave no item."""


class Bookmark(NamedTuple):
    token: str | None
    listed_at: datetime | None
    """When every ETag was last compared, since a token can miss changes."""


_COLUMNS = ", ".join(Resource._fields)


def at(store: Store, collection: str, path: str) -> Resource | None:
    return next(iter(_select(store, "collection = ? AND path = ?", collection, path)), None)


def of_item(store: Store, item_id: str) -> Resource | None:
    return next(iter(_select(store, "item_id = ?", item_id)), None)


def unreadable(store: Store) -> list[Resource]:
    return _select(store, "problem IS NOT NULL")


def due(store: Store, collection: str) -> list[Resource]:
    return _select(store, "collection = ? AND etag IS NULL", collection)


def unconfirmed(store: Store, collection: str) -> list[Resource]:
    """Those that were put or removed since the bookmark, which therefore does not describe them."""
    sql = "SELECT collection, path, href FROM unconfirmed WHERE collection = ?"
    return [Resource(*row) for row in store.rows(sql, [collection])]


def was_served(store: Store, uid: str) -> bool:
    return bool(store.value("SELECT 1 FROM served WHERE uid = ?", [uid]))


def note_served(store: Store, *uids: str) -> None:
    store.execute_for_each("INSERT OR IGNORE INTO served (uid) VALUES (?)", [[uid] for uid in uids])


def etags(store: Store, collection: str) -> dict[str, str | None]:
    return dict(store.rows("SELECT path, etag FROM resources WHERE collection = ?", [collection]))


def put(store: Store, *found: Resource) -> None:
    """All of one collection."""
    store.execute_for_each(f"REPLACE INTO resources ({_COLUMNS}) VALUES (?,?,?,?,?,?,?)", found)
    _note_unconfirmed(store, *found)


def remove(store: Store, resource: Resource) -> None:
    store.execute("DELETE FROM resources WHERE collection = ? AND path = ?", resource[:2])
    _note_unconfirmed(store, resource)
    # A twin with the same UID, which was passed over until now, takes its place.
    sql = (
        "UPDATE resources SET etag = NULL WHERE problem IS NOT NULL AND collection = ? AND uid = ?"
    )
    store.execute(sql, [resource.collection, resource.uid])


def bookmark(store: Store, collection: str) -> Bookmark:
    [(token, listed_at)] = store.rows(
        "SELECT sync_token, listed_at FROM collections WHERE id = ?", [collection]
    )
    return Bookmark(token, listed_at and datetime.fromisoformat(listed_at))


def note_pulled(store: Store, collection: str, mark: Bookmark, instant: datetime | None) -> None:
    store.execute(
        "UPDATE collections SET sync_token = ?, listed_at = ?, pulled_at = ?, problem = NULL "
        "WHERE id = ?",
        [mark.token, to_iso(mark.listed_at), to_iso(instant), collection],
    )
    store.execute("DELETE FROM unconfirmed WHERE collection = ?", [collection])


def forget_collection(store: Store, collection: str) -> None:
    """Forget the server's side of a collection, and what waited for it. Its items stay."""
    for table in ("resources", "outbox"):
        store.execute(f"DELETE FROM {table} WHERE collection = ?", [collection])
    note_pulled(store, collection, Bookmark(None, None), None)


def _note_unconfirmed(store: Store, *found: Resource) -> None:
    """Without a token the next pull compares every ETag, and so needs no such note."""
    if found and bookmark(store, found[0].collection).token:
        sql = "REPLACE INTO unconfirmed VALUES (?, ?, ?)"
        store.execute_for_each(sql, [one[:3] for one in found])


def _select(store: Store, condition: str, *parameters: str) -> list[Resource]:
    rows = store.rows(f"SELECT {_COLUMNS} FROM resources WHERE {condition}", parameters)
    return list(map(Resource._make, rows))
