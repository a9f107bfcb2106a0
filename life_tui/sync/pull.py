"""Brings the mirror up to date. It sends the servers nothing but reads."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from life_tui.domain.accounts import Collection
from life_tui.store import resources
from life_tui.store.resources import Bookmark, Resource
from life_tui.sync.remote import Changes, Remote
from life_tui.sync.visit import Visit

BATCH = 250
RELIST_AFTER = timedelta(hours=24)

Progress = Callable[[int, int], None]
"""Is told how many items are done, and of how many."""


class _Plan(NamedTuple):
    remote: Remote
    wanted: list[Resource]
    bookmark: Bookmark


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
    plans, lost = [], 0
    for collection in chosen:
        with visit.minding(collection):
            plan, gone = _plan(visit, visit.remote(collection), full=full)
            with visit.mirror() as mirror:
                for path in gone:
                    mirror.lose(collection.id, path)
            plans.append(plan)
            lost += len(gone)
    done, total = 0, sum(len(plan.wanted) for plan in plans)
    for remote, wanted, bookmark in plans:
        with visit.minding(remote.collection):
            visit.remote(remote.collection)  # fails at once if its account has gone down since
            for start in range(0, len(wanted), BATCH):
                if progress:
                    progress(done, total)
                batch = wanted[start : start + BATCH]
                download(visit, remote, batch)
                done += len(batch)
            instant = visit.workspace.now().instant
            resources.note_pulled(visit.store, remote.collection.id, bookmark, instant)
    return lost + done


def _plan(visit: Visit, remote: Remote, *, full: bool) -> tuple[_Plan, list[str]]:
    """What to fetch, and the paths that have gone."""
    collection, instant = remote.collection.id, visit.workspace.now().instant
    token, listed_at = resources.bookmark(visit.store, collection)
    changes = remote.changes(token)
    is_due = full or listed_at is None or not timedelta() <= instant - listed_at < RELIST_AFTER
    if is_due and not changes.is_whole:
        changes = remote.listing()._replace(token=changes.token)
    wanted = {known.path: known for known in resources.due(visit.store, collection)}
    changed, gone = _differences(visit, collection, changes)
    wanted = {path: one for path, one in (wanted | changed).items() if path not in gone}
    bookmark = Bookmark(changes.token, instant if changes.is_whole else listed_at)
    return _Plan(remote, list(wanted.values()), bookmark), sorted(gone)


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
        for resource, text, problem in sorted(fetched, key=lambda one: one.text is not None):
            if text is not None:
                mirror.receive(resource, text)
            elif problem:
                mirror.receive_unreadable(resource, problem)
            elif may_lose:
                mirror.lose(resource.collection, resource.path)
