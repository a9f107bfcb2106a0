"""Connects and disconnects accounts."""

from collections.abc import Container, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from life_tui.commands.synced_lists import (
    ANSWER_SECONDS,
    create_remote_list,
    known_list,
    make_local,
    set_default,
    set_selected,
)
from life_tui.domain.accounts import Account, Collection
from life_tui.domain.task import LOCAL_COLLECTION
from life_tui.errors import InvalidInput, Notice
from life_tui.formats.ical.item import Item
from life_tui.store import collections, items, outbox
from life_tui.store.workspace import Workspace
from life_tui.sync import addresses, discovery, passwords
from life_tui.sync.failures import SyncFailure
from life_tui.sync.link import Link
from life_tui.sync.visit import sync_lock

NEW_LIST_NAME = "Tasks"


class Offer(NamedTuple):
    """What a server has for a user. Nothing of it is stored until it is passed to `connect`."""

    account: Account
    collections: list[Collection]
    typed_password: str | None


class Connected(NamedTuple):
    account: Account
    default: Collection
    warnings: list[Notice]


def discover(
    asked: Account, typed_password: str | None = None, known: Iterable[Account] = ()
) -> Offer:
    """Log in and look. With no source of a password named, try LIFE_PASSWORD, then the keyring."""
    if not asked.user.strip():
        raise InvalidInput("Name the user to log in as.")
    account = asked._replace(url=addresses.server_url(asked.url), user=asked.user.strip())
    if reason := addresses.why_unsafe(account, account.url):
        raise InvalidInput(reason)
    if account.ca_file:
        account = account._replace(ca_file=str(Path(account.ca_file).expanduser().absolute()))
    if typed_password is not None:
        account = account._replace(in_keyring=True)
    elif not (account.password_command or account.password_variable):
        if passwords.may_use_default(account, known):
            account = account._replace(password_variable=passwords.DEFAULT_VARIABLE)
        else:
            account = account._replace(in_keyring=passwords.from_keyring(account) is not None)
    passwords.forget(account)
    password = passwords.password_for(account) if typed_password is None else typed_password
    with closing(Link(account, password, ANSWER_SECONDS)) as link:
        account = discovery.find_account(link)
        return Offer(account, discovery.find_collections(link, account), typed_password)


def connect(
    workspace: Workspace,
    offer: Offer,
    selected: Container[str] | None = None,
    default: str | None = None,
) -> Connected:
    """Keep the account, with all its collections unless `selected` names some. It syncs nothing.

    If none of them takes tasks, a list is made. New tasks go to `default`, or else to the list they
    went to before if that is on a server, or else to this account's first.
    """
    store, warnings = workspace.store, []
    account = offer.account._replace(takes_new_lists=selected is None)
    if offer.typed_password is not None and not passwords.keep(account, offer.typed_password):
        warnings.append(Notice("no_keyring", _NO_KEYRING))
    if account.password_command and passwords.password_for(account) in account.password_command:
        warnings.append(Notice("password_in_command", _PASSWORD_IN_COMMAND))
    former = next((one for one in collections.accounts(store) if one.id == account.id), None)
    with sync_lock(workspace), store.transaction():
        collections.put_account(store, account)
        for one in offer.collections:
            _adopt(workspace, one)
            set_selected(workspace, one, selected is None or one.id in selected)
    if former:
        passwords.remove_from_keyring(former, collections.accounts(store))
    usable = [
        one
        for one in collections.synced(store)
        if one.account == account.id and one.takes_new_tasks
    ]
    if not any(one.takes_new_tasks for one in offer.collections):
        try:
            usable = [create_remote_list(workspace, account, NEW_LIST_NAME)]
        except SyncFailure as error:
            warnings.append(Notice("no_task_list", f"No list there takes tasks. {error}"))
    if default:
        set_default(workspace, known_list(workspace, default))
    elif usable and collections.default_id(store) == LOCAL_COLLECTION:
        set_default(workspace, likeliest_task_list(usable))
    return Connected(account, known_list(workspace, collections.default_id(store)), warnings)


_NO_KEYRING = (
    "This system has no keyring, so the password lasts only until Life quits. "
    "To keep syncing, connect again with a password command."
)
_PASSWORD_IN_COMMAND = (
    "The password command spells out the password, and Life stores the command. "
    "Connect again with one that reads a file or a password manager."
)


def likeliest_task_list(usable: list[Collection]) -> Collection:
    """One that takes nothing but tasks, or else one that is named for them, or else the first."""
    return min(usable, key=lambda one: (one.takes_events, "task" not in one.name.casefold()))


def _adopt(workspace: Workspace, found: Collection) -> None:
    """A list that was kept on this machine when its account was disconnected merges back by UID."""
    store = workspace.store
    known = collections.by_id(store, found.id)
    collections.put(store, found)
    if known and not known.account:
        for stored in items.in_collection(store, found.id):
            outbox.queue(store, stored, Item.read(stored.text), base=None)


def disconnect(workspace: Workspace, account: Account, *, keep: bool) -> None:
    """Forget the account. Its copies become lists on this machine if `keep`, and else they go."""
    store = workspace.store
    with sync_lock(workspace), store.transaction():
        for one in collections.every(store):
            if one.account == account.id and keep and one.selected:
                make_local(workspace, one)
            elif one.account == account.id:
                set_selected(workspace, one, selected=False)
                collections.remove(store, one.id)
        collections.remove_account(store, account.id)
    passwords.forget(account)
    passwords.remove_from_keyring(account, collections.accounts(store))
