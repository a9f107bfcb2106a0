"""The command line in a process of its own."""

import os
import pty
import select
import subprocess
import sys
import termios

LIFE = [sys.executable, "-m", "life_tui"]
PATIENCE = 60


def imported(*arguments):
    script = (
        "import sys; from life_tui.__main__ import main; code = main();"
        "print(*sys.modules, file=sys.stderr); sys.exit(code)"
    )
    ran = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return set(ran.stderr.split())


class Terminal:
    def __init__(self, *arguments, columns=80, program=LIFE, prepare=None, **env):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, columns))
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        env = os.environ | {"TERM": "xterm"} | env
        # In a session of its own, it cannot ask for a password on the terminal that runs pytest.
        self.process = subprocess.Popen(
            [*program, *arguments], env=env, start_new_session=True, preexec_fn=prepare, **streams
        )
        os.close(theirs)
        self._seen = b""

    def answer(self, question, keys):
        start = len(self._seen)
        while question.encode() not in self._seen[start:]:
            assert self._read(), self._seen
        os.write(self._ours, keys.encode())
        return self

    def finish(self):
        while self._read():
            pass
        os.close(self._ours)
        return self.process.wait(PATIENCE), self._seen.decode()

    def _read(self):
        assert select.select([self._ours], [], [], PATIENCE)[0], self._seen
        try:
            chunk = os.read(self._ours, 4096)
        except OSError:  # how Linux says that the other end has closed
            return False
        self._seen += chunk
        return bool(chunk)
