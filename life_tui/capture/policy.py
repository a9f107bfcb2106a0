"""The capture policy: what becomes of an item, given its signals. Every source goes through it."""

from enum import StrEnum
from typing import NamedTuple

from life_tui.domain.candidate import CandidateKind


class Owner(StrEnum):
    USER = "user"
    OTHER = "other"
    NOBODY = "nobody"
    """It was said to the room, and nobody took it."""


class Cue(StrEnum):
    COMMAND = "command"
    """As in "remind me to…" and "todo: …", or an entry of an action list."""
    COMMITMENT = "commitment"
    REQUEST = "request"
    REPORT = "report"
    """News of a task, whose stance is `DONE`, `RESCHEDULED` or, for an old deed, `PAST`."""


class Stance(StrEnum):
    CONCRETE = "concrete"
    VAGUE = "vague"
    NEGATED = "negated"
    PAST = "past"
    HYPOTHETICAL = "hypothetical"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    PASSING = "passing"
    """Over before the conversation is, like sharing a screen."""
    DONE = "done"
    RESCHEDULED = "rescheduled"
    """The item's due date is the new one."""


class Bearing(StrEnum):
    """What the item means for the open task that it is about."""

    NONE = "none"
    NOTHING_NEW = "nothing_new"
    NEW_EVIDENCE = "new_evidence"
    NEW_DATE = "new_date"


class Signals(NamedTuple):
    owner: Owner
    cue: Cue
    stance: Stance
    bearing: Bearing = Bearing.NONE


class Outcome(StrEnum):
    """No member changes a task, and none may ever: the most that capture can do is to propose."""

    IGNORE = "ignore"
    PROPOSE_NEW = "propose_new"
    PROPOSE_UPDATE = "propose_update"
    PROPOSE_ENRICH = "propose_enrich"
    PROPOSE_COMPLETE = "propose_complete"

    @property
    def kind(self) -> CandidateKind | None:
        return _KINDS.get(self)


_KINDS = {
    Outcome.PROPOSE_NEW: CandidateKind.CREATE,
    Outcome.PROPOSE_UPDATE: CandidateKind.UPDATE,
    Outcome.PROPOSE_ENRICH: CandidateKind.ENRICH,
    Outcome.PROPOSE_COMPLETE: CandidateKind.COMPLETE,
}


class Decision(NamedTuple):
    outcome: Outcome
    rule: str


_ABOUT_AN_OPEN_TASK = {
    Bearing.NOTHING_NEW: Decision(Outcome.IGNORE, "repeat"),
    Bearing.NEW_EVIDENCE: Decision(Outcome.PROPOSE_ENRICH, "repeat"),
    Bearing.NEW_DATE: Decision(Outcome.PROPOSE_UPDATE, "new date"),
}


def decide(signals: Signals) -> Decision:
    """The first rule that matches wins."""
    owner, cue, stance, bearing = signals
    if bearing is not Bearing.NONE and stance is Stance.DONE:
        return Decision(Outcome.PROPOSE_COMPLETE, "done")
    is_their_own_errand = owner is Owner.OTHER and cue is Cue.COMMITMENT
    is_meant = stance in (Stance.CONCRETE, Stance.RESCHEDULED)
    if bearing is not Bearing.NONE and is_meant and not is_their_own_errand:
        return _ABOUT_AN_OPEN_TASK[bearing]
    if owner is Owner.NOBODY:
        return Decision(Outcome.IGNORE, "broadcast")
    if owner is Owner.OTHER:
        return Decision(Outcome.IGNORE, "someone else's")
    if stance is Stance.CONCRETE and cue is not Cue.REPORT:
        return Decision(Outcome.PROPOSE_NEW, cue.value)
    return Decision(Outcome.IGNORE, stance.value)
