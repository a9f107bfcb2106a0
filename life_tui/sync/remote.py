"""Reads one collection on a server: what changed in it, and the text of its resources."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from life_tui import files
from life_tui.domain.accounts import GONE, Collection
from life_tui.formats.ical import lines
from life_tui.formats.records import ITEM_LIMIT
from life_tui.store.resources import Resource
from life_tui.sync import dav
from life_tui.sync.addresses import path_of
from life_tui.sync.dav import CALDAV, DAV, BadReply, Entry
from life_tui.sync.failures import SyncFailure
from life_tui.sync.link import Link

MOST_PAGES = 1000

_ETAG, _DATA = f"{DAV}getetag", f"{CALDAV}calendar-data"
_GONE = (404, 410)
_TRUNCATED = 507


class Changes(NamedTuple):
    present: dict[str, Resource]
    """By path."""
    gone: set[str]
    is_whole: bool
    """Whether `present` is all that there is, so that anything else has gone."""
    token: str | None


class Fetched(NamedTuple):
    """With neither a text nor a problem, the resource is gone."""

    resource: Resource
    text: str | None = None
    problem: str | None = None


class Remote:
    def __init__(self, link: Link, collection: Collection) -> None:
        assert collection.url, "only a collection on a server is synced"
        self.link, self.collection, self.url = link, collection, collection.url
        self._own_path = path_of(self.url)

    def resource(self, href: str, etag: str | None = None) -> Resource:
        path = path_of(href if href.startswith("/") else urljoin(self.url, href))
        return Resource(self.collection.id, path, href, etag)

    def url_of(self, resource: Resource) -> str:
        """On the collection's own host, whichever one a server behind a proxy takes itself for."""
        path = urlsplit(urljoin(self.url, resource.href)).path
        return urlsplit(self.url)._replace(path=path).geturl()

    def changes(self, token: str | None) -> Changes:
        """Since the token, or everything if there is none or the server no longer knows it."""
        for since in dict.fromkeys([token, None]):
            try:
                if found := self._by_token(since):
                    return found
            except BadReply:
                continue
        return self.listing()

    def _by_token(self, token: str | None) -> Changes | None:
        found = Changes({}, set(), is_whole=token is None, token=token)
        for _ in range(MOST_PAGES):
            page = dav.sync_report(self.link, self.url, found.token)
            is_truncated = any(entry.status == _TRUNCATED for entry in page.entries)
            is_stuck = is_truncated and page.token == found.token
            if page.token is None or is_stuck or self._own_failure(page.entries):
                return None
            self._collect(page.entries, found)
            found = found._replace(token=page.token)
            if not is_truncated:
                return found
        return None

    def listing(self) -> Changes:
        """Every ETag. An answer that is cut short or not about this collection is a failure."""
        try:
            entries = dav.propfind(self.link, self.url, 1, "d:getetag", "d:resourcetype").entries
        except BadReply as error:
            if error.status not in _GONE:
                raise
            entries = [Entry(self.url, error.status, {})]
        if (failure := self._own_failure(entries)) in _GONE:
            raise SyncFailure(GONE)
        if failure or not entries or any(entry.status == _TRUNCATED for entry in entries):
            raise SyncFailure("The server did not list all of it.")
        found = Changes({}, set(), is_whole=True, token=None)
        self._collect(entries, found)
        return found

    def _own_failure(self, entries: list[Entry]) -> int | None:
        """The error status that a multistatus holds for the collection itself."""
        failed = (entry for entry in entries if entry.status >= 400 and entry.status != _TRUNCATED)
        return next(
            (e.status for e in failed if self.resource(e.href).path == self._own_path), None
        )

    def _collect(self, entries: list[Entry], found: Changes) -> None:
        for entry in entries:
            resource = self.resource(entry.href, entry.text(_ETAG))
            is_folder = entry.href.endswith("/") or resource.path == self._own_path
            if is_folder or entry.descendants(f"{DAV}resourcetype", f"{DAV}collection"):
                continue
            if entry.status in _GONE:
                found.present.pop(resource.path, None)
                found.gone.add(resource.path)
            else:
                found.present[resource.path] = resource
                found.gone.discard(resource.path)

    def fetch(self, wanted: Sequence[Resource]) -> Iterator[Fetched]:
        """One request if it can be, and one for each that the server cannot put into XML."""
        try:
            entries = dav.multiget(self.link, self.url, (one.href for one in wanted)).entries
        except BadReply as error:
            if len(wanted) > 1 and error.status in (207, 413, 500):
                yield from self.fetch(wanted[: len(wanted) // 2])
                yield from self.fetch(wanted[len(wanted) // 2 :])
                return
            entries = []
        by_path = {self.resource(entry.href).path: entry for entry in entries}
        for resource in wanted:
            entry = by_path.get(resource.path)
            if entry and (text := entry.text(_DATA)) and (etag := entry.text(_ETAG)):
                yield _within_limit(Resource(*resource[:3], etag), text)
            elif entry and entry.status in _GONE:
                yield Fetched(resource)
            else:
                yield self._get(resource)

    def _get(self, resource: Resource) -> Fetched:
        """The ETag is asked for first and as a property, since proxies alter the header."""
        url = self.url_of(resource)
        try:
            entries = dav.propfind(self.link, url, 0, "d:getetag").entries
        except BadReply:
            entries = []
        reply = self.link.request("GET", url)
        etag = (entries[0].text(_ETAG) if entries else None) or reply.headers.get("etag", "")
        resource = self.resource(resource.href, etag)
        if reply.status in _GONE:
            # A collection that has gone, or a server that is misrouted, says this of everything.
            dav.propfind(self.link, self.url, 0, "d:resourcetype")
            return Fetched(resource)
        if reply.status != 200:
            problem = f"The server answered {dav.reason_in(reply)}."
            return Fetched(resource._replace(etag=None), problem=problem)
        return _within_limit(resource, lines.decode(reply.body))


def _within_limit(resource: Resource, text: str) -> Fetched:
    if len(text) > ITEM_LIMIT:
        return Fetched(resource, problem=f"It is over the limit of {ITEM_LIMIT // files.MB} MB.")
    return Fetched(resource, text)
