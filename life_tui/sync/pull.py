"""Brings the mirror up to date. It sends the servers nothing but reads."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from life_tui.domain.accounts import Collection
from life_tui.store import resources, rows
from life_tui.store.resources import Bookmark, Resource
from life_tui.sync.remote import Changes, Remote
from life_tui.sync.visit import Visit

BATCH = 1000
RELIST_AFTER = timedelta(hours=24)

Progress = Callable[[int, int], None]
"""Is told how many items are done, and of how many."""


class _Plan(NamedTuple):
    remote: Remote
    wanted: list[Resource]
    bookmark: Bookmark
    news: int
    """How many resources have changed or gone."""


def pull(
    visit: Visit,
    chosen: Sequence[Collection],
    progress: Progress | None = None,
    *,
    full: bool = False,
) -> int:
    """Returns how many resources changed. An interrupted pull keeps what it got, and goes on later.

    All deletions are applied first, so that an item that moved between collections is recognised.
    """
    plans, first_new_key = [], rows.next_key(visit.store)
    for collection in chosen:
        with visit.minding(collection):
            plans.append(_plan(visit, visit.remote(collection), full=full))
    done, total = 0, sum(len(plan.wanted) for plan in plans)
    for remote, wanted, bookmark, _ in plans:
        with visit.minding(remote.collection):
            visit.remote(remote.collection)  # fails at once if its account has gone down since
            for start in range(0, len(wanted), BATCH):
                if progress:
                    progress(done, total)
                batch = wanted[start : start + BATCH]
                download(visit, remote, batch)
                done += len(batch)
            instant = visit.workspace.now().instant
            with visit.store.transaction():
                resources.note_pulled(visit.store, remote.collection.id, bookmark, instant)
    with visit.mirror() as mirror:
        mirror.follow_moves(first_new_key)
    return sum(plan.news for plan in plans if plan.remote.collection.id not in visit.failures)


def _plan(visit: Visit, remote: Remote, *, full: bool) -> _Plan:
    """Apply the deletions, and say what is to be fetched."""
    store, collection, instant = visit.store, remote.collection.id, visit.workspace.now().instant
    token, listed_at = resources.bookmark(store, collection)
    changes = remote.changes(token)
    is_due = full or listed_at is None or not timedelta() <= instant - listed_at < RELIST_AFTER
    if is_due and not changes.is_whole:
        changes = remote.listing()._replace(token=changes.token)
    changed, gone = _differences(visit, collection, changes)
    doubtful = _unreadable(visit, collection) if is_due else []
    if not changes.is_whole:
        doubtful += _unreported(visit, collection, changes)
    with visit.mirror() as mirror:
        for path in sorted(gone):
            mirror.lose(collection, path)
    wanted = {one.path: one for one in [*doubtful, *resources.due(store, collection)]} | changed
    bookmark = Bookmark(changes.token, instant if changes.is_whole else listed_at)
    return _Plan(remote, list(wanted.values()), bookmark, len(changed) + len(gone))


def _unreadable(visit: Visit, collection: str) -> list[Resource]:
    """They get another chance now and then, since the fault may not have been theirs."""
    found = (one for one in resources.unreadable(visit.store) if one.collection == collection)
    return [Resource(collection, one.path, one.href) for one in found]


def _unreported(visit: Visit, collection: str, changes: Changes) -> list[Resource]:
    """Xandikos reports only the net change, so nothing of what Life added and a phone deleted."""
    reported = changes.present.keys() | changes.gone
    return [
        one for one in resources.unconfirmed(visit.store, collection) if one.path not in reported
    ]


def _differences(
    visit: Visit, collection: str, changes: Changes
) -> tuple[dict[str, Resource], set[str]]:
    if not (changes.present or changes.gone or changes.is_whole):
        return {}, set()
    known = resources.etags(visit.store, collection)
    changed = {
        path: found
        for path, found in changes.present.items()
        if found.etag is None or found.etag != known.get(path)
    }
    absent = known.keys() - changes.present.keys() if changes.is_whole else changes.gone
    return changed, absent & known.keys()


def download(
    visit: Visit, remote: Remote, wanted: Sequence[Resource], *, may_lose: bool = True
) -> None:
    """Fetch first and store afterwards, so that the network never holds the store's lock."""
    fetched = list(remote.fetch(wanted))
    with visit.mirror() as mirror:
        for resource, text, problem in fetched:
            if problem:
                mirror.receive_unreadable(resource, problem)
            elif text is None and may_lose:
                mirror.lose(resource.collection, resource.path)
        mirror.receive({one.resource: one.text for one in fetched if one.text is not None})
