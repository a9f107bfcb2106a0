"""Writes events as other clients do, and imports them."""

from life_tui.settings.schema import Me
from tests.support import import_files


def event(*lines, uid="one", title="Review"):
    return "\r\n".join(["BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *lines, "END:VEVENT"])


def load(workspace, *parts):
    path = workspace.paths.data / "events.ics"
    path.write_bytes("\r\n".join(["BEGIN:VCALENDAR", *parts, "END:VCALENDAR", ""]).encode())
    return import_files(workspace, [path])


def as_user(workspace, *emails):
    return workspace._replace(settings=workspace.settings._replace(me=Me(emails=emails)))
