"""Whole files: invented ones of the kinds that trip other clients, and real clients' own."""

import json
from pathlib import Path

import pytest

from life_tui.commands import status
from life_tui.commands.undo import undo
from life_tui.domain.moments import to_iso
from tests.calendars import logical_lines, text_of
from tests.support import at, edit, import_files, reread

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
OTHER_CLIENTS = sorted(Path(__file__).parents[4].glob("shared/public/ical/tasks-*/*.ics"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_reads_and_moves_on_as_expected(workspace, name):
    case = EXPECTED[name]
    viewer = at(workspace, case["now"], case["tz"])
    imported = import_files(viewer, [SAMPLES / f"{name}.ics"]).tasks
    for task, expected in zip(imported, case["tasks"], strict=True):
        found = task._asdict() | {"due": to_iso(task.due), "categories": sorted(task.categories)}
        [after] = status.complete(viewer, [task]).tasks
        found["due_after_done"] = to_iso(after.due) if after.open else None
        assert {field: found[field] for field in expected} == expected
        assert task.problems == ()


@pytest.mark.parametrize("path", OTHER_CLIENTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_real_clients_task_opens_and_can_be_edited_and_restored(workspace, path):
    [task] = import_files(workspace, [path]).tasks
    assert task.title
    assert task.problems == ()
    before = logical_lines(text_of(workspace, task))

    edited = edit(workspace, task, "Renamed is:active due:2027-02-01T09:00 ~30m !2")
    assert edited.title == "Renamed"
    assert to_iso(workspace.now().begins(edited.due)) == "2027-02-01T08:00:00Z"
    gone = set(before) - set(logical_lines(text_of(workspace, task)))
    meant = ("SUMMARY", "DUE", "DTSTART", "PRIORITY", "DTSTAMP", "LAST-MODIFIED", "SEQUENCE")
    assert all(line.startswith(meant) for line in gone)

    assert (status.complete if task.open else status.reopen)(workspace, [edited]).changed
    undo(workspace)
    undo(workspace)
    stamps = {"etag": "", "created": 0, "closed_at": None}
    assert reread(workspace, task)._replace(**stamps) == task._replace(**stamps)
