"""Runs a document through reader, extractor and policy, and keeps what is proposed."""

import re
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from life_tui.capture import readers
from life_tui.capture.conversation import Calendar, Document
from life_tui.capture.extract.item import Item
from life_tui.capture.extract.items import extract
from life_tui.capture.policy import Outcome, judge
from life_tui.domain.candidate import Candidate, CandidateState, Proposal
from life_tui.domain.task import digest
from life_tui.domain.wording import count, printable
from life_tui.errors import Notice
from life_tui.store import candidates, tasks
from life_tui.store.workspace import Workspace

MOST_PENDING = 200


class Finding(NamedTuple):
    proposal: Proposal
    identity: str


def find(workspace: Workspace, document: Document) -> list[Finding]:
    """What the policy would propose from one document. This only reads the store."""
    calendar = Calendar(workspace.now(), workspace.settings.date_order)
    findings = []
    for conversation, item in (
        (conversation, item)
        for conversation in readers.read(document, calendar)
        for item in extract(conversation, workspace.settings.me, calendar)
    ):
        verdict = judge(item.signals._replace(repeats_open_task=_is_open_task(workspace, item)))
        if verdict.outcome is Outcome.PROPOSE_NEW:
            source = _source(conversation.medium, item.counterpart, document.path)
            proposal = Proposal(item.title, item.evidence, source, verdict.rule, item.due)
            findings.append(Finding(proposal, _identity(item)))
    return findings


def propose(
    workspace: Workspace, findings: Iterable[Finding]
) -> tuple[list[Candidate], list[Notice]]:
    """Make a Candidate of each finding that is new, while Suggested has room."""
    store, instant = workspace.store, workspace.now().instant
    lifetime = timedelta(hours=workspace.settings.capture.expire_hours)
    proposed: list[Candidate] = []
    left_out = 0
    with store.transaction():
        pending = candidates.pending(store, instant)
        ended = candidates.restorable(store, instant)
        rejected = [old for old in ended if old.decision is CandidateState.REJECTED]
        taken = {_gist(old.proposal.title) for old in pending + rejected}
        for proposal, identity in findings:
            if _gist(proposal.title) in taken or candidates.was_made(store, identity):
                continue
            taken.add(_gist(proposal.title))
            if len(pending) + len(proposed) >= MOST_PENDING:
                left_out += 1
            elif made := candidates.add(store, proposal, identity, instant, lifetime):
                proposed.append(made)
    return proposed, [_no_room(left_out)] if left_out else []


def _is_open_task(workspace: Workspace, item: Item) -> bool:
    return any(task.open for task in tasks.with_title(workspace.store, item.title))


def _source(medium: str, counterpart: str | None, path: Path | None) -> str:
    where = f"{medium} with {counterpart}" if counterpart else medium
    return printable(f"{where} · {path.name}" if path else where)


def _identity(item: Item) -> str:
    """The same words on the same day are the same item, in whichever file they turn up."""
    return digest(f"{_gist(item.title)}\n{_gist(item.evidence)}\n{item.day}")


def _gist(text: str) -> str:
    return " ".join(re.findall(r"\w+", tasks.fold_title(text)))


def _no_room(left_out: int) -> Notice:
    return Notice(
        "too_many_pending",
        f"Suggested is full at {MOST_PENDING}, which left out {count(left_out, 'more item')}. "
        "Accept or reject some, then capture the same text again.",
    )
