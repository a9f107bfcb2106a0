"""Finds an account's collections from any URL on its server, and makes a new one."""

import os
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from life_tui.domain.accounts import Account, Collection
from life_tui.domain.task import digest
from life_tui.sync import dav
from life_tui.sync.addresses import path_of
from life_tui.sync.dav import CALDAV, DAV, BadReply, Entry
from life_tui.sync.failures import Intercepted, SyncFailure
from life_tui.sync.link import Link

_DESCRIBING = (
    "d:resourcetype",
    "d:displayname",
    "d:current-user-privilege-set",
    "c:supported-calendar-component-set",
)
_WRITING = {f"{DAV}{name}" for name in ("all", "write", "write-content", "bind")}


def find_account(link: Link) -> Account:
    """The link's account, with its id, its home and the way that it logs in."""
    account, failures = link.account, []
    for url in (account.url, urljoin(account.url, "/.well-known/caldav")):
        try:
            if home := _home_from(link, url):
                break
        except (BadReply, Intercepted) as error:
            failures.append(error)
    else:
        if len(failures) == 2:
            raise SyncFailure(f"No CalDAV server was found at {account.url}. {failures[0]}")
        home = account.url  # it speaks WebDAV but names no home, so look right there
    return account._replace(id=_id("acc", account, home), home=home, scheme=link.scheme)


def _home_from(link: Link, url: str) -> str | None:
    principal = _href_in(link, url, "d:current-user-principal", f"{DAV}current-user-principal")
    return _href_in(link, principal or url, "c:calendar-home-set", f"{CALDAV}calendar-home-set")


def _href_in(link: Link, url: str, name: str, tag: str) -> str | None:
    found = dav.propfind(link, url, 0, name)
    hrefs = (href.text for entry in found.entries for href in entry.descendants(tag, f"{DAV}href"))
    href = next(filter(None, hrefs), None)
    return href and urljoin(found.url, href.strip())


def find_collections(link: Link, account: Account) -> list[Collection]:
    """Those in the account's home, and the one that the user named if it lies elsewhere."""
    listings = [dav.propfind(link, account.home, 1, *_DESCRIBING)]
    if not path_of(account.home).startswith(path_of(account.url)):
        with suppress(BadReply, Intercepted):
            listings.append(dav.propfind(link, account.url, 0, *_DESCRIBING))
    found = (
        _collection(account, urljoin(listing.url, entry.href), entry)
        for listing in listings
        for entry in listing.entries
        if entry.descendants(f"{DAV}resourcetype", f"{CALDAV}calendar")
    )
    usable = {one.id: one for one in found if one.takes_tasks or one.takes_events}
    return sorted(usable.values(), key=lambda one: (one.name.casefold(), one.id))


def make_collection(link: Link, account: Account, name: str) -> Collection:
    url = f"{account.home.rstrip('/')}/life-{os.urandom(6).hex()}/"
    reply = dav.make_task_list(link, url, name)
    if not reply.is_success or reply.status == 207:
        raise SyncFailure(
            f"The server would not make a list ({dav.reason_in(reply)}). "
            "Make one in its own interface, and sync."
        )
    return Collection(_id("col", account, url), name, account.id, url)


def _collection(account: Account, url: str, entry: Entry) -> Collection:
    """A server that does not say what a collection takes, or who may write, allows all."""
    comps = entry.descendants(f"{CALDAV}supported-calendar-component-set", f"{CALDAV}comp")
    kinds = {comp.get("name", "").upper() for comp in comps}
    privileges = {found.tag for found in entry.descendants(f"{DAV}current-user-privilege-set")}
    return Collection(
        id=_id("col", account, url),
        name=entry.text(f"{DAV}displayname") or path_of(url).rpartition("/")[2],
        account=account.id,
        url=url.rstrip("/") + "/",
        read_only=bool(privileges) and not privileges & _WRITING,
        takes_tasks=not kinds or "VTODO" in kinds,
        takes_events=not kinds or "VEVENT" in kinds,
    )


def _id(prefix: str, account: Account, url: str) -> str:
    return f"{prefix}_{digest(f'{account.user} {urlsplit(url).netloc.lower()} {path_of(url)}')}"
