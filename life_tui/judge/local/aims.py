"""Weighs which goal a task serves."""

from collections.abc import Sequence

from life_tui.judge.local.encoder import Encoder

NO_GOAL_WEIGHT = 0.25


def weigh(title: str, goals: Sequence[str], encoder: Encoder) -> list[float]:
    return [encoder.closeness(title, goal) for goal in goals]


def level(weights: Sequence[float]) -> float:
    """How directly the task serves its likeliest goal, from 0 to 2."""
    return min(2.0, max(0.0, *weights) / NO_GOAL_WEIGHT)
