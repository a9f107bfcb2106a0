"""Steps round a fixed set of choices, as the keys for views, steps and stages do."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def stepped(choices: Sequence[T], current: T, by: int = 1) -> T:
    return choices[(choices.index(current) + by) % len(choices)]
