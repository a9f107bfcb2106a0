"""The capture policy: what becomes of an item, given its signals. Every source goes through it."""

from enum import StrEnum
from typing import NamedTuple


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
    """News of a task, whose stance is always `DONE` or `RESCHEDULED`."""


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


class Signals(NamedTuple):
    owner: Owner
    cue: Cue
    stance: Stance
    repeats_open_task: bool = False


class Outcome(StrEnum):
    """No member changes a task, and none may ever: the most that capture can do is to propose."""

    IGNORE = "ignore"
    PROPOSE_NEW = "propose_new"


class Verdict(NamedTuple):
    outcome: Outcome
    rule: str


def judge(signals: Signals) -> Verdict:
    """The first rule that matches wins."""
    if signals.repeats_open_task:
        return Verdict(Outcome.IGNORE, "repeat")
    if signals.owner is Owner.NOBODY:
        return Verdict(Outcome.IGNORE, "broadcast")
    if signals.owner is Owner.OTHER:
        return Verdict(Outcome.IGNORE, "someone else's")
    if signals.stance is Stance.CONCRETE:
        return Verdict(Outcome.PROPOSE_NEW, signals.cue.value)
    return Verdict(Outcome.IGNORE, signals.stance.value)
