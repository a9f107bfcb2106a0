"""What an account is called, and which one the user means."""

from urllib.parse import urlsplit

from life_tui.domain.accounts import Account
from life_tui.domain.wording import quoted
from life_tui.errors import ClarificationRequired, InvalidInput
from life_tui.store import collections
from life_tui.store.database import Store

NO_ACCOUNT = "No server is connected. `life connect` connects one."


def find_account(store: Store, ref: str | None) -> Account:
    """The account with that id, name, user, host or URL. With no REF, the only one."""
    known = collections.accounts(store)
    if not known:
        raise InvalidInput(NO_ACCOUNT)
    matches = [one for one in known if ref is None or _folded(ref) in _spellings(one)]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(f"{one.name} ({one.id})" for one in matches or known)
    if matches:
        raise ClarificationRequired(f"There are several accounts. Name one of {names}.")
    raise InvalidInput(f"There is no account {quoted(ref or '')}. Name one of {names}.")


def _spellings(account: Account) -> set[str]:
    url = urlsplit(account.url)
    names = (account.id, account.name, account.user, account.url, url.netloc, url.hostname)
    return {_folded(name) for name in names if name}


def _folded(name: str) -> str:
    return name.strip().rstrip("/").casefold()
