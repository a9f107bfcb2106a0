"""Times the CPU that a sync takes of the client, beside vdirsyncer."""

import shutil
from collections.abc import Sequence
from functools import partial

from benchmarks import peers
from benchmarks.generate import LIFE
from benchmarks.stopwatch import Bench, Figures, cpu_seconds, in_turns

RUNS = 5


def measure(benches: Sequence[Bench], _runs: int) -> Figures:
    for bench in benches:
        if bench.size <= peers.UP_TO:
            yield from _syncs(bench)


def _syncs(bench: Bench) -> Figures:
    size, folder, life = bench
    with peers.radicale(bench.home, folder / "radicale") as url:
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
            ("First sync, CPU", size): first_of_life,
            ("vdirsyncer's first sync, CPU", size): first_of_vdirsyncer,
        }
        again = {
            ("Sync with no change, CPU", size): partial(cpu_seconds, [LIFE, "sync"], device),
            ("vdirsyncer with no change, CPU", size): partial(cpu_seconds, vdirsyncer, life),
        }
        yield from in_turns(first, RUNS)
        yield from in_turns(again, RUNS)
