"""Checks what Life stands on. Each check runs even if another failed, and names its own fix."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from enum import StrEnum
from typing import NamedTuple

from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.domain.syntax.tokens import as_value
from life_tui.errors import DependencyUnavailable, LifeError
from life_tui.queries.facts import load_ties
from life_tui.queries.listing import build_filter
from life_tui.settings.environment import Paths, find_clock
from life_tui.settings.file import load_settings
from life_tui.store import integrity, tasks
from life_tui.store.database import Store
from life_tui.store.workspace import Workspace, open_workspace


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


class Finding(NamedTuple):
    name: str
    health: Health
    message: str
    """What was found and, unless all is well, how to mend it."""
    error: LifeError | None = None


_Report = tuple[Health, str]


def examine(paths: Paths) -> list[Finding]:
    findings = [
        _finding("settings", lambda: _settings(paths)),
        _finding("clock", _clock),
        _finding("store", lambda: _store(paths)),
    ]
    if any(finding.error for finding in findings):
        return findings
    with open_workspace(paths) as workspace:
        findings.append(_finding("tasks", lambda: _tasks(workspace)))
        findings.extend(_broken_filters(workspace))
    return findings


def _finding(name: str, check: Callable[[], _Report]) -> Finding:
    try:
        return Finding(name, *check())
    except LifeError as error:
        return Finding(name, Health.FAILED, str(error), error)


def _settings(paths: Paths) -> _Report:
    load_settings(paths.settings)
    if paths.settings.exists():
        return Health.OK, f"{paths.settings} is valid."
    return Health.OK, f"The defaults apply, as there is no {paths.settings}."


def _clock() -> _Report:
    clock = find_clock()
    now = Now.at(clock.read(), clock.zone)
    zone = getattr(clock.zone, "key", None) or now.local(now.instant).tzname()
    reading = f"{wording.full_moment(now.instant, now)} in {zone}"
    if clock.fixed:
        return Health.WARNING, f"LIFE_NOW holds the clock at {reading}. Unset it to let time pass."
    return Health.OK, f"It is {reading}. If that is wrong, set TZ."


def _store(paths: Paths) -> _Report:
    with closing(Store(paths.store)) as store:
        damage = integrity.find_damage(store)
    if damage:
        raise DependencyUnavailable(
            f"{paths.store} is damaged: {damage[0]}. Move it aside and put a backup in its place."
        )
    if not os.access(paths.store, os.W_OK):
        raise DependencyUnavailable(f"{paths.store} is read-only. Make it writable.")
    if os.name == "posix" and paths.store.stat().st_mode & 0o077:
        return Health.WARNING, f"Other users may read {paths.store}. Run chmod 600 on it."
    return Health.OK, f"{paths.store} is sound."


def _tasks(workspace: Workspace) -> _Report:
    open_ones = tasks.open_ones(workspace.store)
    counted = wording.count(len(open_ones), "open task")
    if unreadable := sum(bool(task.problems) for task in open_ones):
        return Health.WARNING, (
            f"Values cannot be read in {unreadable:,} of {counted}. "
            "`life list` names them, and `life edit` replaces them."
        )
    return Health.OK, f"{counted}, with every value readable."


def _broken_filters(workspace: Workspace) -> Iterator[Finding]:
    ties = load_ties(workspace.store)
    for name in workspace.settings.filters:
        token = f"filter:{as_value(name)}"
        try:
            build_filter(workspace, token, ties)
        except LifeError as error:
            fix = "Save it anew with `life filters save`, or forget it."
            yield Finding("filters", Health.WARNING, f"{token} does not work. {error} {fix}")
