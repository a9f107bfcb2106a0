"""Life in other processes, forked from one that has done the imports.

A kill at a random moment then lands in the work, and not in Python's start-up.
"""

import io
import multiprocessing
import os
import time
from contextlib import redirect_stdout

from life_tui.cli.main import run
from life_tui.commands.accept import accept, as_proposed
from life_tui.domain.task import Strength
from life_tui.store import candidates
from life_tui.store.workspace import open_workspace

PATIENCE = 120

_GROUPS = ("editing", "status", "importing", "syncing", "planning", "backup")
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        *(__name__, "pytest", "httpx", "icalendar"),
        *(f"life_tui.cli.groups.{group}" for group in _GROUPS),
    ]
)


def command(*arguments):
    with redirect_stdout(io.StringIO()) as output:
        code = run([*map(str, arguments), "--json"])
    assert code == 0, output.getvalue()


def accept_as_active(candidate_id):
    with open_workspace() as workspace:
        proposal = candidates.by_id(workspace.store, candidate_id).proposal
        accept(workspace, candidate_id, as_proposed(proposal, Strength.ACTIVE))


def _work(environment, pipe, job, steps):
    os.environ.clear()
    os.environ.update(environment)
    pipe.send("ready")
    for step in steps:
        job(*step)
        pipe.send("done")


class Child:
    """Calls `job` with each step's arguments, and acknowledges each as it returns."""

    def __init__(self, job, steps):
        self._pipe, theirs = _context.Pipe(duplex=False)
        arguments = (dict(os.environ), theirs, job, steps)
        self._process = _context.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()
        self._began = time.monotonic()

    def finish(self):
        """How many seconds the work took."""
        self._process.join(PATIENCE)
        assert self._process.exitcode == 0
        return time.monotonic() - self._began

    def kill_after(self, seconds):
        """How many steps it had acknowledged."""
        self._process.join(seconds)
        self._process.kill()
        self._process.join(PATIENCE)
        assert self._process.exitcode <= 0, "it failed before it was killed"
        acknowledged = 0
        try:
            while self._pipe.recv():
                acknowledged += 1
        except EOFError:
            return acknowledged
