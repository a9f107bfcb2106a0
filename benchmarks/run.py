"""Prints the median wall time of the everyday commands at each size, as a Markdown table."""

import argparse
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from benchmarks.generate import CLOCK, LIFE, TOP_TITLE, fill
from scripts.first_frame import seconds_until_drawn


def _seconds_to_run(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([LIFE, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


# `life add` comes last, since it makes the store larger.
MEASURES: dict[str, Callable[[], float]] = {
    "`life next`": partial(_seconds_to_run, "next", "--window", "90m"),
    "`life list`": partial(_seconds_to_run, "list"),
    "First frame with tasks": partial(seconds_until_drawn, TOP_TITLE, [LIFE]),
    "First frame of an empty Textual app": partial(
        seconds_until_drawn, "Ready", [sys.executable, "-m", "benchmarks.empty_app"]
    ),
    "`life add`": partial(_seconds_to_run, "add", "Water the plants due:fri ~10m is:active"),
}


def _medians(size: int, runs: int) -> list[float]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CLOCK, LIFE_HOME=home)
        fill(size)
        samples = ([measure() for _ in range(1 + runs)] for measure in MEASURES.values())
        return [statistics.median(after_warm_up) for _, *after_warm_up in samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 10_000], metavar="TASKS")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    print(f"Median wall time of {options.runs} runs\n", flush=True)
    columns = [_medians(size, options.runs) for size in options.sizes]
    print("| |", " | ".join(f"{size:,} tasks" for size in options.sizes), "|")
    print("|---|" + "---:|" * len(columns))
    for name, *medians in zip(MEASURES, *columns, strict=True):
        print(f"| {name} |", " | ".join(f"{1000 * median:,.0f} ms" for median in medians), "|")


if __name__ == "__main__":
    main()
