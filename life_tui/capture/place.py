"""One watched folder, Maildir or file, and what is new in it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import BinaryIO

from life_tui import files
from life_tui.capture import folders, mailboxes, memory
from life_tui.capture.bookmarks import Bookmark, Bookmarks
from life_tui.capture.lead import Lead, is_a_day
from life_tui.capture.readers import mail, maildir, ocr
from life_tui.capture.reading import DOCUMENT_LIMIT, Reading
from life_tui.domain.task import digest
from life_tui.errors import InvalidInput
from life_tui.settings.environment import Paths

SETTLING_SECONDS = 2.0
"""A file that changed more lately than this may still be half written."""

_ENDING_BYTES = 4096


class Place:
    def __init__(self, root: Path, paths: Paths, instant: datetime, lifetime: timedelta) -> None:
        self._root, self._lifes_own, self._lifetime = root, paths.data, lifetime
        self.bookmarks = Bookmarks(paths.bookmarks, root, instant - lifetime)
        self.has_moved_on = False
        """Whether the latest look left bookmarks to save."""
        self._listed: dict[Path, list[int]] = {}

    def look(self, reading: Reading) -> list[Lead]:
        self.has_moved_on = self.bookmarks.is_first_look
        leads: list[Lead] = []
        is_folder = self._root.is_dir()
        for found in folders.sources_in(self._root, self._lifes_own) if is_folder else [self._root]:
            with _apart(reading, found):
                if isinstance(found, InvalidInput):
                    raise found
                leads += (self._of_maildir if found.is_dir() else self._of_file)(found, reading)
        return leads

    def _of_maildir(self, folder: Path, reading: Reading) -> Iterator[Lead]:
        """While nothing is delivered this costs two system calls, however many mails there are."""
        parts = [folder / "new", folder / "cur"]  # in this order no mail on the move is missed
        changed = [part.stat().st_mtime_ns for part in parts]
        if self._listed.get(folder) == changed:
            return
        if _has_settled(max(changed)):
            self._listed[folder] = changed
        mails = {
            name.partition(":")[0]: (part, name)
            for part in parts
            for name in os.listdir(part)  # noqa: PTH208 - paths would take ten times as long
        }
        known = self.bookmarks.of_maildirs.get(str(folder), set()) & mails.keys()
        self.bookmarks.of_maildirs[str(folder)] = known
        for unique in sorted(mails.keys() - known):
            path = Path(*mails[unique])
            with _apart(reading, path):
                try:
                    known.add(unique)
                    self.has_moved_on = True
                    yield from self._of_mail(path, reading) if maildir.is_kept(path) else ()
                except (FileNotFoundError, InvalidInput):
                    if path.exists():
                        raise
                    known.discard(unique)  # it was moved meanwhile, and the next look finds it

    def _of_mail(self, path: Path, reading: Reading) -> list[Lead]:
        with path.open("rb") as stream:
            is_news = self._is_news(stream.read(mailboxes.HEAD), os.fstat(stream.fileno()))
        return reading.of_file(path) if is_news else []

    def _of_file(self, path: Path, reading: Reading) -> list[Lead]:
        status, marks = path.stat(), self.bookmarks.of_files
        old, new = marks.get(str(path)), Bookmark(status.st_size, status.st_mtime_ns)
        if (old and old.is_of_same_file(new)) or not _has_settled(status.st_mtime_ns):
            return []
        self.has_moved_on = True
        if not (old or self.bookmarks.is_first_look) and (twin := self._renamed(new)):
            marks[str(path)] = twin
            return []
        # Noted first, so that a file that cannot be read is named once and not at every look.
        marks[str(path)] = new._replace(items=old.items if old else ())
        with path.open("rb") as stream:
            head = stream.read(mailboxes.HEAD)
            if mailboxes.is_mbox(head):
                leads = list(self._of_mbox(stream, path, old, reading))
                new = new._replace(ending=_ending(stream, new.size))
            elif mail.is_mail(head):
                leads = self._of_mail(path, reading)
            elif self._is_old(status):
                marks[str(path)] = new._replace(items=_items_of_old(path, head, reading))
                return []
            else:
                leads = reading.of_file(path)
        seen = {*old.items} if old else set()
        items = {*map(_identity, leads), *(seen if new.ending else ())}
        marks[str(path)] = new._replace(items=sorted(items))
        return [
            one for one in leads if _identity(one) not in seen and (old or self._is_recent(one))
        ]

    def _of_mbox(
        self, stream: BinaryIO, path: Path, old: Bookmark | None, reading: Reading
    ) -> Iterator[Lead]:
        """Only what was appended, unless a mail client has rewritten the file."""
        status = os.fstat(stream.fileno())
        stream.seek(old.size if old and old.ending == _ending(stream, old.size) else 0)
        for message in mailboxes.messages(stream):
            with reading.apart(path):
                if message and self._is_news(message, status):
                    if len(message) > DOCUMENT_LIMIT:
                        raise files.too_large(f"A message in {path}", DOCUMENT_LIMIT)
                    yield from reading.of_data(message, path)

    def _renamed(self, new: Bookmark) -> Bookmark | None:
        marks = self.bookmarks.of_files
        twins = (name for name, old in marks.items() if old.is_of_same_file(new))
        return next((marks[name] for name in twins if not Path(name).exists()), None)

    def _is_news(self, message: bytes, status: os.stat_result) -> bool:
        """By its own date, because a mail that was only just fetched may be years old."""
        sent = mailboxes.sent_at(message)
        return sent >= self.bookmarks.horizon if sent else not self._is_old(status)

    def _is_old(self, status: os.stat_result) -> bool:
        age = timedelta(seconds=time.time() - status.st_mtime)
        return self.bookmarks.is_first_look and age > self._lifetime

    def _is_recent(self, lead: Lead) -> bool:
        since = self.bookmarks.horizon.date().isoformat()
        return not is_a_day(lead.occasion) or str(lead.occasion) >= since


def _items_of_old(path: Path, head: bytes, reading: Reading) -> list[str]:
    """What an old note holds already, so that editing it brings only what was added."""
    try:
        return [] if ocr.is_image(head) else [*map(_identity, reading.of_file(path))]
    except InvalidInput:
        return []


def _identity(lead: Lead) -> str:
    return memory.words_of(lead) + (str(lead.occasion) if is_a_day(lead.occasion) else "")


def _ending(stream: BinaryIO, size: int) -> str:
    start = stream.seek(max(0, size - _ENDING_BYTES))
    return digest(stream.read(size - start).hex())


def _has_settled(modified_ns: int) -> bool:
    """A time far in the future comes from a wrong clock, and would never settle."""
    return abs(time.time() - modified_ns / 1e9) >= SETTLING_SECONDS


@contextmanager
def _apart(reading: Reading, name: object) -> Iterator[None]:
    """As `Reading.apart`, for files that other programs may move or lock at any moment."""
    with reading.apart(name):
        try:
            yield
        except FileNotFoundError:
            pass  # it went between the listing and the reading
        except OSError as error:
            raise files.unreadable(Path(str(name)), error) from error
