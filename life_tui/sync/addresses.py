"""Which addresses may be sent an account's password, and how two hrefs are compared."""

import re
from urllib.parse import unquote, urlsplit

from life_tui.domain.accounts import Account
from life_tui.errors import InvalidInput
from life_tui.settings.secrets import is_loopback
from life_tui.sync.failures import AccountFailure

_USUAL_PORTS = {"http": 80, "https": 443}
_PLAIN_PATH = re.compile(r"/(?!/)[^?#\s]*")  # as nearly every href is, and splitting one is slow


def server_url(typed: str) -> str:
    """What the user typed as a whole URL. A bare host means HTTPS."""
    url = typed.strip() if "://" in typed else f"https://{typed.strip()}"
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or not url.isprintable() or " " in parts.netloc:
        raise InvalidInput("That is not a server's URL. Write it like https://dav.example.org/.")
    if "@" in parts.netloc:
        raise InvalidInput("Leave the user and password out of the URL, and give them separately.")
    return parts._replace(path=parts.path or "/", fragment="").geturl()


def why_unsafe(account: Account, url: str) -> str | None:
    """Why the password must not go to that URL, if it must not."""
    origin, target = urlsplit(account.url), urlsplit(url)
    host, own_host = target.hostname or "", origin.hostname or ""
    is_own_host = host == own_host or f".{host}".endswith(f".{own_host.removeprefix('www.')}")
    is_upgrade = (_port(account.url), _port(url), target.scheme) == (80, 443, "https")
    if not (is_own_host and (is_upgrade or _port(url) == _port(account.url))):
        return (
            f"{origin.netloc} points to {target.scheme}://{target.netloc}, another server, which "
            "was not sent the password. If you trust it, connect to that address."
        )
    if target.scheme != "https" and not (is_loopback(url) or account.allow_plain_http):
        return (
            f"Plain HTTP would send the password to {host} unencrypted. "
            "Use https://, or say that you accept this with --allow-plain-http."
        )
    return None


def check_safe(account: Account, url: str) -> None:
    try:
        reason = why_unsafe(account, url)
    except ValueError:
        reason = "The server pointed to something that is not a URL. Check its configuration."
    if reason:
        raise AccountFailure(reason)


def path_of(href: str) -> str:
    """Servers spell one href in several ways, such as `@` and `%40`."""
    return unquote(href if _PLAIN_PATH.fullmatch(href) else urlsplit(href).path).rstrip("/")


def _port(url: str) -> int | None:
    parts = urlsplit(url)
    return parts.port or _USUAL_PORTS.get(parts.scheme)
