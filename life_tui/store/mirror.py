"""The mirror writer. It stores what a server has and rebases waiting edits, but originates none."""

import json
from collections.abc import Mapping

from life_tui.domain.moments import Now
from life_tui.domain.task import digest, item_id
from life_tui.errors import InvalidInput
from life_tui.formats.ical import lines
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import Side
from life_tui.formats.ical.rebase import Rebased, rebase
from life_tui.store import items, moves, newcomers, outbox, resources, rows
from life_tui.store.database import Store
from life_tui.store.outbox import Waiting
from life_tui.store.resources import Resource


class Mirror:
    """Every method is to be called inside a transaction."""

    def __init__(self, store: Store, now: Now) -> None:
        self._store, self._now = store, now

    def receive(self, texts: Mapping[Resource, str]) -> None:
        """The server has these texts in one list. If one is unreadable, any earlier copy stays."""
        read: dict[Resource, Item | None] = {}
        for found, text in texts.items():
            try:
                read[found] = _item_in(text, found)
            except InvalidInput as error:
                self.receive_unreadable(found, str(error))
        arrivals = {found: item for found, item in read.items() if item}
        admitted = newcomers.admit(self._store, arrivals, self._now.today)
        for found, item in read.items():
            if found.path not in admitted:
                self._receive(found, item)

    def _receive(self, found: Resource, item: Item | None) -> None:
        store = self._store
        known = resources.at(store, found.collection, found.path) or found
        id_ = item_id(found.collection, item.uid) if item else None
        if known.item_id and known.item_id != id_:
            self.lose(found.collection, found.path)
        if item is None or id_ is None:
            resources.put(store, found)
            return
        twin = resources.of_item(store, id_)
        if twin and twin.path != found.path and twin.etag:
            problem = f"It has the same UID as {twin.path}, which is shown in its place."
            resources.put(store, found._replace(uid=item.uid, problem=problem))
            return
        resources.put(store, found._replace(uid=item.uid, item_id=id_))
        self._follow(id_, found.collection, item)
        resources.note_served(store, item.uid)

    def receive_unreadable(self, found: Resource, problem: str) -> None:
        known = resources.at(self._store, found.collection, found.path) or found
        resources.put(self._store, known._replace(etag=found.etag, problem=problem))

    def lose(self, collection: str, path: str) -> None:
        """The server has nothing there."""
        if known := resources.at(self._store, collection, path):
            resources.remove(self._store, known)
            if known.item_id:
                stored = items.by_id(self._store, known.item_id)
                self._follow(known.item_id, collection, None)
                if stored:
                    moves.call_off(self._store, self._now, stored.key)

    def note_sending(self, row: Waiting, place: Resource, sent: str) -> None:
        """Called before a write goes out, so that its fate can be found out if no reply comes."""
        self._update(row, sent=sent)
        resources.put(self._store, place._replace(etag=None))

    def note_sent(self, row: Waiting, place: Resource, text: str | None) -> None:
        """The server took that text, or the deletion. What it made of a text is fetched later."""
        self._update(row, base=text, sent=None, refusal=None)
        resources.note_served(self._store, row.uid)
        if text is None:
            self.lose(place.collection, place.path)

    def note_unsent(self, row: Waiting, place: Resource) -> None:
        """The write did not land."""
        self._update(row, sent=None)
        if row.base is None:
            resources.remove(self._store, place)
        else:
            resources.put(self._store, place)

    def clear_refusal(self, row: Waiting) -> None:
        self._update(row, refusal=None)

    def note_refused(self, row: Waiting, reason: str) -> None:
        if (current := outbox.by_id(self._store, row.id)) and not current.clashes:
            self._update(row, refusal=reason)

    def reconsider(self, row: Waiting, prefer: Side | None = None) -> None:
        """Weigh the item against the server's known version again, since it may have changed."""
        self._rebase(row._replace(sent=None), row.theirs if row.clashes else row.base, prefer)

    def follow_moves(self, first_new_key: int) -> None:
        """An edit goes after a task that was moved on the server, and is merged there.

        The items from that key on are the ones that have only just turned up.
        """
        for row in outbox.stranded(self._store):
            self.receive(moves.follow(self._store, self._now, row, first_new_key))

    def drop_copies(self, collection: str) -> None:
        for stored in items.in_collection(self._store, collection):
            self._write(stored.id, collection, None)
        resources.forget_collection(self._store, collection)

    def _follow(self, id_: str, collection: str, theirs: Item | None) -> None:
        if (row := outbox.by_id(self._store, id_)) is None:
            if theirs is None and (gone := items.by_id(self._store, id_)):
                moves.hand_over(self._store, self._now, gone)
            self._write(id_, collection, theirs)
            return
        text = theirs.text if theirs else None
        if text != row.base:  # what the server objected to may have gone
            self.clear_refusal(row)
        self._rebase(row, text)

    def _rebase(self, row: Waiting, theirs: str | None, prefer: Side | None = None) -> None:
        is_shared = resources.was_served(self._store, row.uid)
        result = rebase(row.base, row.mine, theirs, row.sent, prefer, is_shared=is_shared)
        moved = outbox.moved_away(self._store, row) if result.clashes else None
        if moved and result.base and theirs:
            left = moves.carry_over(self._store, self._now, moved, result.base, theirs)
            result = result._replace(clashes=left) if left else Rebased(None, theirs, waits=True)
        item = None if result.text is None else Item.read(result.text)
        if item and result.waits and result.text != row.mine:
            item.stamp(self._now.instant)
        self._write(row.id, row.collection, item, row.key)
        if not result.waits:
            outbox.remove(self._store, row.id)
        elif result.clashes:
            clashes = json.dumps(result.clashes)
            self._update(row, base=result.base, sent=None, clashes=clashes, theirs=theirs)
        else:
            self._update(row, base=result.base, sent=None, clashes=None, theirs=None)

    def _update(self, row: Waiting, **columns: str | None) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        sql = f"UPDATE outbox SET {assignments} WHERE id = ?"
        self._store.execute(sql, [*columns.values(), row.id])

    def _write(self, id_: str, collection: str, item: Item | None, key: int | None = None) -> None:
        store = self._store
        stored = items.by_id(store, id_)
        if item:
            key = stored.key if stored else self._former_key(item.uid, key)
            rows.put(store, key, collection, item, self._now.today)
        elif stored:
            sql = "REPLACE INTO departed (uid, key) SELECT uid, key FROM items WHERE key = ?"
            store.execute(sql, [stored.key])
            rows.remove(store, stored.key)

    def _former_key(self, uid: str, key: int | None) -> int | None:
        """An item that comes back, here or in another collection, gets its history back too."""
        key = key or self._store.value("SELECT key FROM departed WHERE uid = ?", [uid])
        self._store.execute("DELETE FROM departed WHERE uid = ?", [uid])
        return key if key and not items.by_key(self._store, key) else None


def _item_in(text: str, found: Resource) -> Item | None:
    """The task or event in the text. A calendar with neither, such as a note, gives None."""
    calendars = [root for root in lines.parse(text) if root.name == "VCALENDAR"]
    if not calendars or calendars[0].end is None:
        raise InvalidInput("It is not whole iCalendar text.")
    if not calendars[0].components("VTODO", "VEVENT"):
        return None
    item = Item(calendars[0])
    if not item.uid:
        item.main.set("UID", f"life-{digest(found.path)}")
    return item
