"""Drains the outbox with conditional requests, so that nothing unseen is ever overwritten."""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from life_tui.domain.accounts import Collection
from life_tui.domain.task import digest
from life_tui.formats.ical.rebase import SENT_DELETION
from life_tui.store import collections, outbox, resources
from life_tui.store.outbox import Waiting
from life_tui.store.resources import Resource
from life_tui.sync import dav
from life_tui.sync.link import Reply
from life_tui.sync.pull import BATCH, Progress, download
from life_tui.sync.remote import Remote
from life_tui.sync.visit import Visit

MOST_ATTEMPTS = 4

_STALE = (404, 409, 410, 412)


def push(
    visit: Visit,
    chosen: Sequence[Collection],
    progress: Progress | None = None,
    *,
    retry_refused: bool = True,
) -> int:
    """Returns how many changes the servers took.

    Deletions go last, because a task that was moved leaves its old list only once the new has it.
    """
    waiting = {one.id: outbox.ids_in(visit.store, one.id) for one in chosen}
    done, taken, total = 0, 0, sum(map(len, waiting.values()))
    for deletions in (False, True):
        for collection in chosen:
            if not waiting[collection.id] or collection.id in visit.failures:
                continue
            with visit.minding(collection):
                sender = _Sender(visit, visit.remote(collection))
                for item_id in waiting[collection.id]:
                    row = outbox.by_id(visit.store, item_id)
                    if row is None or (row.mine is None) != deletions:
                        continue
                    if retry_refused or not row.refusal:
                        taken += sender.send(item_id)
                    if progress:
                        progress(done := done + 1, total)
                sender.read_back()
    return taken


class _Sender:
    def __init__(self, visit: Visit, remote: Remote) -> None:
        self._visit, self._store, self._remote = visit, visit.store, remote
        self._written: list[Resource] = []

    def send(self, item_id: str) -> bool:
        """Whether the server took a change. Each time it has a newer version, rebase and retry."""
        for _ in range(MOST_ATTEMPTS):
            if (ready := self._prepare(item_id)) is None:
                return False
            row, place = ready
            reply = self._write(row, place)
            if reply.is_success or (row.mine is None and reply.status in (404, 410)):
                self._note_taken(row, place)
                return True
            reason = f"The server refused it: {dav.reason_in(reply)}."
            if reply.status >= 500:  # it may have landed all the same
                break
            with self._visit.mirror() as mirror:
                mirror.note_unsent(row, place)
            if not (reply.status in _STALE and self._has_moved_on(place)):
                break
        with self._visit.mirror() as mirror:
            mirror.note_refused(row, reason)
        return False

    def _prepare(self, item_id: str) -> tuple[Waiting, Resource] | None:
        """The row, rebased on the server's known version, and where it goes. None if it stays."""
        place = resources.of_item(self._store, item_id)
        if place and place.etag is None:  # an earlier write's fate is not known yet
            download(self._visit, self._remote, [place])
        if not self._has_seen_new_place(item_id):
            return None
        with self._visit.mirror() as mirror:
            place = resources.of_item(self._store, item_id)
            if (row := outbox.by_id(self._store, item_id)) is None:
                return None
            if place and (place.problem or place.etag is None):
                mirror.note_refused(row, f"The server's version cannot be read. {place.problem}")
                return None
            mirror.reconsider(row)
            row = outbox.by_id(self._store, item_id)
            if row is None or row.clashes:
                return None
            if row.mine is None and outbox.is_arriving_elsewhere(self._store, row):
                return None
            place = place or self._new_place(row)
            mirror.note_sending(row, place, SENT_DELETION if row.mine is None else row.mine)
        return row, place

    def _has_seen_new_place(self, item_id: str) -> bool:
        """A move deletes the old copy only after a fresh look at the new, which may be gone."""
        row = outbox.by_id(self._store, item_id)
        moved = outbox.moved_away(self._store, row) if row else None
        place = resources.of_item(self._store, moved.id) if moved else None
        if place is None or (target := collections.by_id(self._store, place.collection)) is None:
            return True
        with self._visit.minding(target):
            download(self._visit, self._visit.remote(target), [place])
        return target.id not in self._visit.failures

    def _new_place(self, row: Waiting) -> Resource:
        """Named after the UID, so that a second try lands on the first and makes no duplicate."""
        name = (
            row.uid
            if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}", row.uid)
            else digest(row.uid)
        )
        folder = urlsplit(self._remote.url).path
        place = self._remote.resource(f"{folder}{name}.ics")
        if resources.at(self._store, place.collection, place.path):
            place = self._remote.resource(f"{folder}{name}-{os.urandom(4).hex()}.ics")
        return place._replace(uid=row.uid, item_id=row.id)

    def _write(self, row: Waiting, place: Resource) -> Reply:
        link, url = self._remote.link, self._remote.url_of(place)
        for condition in _conditions(place.etag):
            if row.mine is None:
                reply = link.request("DELETE", url, headers=condition)
            else:
                kind = {"Content-Type": "text/calendar; charset=utf-8"}
                reply = link.request("PUT", url, row.mine, kind | condition)
            if reply.status != 412:
                break
        return reply

    def _note_taken(self, row: Waiting, place: Resource) -> None:
        with self._visit.mirror() as mirror:
            mirror.note_sent(row, place, row.mine)
        if row.mine is not None:
            self._written.append(place)
        if len(self._written) >= BATCH:
            self.read_back()

    def read_back(self) -> None:
        """Servers rewrite what they are given, and some give no ETag for it."""
        written, self._written = self._written, []
        if written:
            download(self._visit, self._remote, written, may_lose=False)

    def _has_moved_on(self, tried: Resource) -> bool:
        """Whether the server has another version than that. If not, its 412 was no conflict."""
        download(self._visit, self._remote, [tried])
        current = resources.at(self._store, tried.collection, tried.path)
        return (current.etag if current else None) != tried.etag


def _conditions(etag: str | None) -> list[dict[str, str]]:
    """The ETag as given, and then without what a compressing proxy may have added to it."""
    if etag is None:
        return [{"If-None-Match": "*"}]
    if not etag:  # a server without ETags can only promise that the item is still there
        return [{"If-Match": "*"}]
    bare = re.sub(r'-(gzip|br|zstd)("?)$', r"\2", etag.removeprefix("W/"))
    return [{"If-Match": form} for form in dict.fromkeys([etag, bare])]
