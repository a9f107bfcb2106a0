"""A Candidate: a proposal from capture that waits for a person to accept it."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from life_tui.domain.moments import Moment

RESTORABLE_FOR = timedelta(days=14)


class CandidateKind(StrEnum):
    CREATE = "create"


class CandidateState(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    EXPIRED = "expired"


class Proposal(NamedTuple):
    """What capture found. By design it has no estimate, energy or strength."""

    title: str
    evidence: str
    """The sentence that it came from."""
    source: str
    rule: str
    due: Moment | None = None
    kind: CandidateKind = CandidateKind.CREATE
    task_id: str | None = None


class Candidate(NamedTuple):
    id: str
    proposal: Proposal
    created_at: datetime
    expires_at: datetime
    decision: CandidateState | None = None
    """Accepted or rejected. Expiry is not a decision: it follows from the clock."""
    seen: bool = False
    """Whether it has stood in the Suggested pane for long enough to be read."""

    def state(self, instant: datetime) -> CandidateState:
        if self.decision:
            return self.decision
        return CandidateState.EXPIRED if instant >= self.expires_at else CandidateState.PENDING
