"""What every HTTP client of Life needs: whom to trust, a deadline, and a bounded read."""

import re
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from life_tui import __version__
from life_tui.settings.secrets import is_loopback

if TYPE_CHECKING:
    import httpx


def client_for(url: str, ca_file: str | None = None) -> "httpx.Client":
    """For a server of the user's own. It trusts the public authorities, the system's and `ca_file`.

    Raises OSError if that file holds no certificate.
    """
    import ssl

    import httpx

    if url.startswith("http:") and urlsplit(url).port not in (None, 80):
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # never used, and loading takes 40 ms
    else:
        trust = httpx.create_ssl_context()
        trust.load_default_certs()
        if ca_file:
            trust.load_verify_locations(ca_file)
    return httpx.Client(
        verify=trust,
        trust_env=not is_loopback(url),  # a proxy is beyond loopback
        headers={"User-Agent": f"Life/{__version__}"},
    )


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
