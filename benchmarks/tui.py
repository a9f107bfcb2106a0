"""Times the TUI in a pseudo-terminal, beside plain Textual."""

import os
import statistics
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import peers
from benchmarks.generate import LIFE, TOP_TITLE, fill
from benchmarks.stopwatch import Environment, Figures, in_turns
from benchmarks.terminal import Terminal
from life_tui.commands import accounts
from life_tui.domain.accounts import Account
from life_tui.store.collections import synced
from life_tui.store.workspace import open_workspace

IDLE_SECONDS = 30
ARRIVING = 2000
"""The tasks that a sync brings while keys are pressed."""


def measure(size: int, folder: Path, life: Environment, runs: int) -> Figures:
    yield from _first_frames(life, 2 * runs)
    yield from _keys(life, runs)
    if size <= peers.UP_TO:
        yield from _table(size, life)
    yield from _keys_during_a_sync(folder, life)


def _first_frames(life: Environment, runs: int) -> Figures:
    def until(text: str, command: Sequence[str]) -> float:
        with closing(Terminal(command, life)) as terminal:
            return terminal.seconds_until(text)

    empty = [sys.executable, "-m", "benchmarks.empty_app"]
    measures = {
        "First frame with tasks": partial(until, TOP_TITLE, [LIFE]),
        "First frame of an empty Textual app": partial(until, "Ready", empty),
    }
    return in_turns(measures, runs)


def _keys(life: Environment, runs: int) -> Figures:
    with closing(Terminal([LIFE], life)) as terminal:

        def press(keys: str, awaited: str) -> float:
            terminal.settle()
            return terminal.seconds_until(awaited, after=keys)

        terminal.seconds_until(TOP_TITLE)
        terminal.rest(2)
        yield from in_turns({"A cursor key": partial(press, "j", "▌")}, 3 * runs)
        yield from in_turns({"Completing a task": partial(press, " ", "Completed")}, 2 * runs)
        press("/", "words")
        typing = iter(["e", "\x7f"] * (1 + runs))
        yield from in_turns({"A key in the filter": lambda: press(next(typing), "/")}, 2 * runs)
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

        yield from in_turns({"Refilling a DataTable": refill}, 3)
