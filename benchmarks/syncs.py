"""Times the CPU that a sync takes of the client, beside vdirsyncer."""

import shutil
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.generate import LIFE
from benchmarks.stopwatch import Environment, Figures, cpu_seconds, in_turns

RUNS = 3


def measure(size: int, folder: Path, life: Environment, _runs: int) -> Figures:
    if size > peers.UP_TO:
        return
    with peers.radicale(folder / "life", folder / "radicale") as url:
        connect = [LIFE, "connect", url, "--user", peers.USER, "--password-command", "echo any"]
        ours, theirs = folder / "synced", folder / "vdirsyncer"
        device = {**life, "LIFE_HOME": str(ours)}
        vdirsyncer = peers.vdirsyncer(url, theirs)

        def first_of_life() -> float:
            shutil.rmtree(ours, ignore_errors=True)
            return cpu_seconds(connect, device)

        def first_of_vdirsyncer() -> float:
            shutil.rmtree(theirs)
            return cpu_seconds(peers.vdirsyncer(url, theirs), life)

        first = {
            "First sync, CPU": first_of_life,
            "vdirsyncer's first sync, CPU": first_of_vdirsyncer,
        }
        again = {
            "Sync with no change, CPU": partial(cpu_seconds, [LIFE, "sync"], device),
            "vdirsyncer with no change, CPU": partial(cpu_seconds, vdirsyncer, life),
        }
        yield from in_turns(first, RUNS)
        yield from in_turns(again, RUNS)
