"""A program in a real pseudo-terminal, with a stopwatch on what it draws."""

import os
import pty
import re
import select
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence

ROWS, COLUMNS = 40, 120
PATIENCE_SECONDS = 120

_ESCAPE = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._end, its_end = pty.openpty()
        termios.tcsetwinsize(its_end, (ROWS, COLUMNS))
        screen = {"TERM": "xterm-256color", "LINES": str(ROWS), "COLUMNS": str(COLUMNS)}
        self._since = time.perf_counter()
        self._program = subprocess.Popen(
            command, stdin=its_end, stdout=its_end, stderr=its_end, env={**environment, **screen}
        )
        os.close(its_end)

    def close(self) -> None:
        self._program.kill()
        self._program.wait()
        os.close(self._end)

    def seconds_until(self, text: str, *, after: str = "") -> float:
        """From sending the keys, or from the start of the process, until the text is drawn."""
        if after:
            self._since = time.perf_counter()
            os.write(self._end, after.encode())
        output = b""
        while text.encode() not in _ESCAPE.sub(b"", output):
            if not select.select([self._end], [], [], PATIENCE_SECONDS)[0]:
                raise SystemExit(f"{text!r} was never drawn.")
            output += os.read(self._end, 1 << 20)
        return time.perf_counter() - self._since

    def rest(self, seconds: float) -> None:
        """Take whatever is drawn for that long."""
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            if select.select([self._end], [], [], left)[0]:
                os.read(self._end, 1 << 20)

    def settle(self) -> None:
        """Wait until the program has stopped working, as a person's pause between keys does."""
        while True:
            before = self.cpu_seconds
            self.rest(0.15)
            if self.cpu_seconds - before < 0.015:
                return

    @property
    def cpu_seconds(self) -> float:
        """Linux only, as is the memory."""
        with open(f"/proc/{self._program.pid}/stat") as stat:  # noqa: PTH123
            fields = stat.read().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, which: str = "VmRSS") -> float:
        with open(f"/proc/{self._program.pid}/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith(which)) / 1000
