"""Connects and disconnects accounts, and chooses which of their collections are synced."""

from collections.abc import Container, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from life_tui.commands import editing
from life_tui.commands.change import Receipt
from life_tui.domain import wording
from life_tui.domain.accounts import Account, Collection
from life_tui.domain.syntax.quickadd import Entry
from life_tui.domain.task import LOCAL_COLLECTION, Task, item_id
from life_tui.errors import Conflict, InvalidInput, Notice
from life_tui.formats.ical.item import Item
from life_tui.store import collections, items, outbox, resources, tasks
from life_tui.store.mirror import Mirror
from life_tui.store.workspace import Workspace
from life_tui.sync import addresses, discovery, passwords
from life_tui.sync.failures import SyncFailure
from life_tui.sync.link import Link
from life_tui.sync.visit import sync_lock, visiting

NEW_LIST_NAME = "Tasks"
DISCOVERY_SECONDS = 60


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
    with closing(Link(account, password, DISCOVERY_SECONDS)) as link:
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
            _select(workspace, one, selected is None or one.id in selected)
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
        set_default(workspace, _known(workspace, default))
    elif usable and collections.default_id(store) == LOCAL_COLLECTION:
        set_default(workspace, likeliest_task_list(usable))
    return Connected(account, _known(workspace, collections.default_id(store)), warnings)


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


def create_remote_list(workspace: Workspace, account: Account, name: str) -> Collection:
    if not name.strip() or not name.isprintable():
        raise InvalidInput("A list needs a name, such as Home.")
    for known in collections.synced(workspace.store):
        is_namesake = known.name.casefold() == name.strip().casefold()
        if is_namesake and known.account == account.id and known.takes_new_tasks:
            return known
    with visiting(workspace, DISCOVERY_SECONDS) as visit:
        made = discovery.make_collection(visit.link(account), account, name.strip())
        collections.put(workspace.store, made)
    return made


def set_default(workspace: Workspace, collection: Collection) -> None:
    if not collection.takes_new_tasks:
        name = collections.name_of(workspace.store, collection)
        raise InvalidInput(f"{name} is not a synced list that takes new tasks. Choose another.")
    collections.set_default(workspace.store, collection.id)


def select(workspace: Workspace, collection: Collection, selected: bool) -> None:
    """Start or stop syncing a collection. Stopping drops the copy; the server keeps everything."""
    if not collection.account:
        raise InvalidInput(f"{wording.quoted(collection.name)} is on this machine, not a server.")
    with sync_lock(workspace), workspace.store.transaction():
        _select(workspace, collection, selected)


def _select(workspace: Workspace, collection: Collection, selected: bool) -> None:
    store = workspace.store
    if not selected:
        known, name = _known(workspace, collection.id), collections.name_of(store, collection)
        keep = "or keep it as a list on this machine"
        if waiting := len(outbox.ids_in(store, collection.id)):
            changes = wording.count(waiting, "change")
            raise Conflict(f"The server lacks {changes} to {name}. Sync first, {keep}.")
        if known.problem and collections.sizes(store).get(known.id):
            raise Conflict(
                f"{name} cannot be read, so this may be its only copy. Mend that, {keep}."
            )
        Mirror(store, workspace.now()).drop_copies(collection.id)
    collections.set_selected(store, collection.id, selected)


def keep_locally(workspace: Workspace, collection: Collection) -> None:
    """Turn the copy into a list on this machine, with every change that was waiting."""
    if not (collection.account and collection.selected):
        raise InvalidInput(f"{wording.quoted(collection.name)} is not synced, so it has no copy.")
    with sync_lock(workspace), workspace.store.transaction():
        _keep_locally(workspace, collection)


def _keep_locally(workspace: Workspace, collection: Collection) -> None:
    resources.forget_collection(workspace.store, collection.id)
    collections.put(workspace.store, Collection(collection.id, collection.name))


def disconnect(workspace: Workspace, account: Account, *, keep: bool) -> None:
    """Forget the account. Its copies become lists on this machine if `keep`, and else they go."""
    store = workspace.store
    with sync_lock(workspace), store.transaction():
        for one in collections.every(store):
            if one.account == account.id and keep and one.selected:
                _keep_locally(workspace, one)
            elif one.account == account.id:
                _select(workspace, one, selected=False)
                collections.remove(store, one.id)
        collections.remove_account(store, account.id)
    passwords.forget(account)
    passwords.remove_from_keyring(account, collections.accounts(store))


def local_tasks(workspace: Workspace) -> list[Task]:
    return [task for task in tasks.every(workspace.store) if task.collection == LOCAL_COLLECTION]


def move_local_tasks(workspace: Workspace, target: Collection) -> Receipt:
    """One gesture, for after the first pull. A task whose UID is there already stays behind."""
    local = local_tasks(workspace)
    movable = [t for t in local if not items.by_id(workspace.store, item_id(target.id, t.uid))]
    receipt = editing.edit(workspace, movable, Entry(collection=target.id))
    name = collections.name_of(workspace.store, target)
    message = f"Moved {wording.count(len(movable), 'task')} to {name}"
    stayed = f"Left on this machine, as the list has them already: {len(local) - len(movable):,}."
    warnings = [Notice("already_there", stayed)] if len(local) > len(movable) else []
    return receipt._replace(message=message, warnings=warnings)


def _known(workspace: Workspace, collection_id: str) -> Collection:
    collection = collections.by_id(workspace.store, collection_id)
    if collection is None:
        raise InvalidInput("There is no such list. `life collections` names them.")
    return collection
