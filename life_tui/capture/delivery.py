"""Hands leads to the Candidate store, or to the spool when that cannot take them."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from life_tui.capture import spool
from life_tui.capture.lead import CaptureReport, Lead
from life_tui.capture.proposing import MOST_PENDING, Proposer
from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.errors import DependencyUnavailable, LifeError, Notice
from life_tui.settings.environment import Clock, Paths
from life_tui.settings.file import load_settings
from life_tui.settings.schema import Settings
from life_tui.store import candidates
from life_tui.store.database import Store
from life_tui.store.workspace import Workspace

# Waiting longer for a lock gains nothing, since the spool takes over.
PATIENCE_SECONDS = 3.0

_WAITS = f"for up to {wording.span(spool.LONGEST_WAIT)}"


class Home(NamedTuple):
    """A workspace but for its store, which capture has to be able to do without."""

    settings: Settings
    paths: Paths
    clock: Clock

    @classmethod
    def at(cls, paths: Paths, clock: Clock) -> "Home":
        return cls(load_settings(paths.settings), paths, clock)

    def now(self) -> Now:
        return Now.at(self.clock.read(), self.clock.zone)


def submit(home: Home | Workspace, leads: Sequence[Lead]) -> CaptureReport:
    """Put ready-made leads through the policy, after those that have been waiting.

    This is the way in for every source. It raises only if the spool fails as well as the store.
    """
    waiting, instant = spool.Spool(home.paths.spool), home.clock.read()
    warnings = [_given_up(dropped)] if (dropped := waiting.drop_overdue(instant)) else []
    if not home.settings.capture.enabled:
        return CaptureReport([], [*warnings, turned_off(home.paths)])
    leads = list(dict.fromkeys(leads))
    try:
        proposer, batches = _propose(home, waiting, leads)
    except Exception as error:  # whatever is wrong with the store, the input must not be lost
        waiting.put(leads, instant)
        return CaptureReport([], [*warnings, _deferred(error)])
    left = proposer.left_over
    waiting.put([lead for lead in leads if lead in left], instant)
    for batch, (held, damaged) in batches.items():
        warnings += [_unreadable(batch, damaged)] if damaged else []
        still = [lead for lead in held if lead in left]
        if damaged or not still or still != held:
            with suppress(DependencyUnavailable):  # those that were proposed are then duplicates
                waiting.keep_only(batch, still)
    return CaptureReport(proposer.proposed, [*warnings, *proposer.warnings, *_why_waiting(left)])


def turned_off(paths: Paths) -> Notice:
    return Notice(
        "capture_disabled",
        "Capture is off, so nothing was read. To turn it on, set enabled = true under [capture] "
        f"in {paths.settings}.",
    )


def _propose(
    home: Home | Workspace, waiting: spool.Spool, leads: list[Lead]
) -> tuple[Proposer, dict[Path, spool.Contents]]:
    with closing(Store(home.paths.store, PATIENCE_SECONDS)) as store:
        candidates.forget_old_text(store, home.clock.read())
        proposer = Proposer(Workspace(store, home.settings, home.paths, home.clock))
        batches = {batch: spool.contents_of(batch) for batch in waiting.batches()}
        held = [lead for contents in batches.values() for lead in contents.leads]
        if proposer.is_full:
            proposer.left_over.update(dict.fromkeys(held))
            held = []
        proposer.propose([*held, *leads])
    return proposer, batches


def _why_waiting(left: Mapping[Lead, Exception | None]) -> list[Notice]:
    failure = next(filter(None, left.values()), None)
    warnings = [_deferred(failure)] if failure else []
    if crowded := sum(error is None for error in left.values()):
        message = (
            f"Suggested is full at {MOST_PENDING}, with {wording.count(crowded, 'more item')} "
            f"waiting {_WAITS}. Accept or reject some to make room."
        )
        warnings.append(Notice("too_many_pending", message))
    return warnings


def _deferred(error: Exception) -> Notice:
    hint = "" if isinstance(error, LifeError) else " `life doctor` may say why."
    return Notice(
        "capture_deferred",
        f"The store did not take what was captured, which waits {_WAITS} and will be tried again. "
        f"{str(error).rstrip('.')}.{hint}",
    )


def _unreadable(batch: Path, lines: int) -> Notice:
    return Notice(
        "capture_dropped",
        f"Dropped {wording.count(lines, 'damaged line')} of {batch}. Capture the text again if "
        "you miss something.",
    )


def _given_up(batches: int) -> Notice:
    return Notice(
        "capture_dropped",
        f"Dropped {wording.count(batches, 'capture')} that had waited "
        f"{wording.span(spool.LONGEST_WAIT)}. Capture the text again if you still want it.",
    )
