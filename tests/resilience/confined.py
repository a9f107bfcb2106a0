"""The real `life`, with less of something than it would like."""

import json
import os
import pwd
import resource
import subprocess
import sys

from life_tui.files import MB
from tests.cli.processes import LIFE, PATIENCE


def with_room_for(size):
    """How to start a Life none of whose files can grow past that size, as on a full disk."""
    return {
        # Python takes a short write of its bytecode for a whole one, and then cannot import it.
        "program": [sys.executable, "-B", *LIFE[1:]],
        "prepare": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    }


def with_little_memory_and_time():
    """Too little memory to hold a file of 200 MB."""
    if sys.platform == "linux":  # macOS does not enforce it
        resource.setrlimit(resource.RLIMIT_AS, (190 * MB, 190 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (8, 8))


def ordinary_user():
    """Permissions do not hold root back."""
    return pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")


def life_of_an_ordinary_user():
    """It may still read anything, since Python itself may lie in root's home."""
    if os.getuid():
        return LIFE
    reading = [f"--{kind}-caps=+dac_read_search" for kind in ("inh", "ambient")]
    return ["setpriv", f"--reuid={ordinary_user().pw_uid}", *reading, *LIFE]


def answer_of(*arguments, program=LIFE, prepare=None, stdin=subprocess.DEVNULL):
    """The exit code and the JSON."""
    ran = subprocess.run(
        [*program, *arguments, "--json"],
        capture_output=True,
        stdin=stdin,
        preexec_fn=prepare,
        timeout=PATIENCE,
    )
    assert ran.stdout and not ran.stderr, ran
    return ran.returncode, json.loads(ran.stdout)


def refusal_of(*arguments, code, **options):
    ended, answer = answer_of(*arguments, **options)
    assert ended == code, answer
    return answer["error"]["message"]
