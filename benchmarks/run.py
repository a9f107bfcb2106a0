"""Times Life beside Taskwarrior, todoman, vdirsyncer and plain Textual, and prints Markdown."""

import argparse
import os
import platform
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import peers
from benchmarks.generate import CLOCK, LIFE, TOP_TITLE, fill, live_a_year
from benchmarks.terminal import Terminal
from life_tui.commands import accounts
from life_tui.domain.accounts import Account
from life_tui.settings.environment import Paths
from life_tui.store.collections import synced
from life_tui.store.workspace import open_workspace

PEERS_UP_TO = 10_000
"""Beyond this the peers take minutes a run, and Radicale most of an hour to start."""
IDLE_SECONDS = 30
ARRIVING = 2000
"""The tasks that a sync brings while keys are pressed."""

Environment = Mapping[str, str]
Figures = Iterator[tuple[str, float]]

# What is measured, what it is compared with, and the ratio that it is meant to stay under.
TARGETS = (
    ("`life next`", "`task next limit:3`", 0.6),
    ("`life list`", "`todo list`", 0.2),
    ("`life add`", "`todo new`", 0.25),
    ("First frame with tasks", "First frame of an empty Textual app", 1.6),
    ("A key in the filter", "Refilling a DataTable", 0.1),
    ("First sync, CPU", "vdirsyncer's first sync, CPU", 0.6),
    ("Sync with no change, CPU", "vdirsyncer with no change, CPU", 0.25),
)


def _seconds(command: Sequence[str], environment: Environment) -> float:
    started = time.perf_counter()
    _run(command, environment)
    return time.perf_counter() - started


def _cpu_seconds(command: Sequence[str], environment: Environment) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _run(command, environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _run(command: Sequence[str], environment: Environment) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, check=True)


def _in_turns(measures: Mapping[str, Callable[[], float]], runs: int) -> Figures:
    """One round to warm the caches, and then all in turn, so that any noise falls on all alike."""
    rounds = [[measure() for measure in measures.values()] for _ in range(1 + runs)]
    for name, *samples in zip(measures, *rounds[1:], strict=True):
        yield name, 1000 * statistics.median(samples)


def _commands(size: int, folder: Path, life: Environment, runs: int) -> Figures:
    commands = {
        "`life next`": ([LIFE, "next", "--window", "90m"], life),
        "`life list`": ([LIFE, "list"], life),
        "`life add`": ([LIFE, "add", "Water the plants due:fri ~10m is:active"], life),
    }
    if size <= PEERS_UP_TO:
        todoman = peers.todoman(folder / "life", folder / "todoman", life)
        commands["`todo list`"] = [peers.program("todo"), "list"], todoman
        commands["`todo new`"] = [peers.program("todo"), "new", "Water the plants"], todoman
    if size <= PEERS_UP_TO and shutil.which("task"):
        listed = subprocess.check_output([LIFE, "list", "--all", "--json"], env=life)
        taskwarrior = peers.taskwarrior(listed, folder / "taskwarrior", life)
        commands["`task next limit:3`"] = ["task", "next", "limit:3"], taskwarrior
    return _in_turns({name: partial(_seconds, *one) for name, one in commands.items()}, runs)


def _first_frames(life: Environment, runs: int) -> Figures:
    def until(text: str, command: Sequence[str]) -> float:
        with closing(Terminal(command, life)) as terminal:
            return terminal.seconds_until(text)

    empty = [sys.executable, "-m", "benchmarks.empty_app"]
    measures = {
        "First frame with tasks": partial(until, TOP_TITLE, [LIFE]),
        "First frame of an empty Textual app": partial(until, "Ready", empty),
    }
    return _in_turns(measures, runs)


def _keys(life: Environment, runs: int) -> Figures:
    with closing(Terminal([LIFE], life)) as terminal:

        def press(keys: str, awaited: str) -> float:
            terminal.settle()
            return terminal.seconds_until(awaited, after=keys)

        terminal.seconds_until(TOP_TITLE)
        terminal.rest(2)
        yield from _in_turns({"A cursor key": partial(press, "j", "▌")}, 3 * runs)
        yield from _in_turns({"Completing a task": partial(press, " ", "Completed")}, runs)
        press("/", "words")
        typing = iter(["e", "\x7f"] * (1 + runs))
        yield from _in_turns({"A key in the filter": lambda: press(next(typing), "/")}, 2 * runs)
        press("\x1b", "add")
        terminal.settle()
        cpu, memory = terminal.cpu_seconds, terminal.megabytes()
        terminal.rest(IDLE_SECONDS)
        yield "Idle, % of a core", 100 * (terminal.cpu_seconds - cpu) / IDLE_SECONDS
        yield "Idle, growth in MB", terminal.megabytes() - memory
        yield "The TUI's peak memory in MB", terminal.megabytes("VmHWM")


def _keys_during_a_sync(folder: Path, life: Environment) -> Figures:
    """The TUI makes its first sync as it opens, and the cursor moves until that has ended."""
    served = folder / "served"
    with patch.dict(os.environ, LIFE_HOME=str(served)):
        fill(ARRIVING)
    with peers.radicale(served, folder / "sender") as url, open_workspace() as workspace:
        account = Account(url, peers.USER, password_command="echo any")
        accounts.connect(workspace, accounts.discover(account))
        waits = []
        with closing(Terminal([LIFE], life)) as terminal:
            terminal.seconds_until(TOP_TITLE)
            while not all(one.pulled_at or one.problem for one in synced(workspace.store)):
                terminal.rest(0.1)
                waits.append(1000 * terminal.seconds_until("▌", after="j"))
            yield "A cursor key during a sync", statistics.median(waits)
            yield "The slowest key during a sync", max(waits)
            yield "Peak memory during a sync, in MB", terminal.megabytes("VmHWM")


def _table(size: int, life: Environment) -> Figures:
    command = [sys.executable, "-m", "benchmarks.table_app", str(size)]
    with closing(Terminal(command, life)) as terminal:
        terminal.seconds_until("Ready")
        fills = iter(range(1, 100))

        def refill() -> float:
            terminal.settle()
            return terminal.seconds_until(f"Fill {next(fills)} task", after="f")

        yield from _in_turns({"Refilling a DataTable": refill}, 3)


def _syncs(folder: Path, life: Environment) -> Figures:
    with peers.radicale(folder / "life", folder / "radicale") as url:
        connect = [LIFE, "connect", url, "--user", peers.USER, "--password-command", "echo any"]
        _run(connect, {**life, "LIFE_HOME": str(folder / "warming")})  # fills Radicale's cache
        fresh = {**life, "LIFE_HOME": str(folder / "synced")}
        vdirsyncer = peers.vdirsyncer(url, folder / "vdirsyncer")
        yield "First sync, CPU", 1000 * _cpu_seconds(connect, fresh)
        yield "vdirsyncer's first sync, CPU", 1000 * _cpu_seconds(vdirsyncer, life)
        again = {
            "Sync with no change, CPU": partial(_cpu_seconds, [LIFE, "sync"], fresh),
            "vdirsyncer with no change, CPU": partial(_cpu_seconds, vdirsyncer, life),
        }
        yield from _in_turns(again, 1)


def _measure(size: int, parts: Sequence[str], runs: int) -> Figures:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(CLOCK, LIFE_HOME=str(folder / "life"))
        life = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        fill(size)
        live_a_year()
        # Or completing a career task would stop to ask a question.
        Paths.under(folder / "life").settings.write_text("[policy]\ncareer_floor = false\n")
        if "sync" in parts and size <= PEERS_UP_TO:
            yield from _syncs(folder, life)
        if "commands" in parts:
            yield from _commands(size, folder, life, runs)
        if "tui" in parts:
            yield from _first_frames(life, runs)
            yield from _keys(life, runs)
        if "tui" in parts and size <= PEERS_UP_TO:
            yield from _table(size, life)
        if "tui" in parts:
            yield from _keys_during_a_sync(folder, life)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000, 100_000])
    parser.add_argument("--parts", nargs="+", default=["commands", "tui", "sync"])
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    figures: dict[str, dict[int, float]] = defaultdict(dict)
    for size in options.sizes:
        for name, value in _measure(size, options.parts, options.runs):
            figures[name][size] = value
            print(f"{size:,} tasks, {name}: {value:,.1f}", file=sys.stderr, flush=True)
    print("| Open tasks |", " | ".join(f"{size:,}" for size in options.sizes), "|")
    print("|---|" + "---:|" * len(options.sizes))
    for name, row in figures.items():
        digits = 1 if name.startswith("Idle") else 0
        cells = (f"{row[size]:,.{digits}f}" if size in row else "" for size in options.sizes)
        print(f"| {name} |", " | ".join(cells), "|")
    print(f"\n| At {PEERS_UP_TO:,} | Against | Ratio | Target |\n|---|---|---:|---:|")
    for own, other, target in TARGETS:
        if PEERS_UP_TO in figures[own] and PEERS_UP_TO in figures[other]:
            ratio = figures[own][PEERS_UP_TO] / figures[other][PEERS_UP_TO]
            print(f"| {own} | {other} | {ratio:.2f} | {target} |")


if __name__ == "__main__":
    main()
