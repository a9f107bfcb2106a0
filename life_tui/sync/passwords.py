"""Finds an account's password in a command, a variable or the keyring. Life never stores one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from life_tui.domain.accounts import Account
from life_tui.settings import secrets
from life_tui.sync.failures import LoginRefused

DEFAULT_VARIABLE = "LIFE_PASSWORD"

_SERVICE = "life-tui"
# A command may ask for a passphrase, and the TUI syncs every few minutes.
_found: dict[str, str] = {}


def password_for(account: Account) -> str:
    name = _entry_name(account)
    if name not in _found:
        _found[name] = _look_up(account)
    return _found[name]


def may_use_default(account: Account, known: Iterable[Account]) -> bool:
    """Not while the variable holds the password for another host, which this one must not see."""
    hosts = {
        urlsplit(one.url).hostname for one in known if one.password_variable == DEFAULT_VARIABLE
    }
    return DEFAULT_VARIABLE in os.environ and hosts <= {urlsplit(account.url).hostname}


def forget(account: Account) -> None:
    """Look the password up afresh next time."""
    _found.pop(_entry_name(account), None)


def keep(account: Account, password: str) -> bool:
    """Use it while Life runs, and put it into the keyring. Returns whether there is a keyring."""
    import keyring

    _found[_entry_name(account)] = password
    with suppress(keyring.errors.KeyringError):
        keyring.set_password(_SERVICE, _entry_name(account), password)
        return True
    return False


def from_keyring(account: Account) -> str | None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        for name in _entry_names(account):
            if (password := keyring.get_password(_SERVICE, name)) is not None:
                return password
    return None


def remove_from_keyring(account: Account, remaining: Iterable[Account]) -> None:
    """Remove its entries, except any that one of the remaining accounts may need."""
    if not account.in_keyring:
        return
    import keyring

    needed = {name for one in remaining if one.in_keyring for name in _entry_names(one)}
    for name in set(_entry_names(account)) - needed:
        with suppress(keyring.errors.KeyringError):
            keyring.delete_password(_SERVICE, name)


def from_command(command: str) -> str:
    try:
        return secrets.printed_by(command)
    except secrets.CommandFailed as failure:
        raise LoginRefused(
            f"The password command {failure}. Try it in a shell, or connect again."
        ) from None


def _look_up(account: Account) -> str:
    if account.password_command:
        return from_command(account.password_command)
    if variable := account.password_variable:
        if variable not in os.environ:
            raise LoginRefused(f"{variable} is not set. Put the password for {account.user} in it.")
        return os.environ[variable]
    if not account.in_keyring:
        return ""  # some servers ask for none
    if (password := from_keyring(account)) is None:
        raise LoginRefused(_why_not_in_keyring(account))
    return password


def _why_not_in_keyring(account: Account) -> str:
    import keyring

    again = "run `life connect` again"
    try:
        keyring.get_password(_SERVICE, _entry_name(account))
    except keyring.errors.NoKeyringError:
        return (
            f"This system has no keyring to keep the password for {account.name}. "
            f"To go on syncing, {again} with --password-command."
        )
    except keyring.errors.KeyringError:
        return f"The keyring cannot be opened. Unlock it, or {again} with --password-command."
    return f"The keyring has no password for {account.name}. To give it one, {again}."


def _entry_name(account: Account) -> str:
    """One host may have several servers under different paths, each with its own password."""
    return f"{account.name}{urlsplit(account.url).path or '/'}"


def _entry_names(account: Account) -> tuple[str, str]:
    """An entry without the path stands for every account of that user on that host."""
    return _entry_name(account), account.name
