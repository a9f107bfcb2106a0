"""Builds iCalendar text as other clients write it, and checks what Life writes."""

import re
from collections import Counter

import icalendar

from life_tui.commands import status
from life_tui.domain.moments import to_iso
from life_tui.store import items
from tests.support import import_files

ONLY_ONCE = {
    *("UID", "DTSTAMP", "SUMMARY", "DESCRIPTION", "STATUS", "PRIORITY", "DTSTART", "DUE"),
    *("DURATION", "RRULE", "COMPLETED", "PERCENT-COMPLETE", "LAST-MODIFIED", "SEQUENCE"),
}


def todo(*lines, uid="one", kind="VTODO"):
    """A component. Each argument is one content line, or several with `|` between them."""
    body = [line for group in lines for line in group.split("|") if line]
    head = [f"BEGIN:{kind}", f"UID:{uid}", "DTSTAMP:20270101T000000Z"]
    return "".join(f"{line}\r\n" for line in [*head, *body, f"END:{kind}"])


def alarm(lines):
    return f"BEGIN:VALARM|{lines}|END:VALARM"


def calendar(*components):
    head = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Other//EN\r\n"
    return f"{head}{''.join(components)}END:VCALENDAR\r\n"


def load(workspace, *components, **options):
    """Import the components, and return their tasks."""
    return import_text(workspace, calendar(*components), **options).tasks


def import_text(workspace, text, **options):
    """Import text of any format, and return the report."""
    path = workspace.paths.data / "loaded"
    path.write_bytes(text.encode())
    return import_files(workspace, [path], **options)


def dues(workspace, task, most=4):
    """The dates that the task shows as it is completed again and again, then `end` if it closes."""
    shown = []
    while task.open and len(shown) < most:
        shown.append(to_iso(task.due or task.start).removeprefix("2027-").removesuffix(":00:00Z"))
        [task] = status.complete(workspace, [task]).tasks
    return " ".join(shown + ["end"] * (not task.open))


def text_of(workspace, task):
    return items.by_key(workspace.store, task.key).text


def logical_lines(text):
    return re.split(r"\r\n(?![ \t])", text)


def assert_valid(text):
    """The rules of RFC 5545 that strict servers enforce, as read by another parser."""
    assert text.endswith("\r\n")
    for line in text.split("\r\n"):
        assert len(line.encode()) <= 75
        assert not re.search("[\x00-\x08\x0a-\x1f\x7f\ufffe\uffff]", line)
    parsed = icalendar.Calendar.from_ical(text)
    assert not parsed.get_missing_tzids()
    for part in parsed.walk("VTODO"):
        assert not part.errors
        uses = Counter(name for name, _ in part.property_items(recursive=False))
        assert uses["UID"] == uses["DTSTAMP"] == 1
        assert all(uses[name] <= 1 for name in ONLY_ONCE)
        assert not (uses["DUE"] and uses["DURATION"])
        assert uses["DTSTART"] or not (uses["RRULE"] or uses["DURATION"])
        _assert_dates_agree(part)


def _assert_dates_agree(part):
    def kind(value):
        return type(value), getattr(value, "tzinfo", None) is None

    for name in ("DTSTART", "DUE"):
        if name in part and not hasattr(part[name].dt, "hour"):
            assert part[name].params["VALUE"] == "DATE"
    if "DTSTART" in part and "DUE" in part:
        assert kind(part["DTSTART"].dt) == kind(part["DUE"].dt)
        assert part["DTSTART"].dt <= part["DUE"].dt
    for until in part.get("RRULE", {}).get("UNTIL", []):
        assert kind(until) == kind(part["DTSTART"].dt)
