"""What every HTTP client of Life needs: a deadline, and a bounded read."""

import re
import time
from collections.abc import Callable, Iterable


class Deadline:
    """One limit for several requests. Once it has passed, what `too_slow` makes is raised."""

    def __init__(self, seconds: float | None, too_slow: Callable[[], Exception]) -> None:
        self._at = float("inf") if seconds is None else time.monotonic() + seconds
        self._too_slow = too_slow

    def allows(self, seconds: float) -> bool:
        return seconds < self._at - time.monotonic()

    def left(self) -> float:
        if (seconds := self._at - time.monotonic()) <= 0:
            raise self._too_slow()
        return seconds


def read_within(chunks: Iterable[bytes], limit: int, deadline: Deadline) -> bytes | None:
    """None if there is more than the limit. A socket's timeout bounds each chunk, not their sum."""
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > limit:
            return None
        deadline.left()
    return bytes(body)


def without_errno(message: str) -> str:
    """The system's words for a network fault come with a number that tells people nothing."""
    return re.sub(r"\[(?:Errno|WinError) -?\d+\] ", "", message)
