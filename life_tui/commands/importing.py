"""Imports `.ics` files and folders of them, as one gesture."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from life_tui import files
from life_tui.domain import wording
from life_tui.domain.journal import Kind
from life_tui.domain.task import LOCAL_COLLECTION, Edit, Strength, Task, item_id
from life_tui.errors import InvalidInput
from life_tui.formats.ical.merge import same_meaning
from life_tui.formats.ical.patch import apply_edit
from life_tui.formats.ical.read import categories_of
from life_tui.formats.ical.split import Found, NotICalendar, Skipped, split_items
from life_tui.queries.refs import find_collection
from life_tui.store import items, tasks
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, Gesture, gesture

FILE_LIMIT = 200 * files.MB
_SUFFIXES = (".ics", ".ical", ".ifb", ".icalendar")


class ImportReport(NamedTuple):
    message: str
    tasks: list[Task]
    events: int
    skipped: list[Skipped]


def import_files(
    workspace: Workspace,
    paths: Sequence[Path],
    strength: Strength | None = None,
    list_name: str | None = None,
) -> ImportReport:
    """Everything is read before anything is written. A task that is here already is left alone."""
    collection = find_collection(workspace.store, list_name or LOCAL_COLLECTION).id
    read = [result for path in paths for result in _read(path)]
    found = [result for result in read if isinstance(result, Found)]
    skipped = [result for result in read if isinstance(result, Skipped)]
    if skipped and not found:
        raise InvalidInput(f"Nothing could be imported. {skipped[0].where}: {skipped[0].reason}")
    imported: list[Task] = []
    events = 0
    with gesture(workspace) as current:
        for one in found:
            match _import_item(current, collection, one, strength):
                case Task() as task:
                    imported.append(task)
                case Skipped() as skip:
                    skipped.append(skip)
                case None:
                    events += 1
        also = f" and {wording.count(events, 'event')}" if events else ""
        current.relabel(f"Imported {wording.count(len(imported), 'task')}{also}")
    return ImportReport(current.label, imported, events, skipped)


def _read(path: Path) -> Iterator[Found | Skipped]:
    if not path.is_dir():
        yield from split_items(files.read_file(path, FILE_LIMIT), str(path))
        return
    members = sorted(p for p in path.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file())
    if not members:
        raise InvalidInput(f"{path} holds no .ics files. Name a folder that does, or a file.")
    for member in members:
        try:
            yield from _read(member)
        except NotICalendar:
            yield Skipped(str(member), "It is not iCalendar.")


def _import_item(
    current: Gesture, collection: str, found: Found, strength: Strength | None
) -> Task | Skipped | None:
    """The new task, why there is none, or None for an event."""
    item, cause = found.item, Cause(Kind.IMPORTED)
    stored = items.by_id(current.store, item_id(collection, item.uid))
    if stored is None:
        if strength and item.is_task and Strength.of(categories_of(item.main)) is Strength.UNKNOWN:
            apply_edit(item, Edit(strength=strength), current.now)
        return current.create(cause, collection, item)
    # Life never edits other people's events, so a newer copy of one cannot overwrite any work.
    is_task = item.is_task or tasks.by_key(current.store, stored.key)
    if is_task or same_meaning(stored.text, item.text):
        return Skipped(found.where, f"{wording.quoted(item.main.text('SUMMARY'))} is here already.")
    return current.update(cause, stored, item)
