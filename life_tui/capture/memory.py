"""Tells an item that has been proposed before from one that only sounds like it."""

import re
from datetime import datetime, timedelta

from life_tui.capture.english import likeness, verbs
from life_tui.capture.lead import Lead, is_a_day
from life_tui.domain.candidate import (
    RESTORABLE_FOR,
    CandidateKind,
    CandidateState,
    Marks,
    Memory,
    Proposal,
    gist,
)
from life_tui.domain.task import digest

OUT_OF_SIGHT = timedelta(days=7)
"""Words with no date that turn up again after so long belong to a new conversation."""

_CLOCK = re.compile(r"\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?|\b\d+ ?[a-z]+ ago\b", re.IGNORECASE)


def marks_of(lead: Lead, proposal: Proposal) -> Marks:
    if proposal.kind in (CandidateKind.CREATE, CandidateKind.ENRICH):
        # One subject for both, since an item that was accepted comes back as a repeat of its task.
        subject = " ".join(w for w in _words(lead.title, lead) if w not in likeness.ARTICLES)
    else:
        subject = f"{proposal.kind} {proposal.task_key} {proposal.due}"
    return Marks(words_of(lead), digest(subject), lead.occasion)


def words_of(lead: Lead) -> str:
    title, evidence = _words(lead.title, lead), _words(lead.evidence, lead)
    # A title also takes words from its neighbours, such as a name, and those scroll off a screen.
    own = [word for word in title if word in evidence and word not in verbs.FUNCTION_WORDS]
    return digest(f"{own if lead.is_from_screen and len(own) > 1 else title}{evidence}")


def is_the_same(
    old: Memory, new: Marks, kind: CandidateKind, instant: datetime, *, is_from_screen: bool
) -> bool:
    """Whether `new` is only `old` seen again, given that they share their words or subject."""
    is_restated = old.marks.words != new.words and not is_from_screen
    is_restorable = instant - old.ended_at < RESTORABLE_FOR
    if old.state is CandidateState.PENDING:
        return not (is_restated and kind is CandidateKind.ENRICH)
    if old.state is CandidateState.REJECTED:
        is_refused = is_restorable and kind is CandidateKind.CREATE
        if is_refused or old.marks.words == new.words:
            return True
    if is_restated:
        return False
    if new.occasion and new.occasion == old.marks.occasion:
        return True
    if is_a_day(new.occasion) and is_a_day(old.marks.occasion):
        return False
    is_in_sight = instant - old.sighted_at < OUT_OF_SIGHT
    return is_in_sight or (old.state is CandidateState.EXPIRED and is_restorable)


def _words(text: str, lead: Lead) -> list[str]:
    return gist(_CLOCK.sub(" ", text) if lead.is_from_screen else text).split()
