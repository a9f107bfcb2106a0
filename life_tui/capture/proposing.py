"""Puts leads through the policy, and keeps as Candidates those that are new."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from life_tui.capture import memory
from life_tui.capture.lead import Lead
from life_tui.capture.matching import OpenTitles
from life_tui.capture.policy import Bearing, Cue, Stance, decide
from life_tui.domain.candidate import Candidate, Marks, Memory, Proposal, gist, holds_evidence
from life_tui.domain.moments import Moment, Now
from life_tui.domain.task import Task
from life_tui.domain.wording import printable, quoted
from life_tui.errors import Conflict, DependencyUnavailable, InvalidInput, Notice
from life_tui.store import candidates, tasks
from life_tui.store.workspace import Workspace

MOST_PENDING = 200

# Noting every sighting would make each capture of a screen a write, and every window redraw.
_BETWEEN_SIGHTINGS = timedelta(hours=1)


class Finding(NamedTuple):
    lead: Lead
    proposal: Proposal
    marks: Marks


class Proposer:
    """One run. It holds what became of every lead that it was given."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._store, self._now = workspace, workspace.store, workspace.now()
        self._lifetime = timedelta(hours=workspace.settings.capture.expire_hours)
        self._room = 0
        self.proposed: list[Candidate] = []
        self.left_over: dict[Lead, Exception | None] = {}
        """Each lead that has to wait, with what failed, or None if there was only no room."""
        self.warnings: list[Notice] = []

    @property
    def is_full(self) -> bool:
        return candidates.count_pending(self._store, self._now.instant) >= MOST_PENDING

    def propose(self, leads: Sequence[Lead]) -> None:
        """One transaction for them all. It raises only if the store as a whole fails."""
        if findings := self._sift(leads):
            with self._store.transaction():
                self._room = MOST_PENDING - candidates.count_pending(self._store, self._now.instant)
                for finding in findings:
                    with self._apart(finding.lead):
                        self._keep(finding)

    def _sift(self, leads: Sequence[Lead]) -> list[Finding]:
        """What the policy and the judge let through. A judge may be slow, so no lock is held."""
        findings = []
        for lead in leads:
            with self._apart(lead):
                if proposal := self._proposal(lead):
                    findings.append(Finding(lead, proposal, memory.marks_of(lead, proposal)))
        if not self._workspace.settings.capture.second_opinion:
            return findings
        from life_tui.capture.second_opinion import doubted

        unheard = [one.proposal for one in findings if not self._proposed_before(one)]
        dropped, warnings = doubted(self._workspace, unheard)
        self.warnings += warnings
        return [one for one in findings if one.proposal not in dropped]

    def _proposal(self, lead: Lead) -> Proposal | None:
        key = self._open_titles.key_for(lead)
        task = tasks.by_key(self._store, key) if key else None
        outcome, rule = decide(lead.signals._replace(bearing=_bearing(lead, task, self._now)))
        if outcome.kind is None:
            return None
        title, evidence, source = map(printable, (lead.title, lead.evidence, lead.source))
        proposal = Proposal(title, evidence, source, rule, lead.due)
        return proposal.about(task, outcome.kind) if task else proposal

    @cached_property
    def _open_titles(self) -> OpenTitles:
        return OpenTitles(tasks.open_titles(self._store))

    def _keep(self, finding: Finding) -> None:
        (lead, proposal, marks), store, instant = finding, self._store, self._now.instant
        if old := self._proposed_before(finding):
            if instant - old.sighted_at > _BETWEEN_SIGHTINGS:
                candidates.mark_sighted(store, old.id, instant)
        elif self._room > 0:
            self.proposed.append(candidates.add(store, proposal, marks, instant, self._lifetime))
            self._room -= 1
        else:
            self.left_over[lead] = None

    def _proposed_before(self, finding: Finding) -> Memory | None:
        (lead, proposal, marks), instant = finding, self._now.instant
        for old in candidates.resembling(self._store, marks, instant):
            if memory.is_the_same(
                old, marks, proposal.kind, instant, is_from_screen=lead.is_from_screen
            ):
                return old
        return None

    @contextmanager
    def _apart(self, lead: Lead) -> Iterator[None]:
        try:
            yield
        except (Conflict, DependencyUnavailable):
            raise
        except InvalidInput as error:
            self.warnings.append(Notice("broken_item", f"Left out {quoted(lead.title)}. {error}"))
        except Exception as error:
            self.left_over[lead] = error


def _bearing(lead: Lead, task: Task | None, now: Now) -> Bearing:
    if task is None:
        return Bearing.NONE
    if holds_evidence(task, lead.evidence) or _only_names(lead, task):
        return Bearing.NOTHING_NEW
    return Bearing.NEW_DATE if _is_another_date(lead.due, task.due, now) else Bearing.NEW_EVIDENCE


def _only_names(lead: Lead, task: Task) -> bool:
    """There is nothing in "remind me to buy milk" that is worth a note on "Buy milk"."""
    is_bare = lead.due is None and gist(lead.evidence).endswith(gist(lead.title))
    is_a_command = lead.signals.cue is Cue.COMMAND and lead.signals.stance is Stance.CONCRETE
    return is_a_command and is_bare and holds_evidence(task, lead.title)


def _is_another_date(said: Moment | None, due: Moment | None, now: Now) -> bool:
    """To say "on Thursday" of what is due on Thursday at ten is no change."""
    if said is None or due is None:
        return said is not None
    return said != now.day_of(due) and now.ends(said) != now.ends(due)
