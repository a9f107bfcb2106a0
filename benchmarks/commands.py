"""Times commands, beside Taskwarrior and todoman."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.generate import LIFE, TOP_TITLE
from benchmarks.stopwatch import Environment, Figures, in_turns, seconds

# They have no peer, and show only how the time grows with the store.
_OTHERS = {
    "`life show`": ["show", TOP_TITLE],
    "`life plan`": ["plan"],
    "`life review`": ["review", "--week"],
    "`life resolve`": ["resolve", "--kind", "task", "--text", "the passport thing"],
    "`life export`": ["export"],
    "`life backup`": ["backup"],
}
_RUNS_OF_OTHERS = 3


def measure(size: int, folder: Path, life: Environment, runs: int) -> Figures:
    commands = {
        "`life next`": ([LIFE, "next", "--window", "90m"], life),
        "`life list`": ([LIFE, "list"], life),
        "`life add`": ([LIFE, "add", "Water the plants due:fri ~10m is:active"], life),
    }
    if size <= peers.UP_TO:
        todoman = peers.todoman(folder / "life", folder / "todoman", life)
        commands["`todo list`"] = [peers.program("todo"), "list"], todoman
        commands["`todo new`"] = [peers.program("todo"), "new", "Water the plants"], todoman
    if size <= peers.UP_TO and shutil.which("task"):
        listed = subprocess.check_output([LIFE, "list", "--all", "--json"], env=life)
        taskwarrior = peers.taskwarrior(listed, folder / "taskwarrior", life)
        commands["`task next limit:3`"] = ["task", "next", "limit:3"], taskwarrior
    yield from in_turns({name: partial(seconds, *one) for name, one in commands.items()}, runs)
    others = {name: partial(seconds, [LIFE, *words], life) for name, words in _OTHERS.items()}
    yield from in_turns(others, _RUNS_OF_OTHERS)
