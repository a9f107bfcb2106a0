"""How things stand with the servers, from what the store has recorded. It asks no server."""

from collections.abc import Container, Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from life_tui.domain import wording
from life_tui.domain.accounts import DELETED_HERE, DELETED_THERE, Collection
from life_tui.domain.moments import Now
from life_tui.domain.task import Task
from life_tui.errors import Notice
from life_tui.store import collections, outbox, resources
from life_tui.store.database import Store
from life_tui.store.outbox import Waiting
from life_tui.store.workspace import Workspace

_JUST_NOW = "just now"


class Standing(StrEnum):
    LOCAL = "local"
    SYNCED = "synced"
    WAITING = "waiting"
    OFFLINE = "offline"
    ATTENTION = "needs_attention"


class Stuck(NamedTuple):
    """A change that will not reach the server until the user does something."""

    id: str
    key: int
    collection: str
    title: str
    clashes: tuple[str, ...]
    refusal: str | None

    @property
    def reason(self) -> str:
        if not self.clashes:
            return self.refusal or ""
        if DELETED_HERE in self.clashes:
            return "It was deleted here, and edited on the server."
        if DELETED_THERE in self.clashes:
            return "It was deleted on the server, and edited here."
        return f"Its {' and '.join(self.clashes)} changed both here and on the server."

    @property
    def notice(self) -> Notice:
        return Notice(
            "conflict" if self.clashes else "change_refused",
            f"{wording.quoted(self.title)}: {self.reason} `life conflicts` shows the choices.",
        )


class SyncState(NamedTuple):
    standing: Standing
    waiting: int = 0
    """Changes that need nothing but the server."""
    synced_at: datetime | None = None
    """When the oldest copy was last whole."""
    stuck: tuple[Stuck, ...] = ()
    failing: tuple[Collection, ...] = ()
    unreadable: tuple[Notice, ...] = ()

    @property
    def gone(self) -> list[Collection]:
        """The lists that were deleted on their servers, so that no sync can take a change."""
        return [one for one in self.failing if one.problem and one.problem.is_gone]

    def is_stuck(self, task: Task) -> bool:
        return any(one.key == task.key for one in self.stuck)

    def in_words(self, now: Now) -> str:
        waiting = f"{self.waiting:,} waiting"
        match self.standing:
            case Standing.LOCAL:
                return "on this machine"
            case Standing.ATTENTION:
                return "needs attention"
            case Standing.OFFLINE:
                return f"offline, {waiting}" if self.waiting else "offline"
            case Standing.WAITING:
                return waiting if self.waiting else "not synced yet"
        when = ago(self.synced_at or now.instant, now)
        return "synced" if when == _JUST_NOW else f"synced {when}"


def ago(instant: datetime, now: Now) -> str:
    age = wording.span(now.instant - instant)
    return _JUST_NOW if age == "0m" else f"{age} ago"


def sync_state(workspace: Workspace) -> SyncState:
    store = workspace.store
    with store.snapshot():
        synced = collections.synced(store)
        if not synced:
            return SyncState(Standing.LOCAL)
        waiting = outbox.count_sendable(store)
        stuck = tuple(map(_stuck, outbox.stuck(store)))
        unreadable = tuple(
            Notice("unreadable_item", f"{one.path} on the server was left alone. {one.problem}")
            for one in resources.unreadable(store)
        )
    problems = [one.problem for one in synced if one.problem]
    pulls = [one.pulled_at for one in synced if one.pulled_at]
    synced_at = min(pulls) if len(pulls) == len(synced) else None
    if stuck or not all(problem.is_passing for problem in problems):
        standing = Standing.ATTENTION
    elif problems:
        standing = Standing.OFFLINE
    else:
        standing = Standing.WAITING if waiting or not synced_at else Standing.SYNCED
    failing = tuple(one for one in synced if one.problem)
    return SyncState(standing, waiting, synced_at, stuck, failing, unreadable)


def _stuck(row: Waiting) -> Stuck:
    return Stuck(row.id, row.key, row.collection, row.title, row.clashes, row.refusal)


def about_gone(store: Store, collection: Collection) -> str:
    return (
        f"{collections.name_of(store, collection)} is gone from the server. "
        f"`life collections --keep-local {collection.id}` makes it a list on this machine."
    )


def stuck_among(workspace: Workspace, shown: Iterable[Task]) -> list[Notice]:
    """A warning for each of the tasks that the server has in another version."""
    stuck = {one.key: one for one in sync_state(workspace).stuck}
    return [stuck[task.key].notice for task in shown if task.key in stuck]


def incomplete_copies(workspace: Workspace, among: Container[str] | None = None) -> list[Notice]:
    """A warning for each collection that could not be read, whose copy is used in its place."""
    return [
        incomplete(workspace, one, one.fault)
        for one in collections.synced(workspace.store)
        if (one.problem or not one.pulled_at) and (among is None or one.id in among)
    ]


def unread(store: Store, collection: Collection) -> Notice:
    """For a collection that could not be read, and whose copy is not used either."""
    name = collections.name_of(store, collection)
    return Notice("incomplete_calendar", f"{name} could not be read. {collection.fault}")


def incomplete(workspace: Workspace, collection: Collection, cause: str) -> Notice:
    if collection.pulled_at:
        age = ago(collection.pulled_at, workspace.now())
        copy = f"could not be read, so its copy from {age} is used"
    else:
        copy = "has never been read whole, so its tasks and events may be missing"
    name = collections.name_of(workspace.store, collection)
    return Notice("incomplete_calendar", f"{name} {copy}. {cause}".strip())
