"""Times whole processes, in turns."""

import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Environment = Mapping[str, str]
Cell = tuple[str, int]
"""What is measured, and with how many open tasks."""
Figures = Iterator[tuple[Cell, float]]


class Bench(NamedTuple):
    """A generated store, a scratch folder around it, and the environment that points Life at it."""

    size: int
    folder: Path
    life: Environment

    @property
    def home(self) -> Path:
        return self.folder / "life"


def seconds(command: Sequence[str], environment: Environment) -> float:
    started = time.perf_counter()
    _run(command, environment)
    return time.perf_counter() - started


def cpu_seconds(command: Sequence[str], environment: Environment) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _run(command, environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _run(command: Sequence[str], environment: Environment) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, check=True)


def in_turns(measures: Mapping[Cell, Callable[[], float]], runs: int) -> Figures:
    """One round to warm the caches, and then all in turn, so that any noise falls on all alike."""
    rounds = [[measure() for measure in measures.values()] for _ in range(1 + runs)]
    for cell, *samples in zip(measures, *rounds[1:], strict=True):
        yield cell, 1000 * statistics.median(samples)
