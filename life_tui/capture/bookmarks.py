"""How far a watched place has been read. It holds names and digests, and none of the text."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from life_tui import files
from life_tui.domain.task import digest


class Bookmark(NamedTuple):
    """One file, as it was when it was last read."""

    size: int
    modified: int
    items: Sequence[str] = ()
    """Digests of the items that it held."""
    ending: str = ""
    """A digest of its last bytes. While they stay put, an mbox has only been appended to."""

    def is_of_same_file(self, other: "Bookmark") -> bool:
        return (self.size, self.modified) == (other.size, other.modified)


class Bookmarks:
    """Kept beside the store and not in it, so that watching goes on while the store fails."""

    def __init__(self, folder: Path, watched: Path, horizon: datetime) -> None:
        self._path = folder / f"{digest(str(watched))}.json"
        self.is_first_look = True
        self.horizon = horizon
        """What is dated before this is old news. The first look fixes it."""
        self.of_files: dict[str, Bookmark] = {}
        self.of_maildirs: dict[str, set[str]] = {}
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            self._load()  # one that is missing or damaged makes this a first look

    def _load(self) -> None:
        kept = json.loads(self._path.read_bytes())
        self.of_files = {name: Bookmark(*fields) for name, fields in kept["files"].items()}
        self.of_maildirs = {name: set(mails) for name, mails in kept["maildirs"].items()}
        self.horizon, self.is_first_look = datetime.fromisoformat(kept["horizon"]), False

    def save(self) -> None:
        kept = {
            "horizon": self.horizon.isoformat(),
            "files": self.of_files,
            "maildirs": self.of_maildirs,
        }
        self.is_first_look = False
        files.replace_file(self._path, json.dumps(kept, default=list))
