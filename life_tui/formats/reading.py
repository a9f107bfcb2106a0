"""Tells a file's format from its content, and reads it."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from life_tui import files
from life_tui.domain.moments import Now
from life_tui.formats import life_json, taskwarrior, todotxt
from life_tui.formats.ical.split import split_items
from life_tui.formats.json_records import read_records
from life_tui.formats.records import Found, Skipped, Unrecognised

_ICALENDAR = re.compile(r"(?im)(?:^|\r)[ \t]*+BEGIN: ?V(?:CALENDAR|TODO|EVENT)[ \t]*+(?:\r|$)")
_JSON = re.compile(r'\s*+(?:\[\s*+(?:[\[{]\s*+["\[\]{}]|\]\s*+\Z)|\{\s*+["}])')
# What `task export` printed to the terminal may have been saved with the records.
_JSON_AFTER_CHATTER = re.compile(r'(?m)^[ \t[{]*+"(?:id|description|uuid)" ?:')
_OTHER_FORMAT = re.compile(r"(?i)\s*+(?:<[!?a-z]|BEGIN:V|%PDF|\{\\rtf)")
_TELLING_LENGTH = 100_000


def read_items(data: bytes, name: str, now: Now) -> Iterator[Found | Skipped]:
    head, suffix = files.decode(data[:_TELLING_LENGTH]), PurePath(name).suffix.lower()
    if _JSON.match(head):
        return _from_json(files.decode(data), name, now)
    if _ICALENDAR.search(head):
        return split_items(data, name)
    if _JSON_AFTER_CHATTER.search(head):
        return _from_json(files.decode(data), name, now)
    # Any text is a valid todo.txt, so either its name or its lines have to vouch for it.
    if _is_plain_text(head) and (suffix in ("", ".txt") or todotxt.looks_like(head)):
        return todotxt.read(files.decode(data), name, now)
    if not head.strip():
        raise Unrecognised(f"{name} is empty: it has no BEGIN:VCALENDAR line and no JSON.")
    raise Unrecognised(
        f"{name} is not iCalendar (it has no BEGIN:VCALENDAR line), Taskwarrior JSON or todo.txt. "
        "Export it again as one of those."
    )


def _is_plain_text(head: str) -> bool:
    """A stray NUL is padding, and a binary file has many."""
    return not _OTHER_FORMAT.match(head) and head.count("\x00") * 500 <= len(head)


def _from_json(text: str, name: str, now: Now) -> Iterator[Found | Skipped]:
    ours, theirs = [], []
    for record in read_records(text, name):
        if isinstance(record, Skipped):
            yield record
        elif life_json.is_task(record):
            ours.append(record)
        elif taskwarrior.is_task(record):
            theirs.append(record)
        else:
            yield Skipped(record.where, "It is not a task: it has no description and no title.")
    yield from life_json.read(ours, now)
    yield from taskwarrior.read(theirs, now)
