from datetime import UTC, date, datetime, timedelta

import pytest

from life_tui.commands import status
from life_tui.domain.moments import to_iso
from life_tui.queries.deadlines import DueAside, due_aside, is_due_aside
from life_tui.store import tasks
from life_tui.store.workspace import open_workspace
from tests.queries.calendar_support import load
from tests.support import add, at


@pytest.mark.parametrize(
    ("texts", "note"),
    [
        (["A due:today", "B due:tomorrow is:queued", "C is:someday"], None),
        (["A due:today is:queued"], "1 queued task is due today"),
        (["A due:2027-01-11 is:someday"] * 2, "2 someday tasks are overdue"),
        (
            ["A due:2027-01-12T09:00 is:someday", "B due:2027-01-12T10:00 is:queued"],
            "2 queued or someday tasks are overdue or due today",
        ),
    ],
)
def test_the_note_says_how_many_of_which_kind(workspace, texts, note):
    for text in texts:
        add(workspace, text)
    status.complete(workspace, [add(workspace, "Closed due:today is:queued")])
    assert due_aside(workspace.store, workspace.now()).note == note


def test_three_kinds_are_listed():
    note = DueAside(3, 0, ("queued", "someday", "unsorted")).note
    assert note == "3 queued, someday or unsorted tasks are overdue"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Europe/Vienna", "Pacific/Pago_Pago"])
def test_the_store_counts_days_instants_and_floating_times_as_the_rules_do(workspace, zone):
    hours = [datetime(2027, 1, 10) + timedelta(hours=hour) for hour in range(120)]
    dues = [*hours, *(hour.replace(tzinfo=UTC) for hour in hours)]
    dues += [date(2027, 1, day) for day in range(10, 15)]
    values = (to_iso(due).replace("-", "").replace(":", "") for due in dues)
    load(workspace, *(f"BEGIN:VTODO\r\nUID:{v}\r\nDUE:{v}\r\nEND:VTODO\r\n" for v in values))
    now = at(workspace, "2027-01-12T10:00Z", zone).now()
    come = [task for task in tasks.every(workspace.store) if is_due_aside(task, now)]
    overdue = sum(now.is_past(task.due) for task in come)
    assert due_aside(workspace.store, now) == (overdue, len(come) - overdue, ("unsorted",))


def test_a_store_from_before_the_index_gains_it(workspace):
    add(workspace, "Pay the fine due:today is:queued")
    workspace.store.execute("DROP INDEX tasks_due_aside")
    workspace.store.execute("PRAGMA user_version = 1")
    with open_workspace() as upgraded:
        assert due_aside(upgraded.store, upgraded.now()).today == 1
