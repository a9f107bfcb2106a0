"""Reads which goal each task serves from the answers to `questions.goal_links`."""

from typing import NamedTuple

from life_tui.judge.answers import Provenance
from life_tui.judge.asking import Verdict


class GoalLink(NamedTuple):
    goal: str
    fit: float
    """How directly the task serves it, from 0 to 2."""
    provenance: Provenance


def read_links(verdict: Verdict) -> list[GoalLink | None]:
    """One for each title in turn: None where the judge named no goal, or two alike."""
    goals, answers = verdict.inquiry.state["goals"], verdict.answers
    return [
        GoalLink(goal, answers[at + 1].value, verdict.provenance(at))
        if (goal := goals.get(answers[at].winner))
        else None
        for at in range(0, len(answers), 2)
    ]
