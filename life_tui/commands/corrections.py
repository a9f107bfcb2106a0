"""Mends a mistaken report by appending to the journal. Undo takes a correction back in turn."""

from collections.abc import Callable
from datetime import date, datetime

from life_tui.commands.change import Receipt
from life_tui.domain import history, work
from life_tui.domain.journal import REPORT_KINDS, Event, Kind, State
from life_tui.domain.moments import to_iso
from life_tui.errors import Conflict, InvalidInput
from life_tui.queries.facts import load_ties
from life_tui.store import journal
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, Gesture, gesture


def take_back(workspace: Workspace, report: Event) -> Receipt:
    return _correct(workspace, report, "Took back", report, lambda _: None)


def amend(workspace: Workspace, report: Event, **right: object) -> Receipt:
    """Put other values in the report's place. It still counts for the day that it did."""
    said = _dated(report)
    if all(said.get(name) == value for name, value in right.items()):
        return Receipt("That is what it says already", changed=False)
    amended = {name: value for name, value in said.items() if name != "restates"} | right

    def restate(current: Gesture) -> None:
        key, minutes = report.item_key, right.get("minutes")
        if (
            key
            and isinstance(minutes, int)
            and not work.minutes_of(report)
            and not replace_timed(current, key, minutes, report.reported_at, report.day)
        ):
            del amended["minutes"]
        cause = Cause(report.kind, report.day)
        current.record(cause, report.item_key, report.item_id, after=amended)

    return _correct(workspace, report, "Corrected to", report._replace(after=amended), restate)


def replace_timed(
    current: Gesture, key: int, minutes: int, reported_at: datetime, day: date
) -> bool:
    """Strike out the timer's record of the same work, unless it agrees. No minute counts twice."""
    events = journal.of_items(current.store, work.MINUTES_KINDS, [key]).get(key, ())
    timed = work.timed_already(events, minutes, reported_at, day)
    if sum(map(work.minutes_of, timed)) == minutes:
        return False
    for event in timed:
        _strike_out(current, event)
    return True


def _strike_out(current: Gesture, report: Event) -> None:
    """Undo reinstates `before` as a new event, so that says which one it stands for."""
    before = {"restates": report.id, **_dated(report)}
    cause = Cause(Kind.CORRECTION, report.day, corrects=report.id)
    current.record(cause, report.item_key, report.item_id, before=before)


def _dated(report: Event) -> State:
    return {**(report.after or {}), "reported_at": to_iso(report.reported_at)}


def _correct(
    workspace: Workspace, report: Event, verb: str, named: Event, then: Callable[[Gesture], None]
) -> Receipt:
    label = f"{verb}: {history.describe(named, workspace.now())}"
    with gesture(workspace, label) as current:
        _check(current, report)
        _strike_out(current, report)
        then(current)
    return Receipt(label)


def _check(current: Gesture, report: Event) -> None:
    if report.kind not in REPORT_KINDS:
        raise InvalidInput("Only a report can be corrected. Undo this, or change the task.")
    if journal.standing_form(current.store, report) != report:
        raise Conflict("That has been undone or corrected already.")
    if report.kind is Kind.BLOCKED and report.item_key:
        active = load_ties(current.store).blockers.get(report.item_key, ())
        if (report.after or {})["reason"] not in (blocker.reason for blocker in active):
            raise InvalidInput("That blocker has been released, so it holds nothing up any more.")
