"""Runs a terminal program until it draws some text, presses q, and expects it to exit with 0.

Usage: first_frame.py TEXT COMMAND [ARGUMENT...]
"""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence

ROWS, COLUMNS = 40, 120
PATIENCE_SECONDS = 60

_ESCAPE = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


def seconds_until_drawn(text: str, command: Sequence[str]) -> float:
    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (ROWS, COLUMNS))
    screen = {"TERM": "xterm-256color", "LINES": str(ROWS), "COLUMNS": str(COLUMNS)}
    started = time.perf_counter()
    program = subprocess.Popen(
        command, stdin=its_end, stdout=its_end, stderr=its_end, env=os.environ | screen
    )
    os.close(its_end)
    output, seconds = b"", None
    try:
        for chunk in _chunks(terminal, started + PATIENCE_SECONDS):
            output += chunk
            if seconds is None and text.encode() in _ESCAPE.sub(b"", output):
                seconds = time.perf_counter() - started
                os.write(terminal, b"q")
        outcome = f"exited with {program.wait(timeout=5)}"
    except subprocess.TimeoutExpired:
        outcome = "had to be stopped"
        program.kill()
        program.wait()
    finally:
        os.close(terminal)
    if seconds is None or program.returncode != 0:
        drew = "never drew" if seconds is None else "drew"
        last = _ESCAPE.sub(b"", output).decode(errors="replace")[-ROWS * COLUMNS :]
        raise SystemExit(f"{last}\n{command[0]} {drew} {text!r}, and {outcome}.")
    return seconds


def _chunks(terminal: int, deadline: float) -> Iterator[bytes]:
    while (left := deadline - time.perf_counter()) > 0 and select.select([terminal], [], [], left)[
        0
    ]:
        try:
            chunk = os.read(terminal, 65536)
        except OSError:  # how Linux says that the other end has closed
            return
        if not chunk:
            return
        yield chunk


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    print(f"Drew {sys.argv[1]!r} after {seconds_until_drawn(sys.argv[1], sys.argv[2:]):.2f} s.")
