"""Finds the documents in a folder, and leaves alone what only looks like one."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from life_tui import files
from life_tui.capture.readers import maildir
from life_tui.errors import InvalidInput

_NOT_A_DOCUMENT = re.compile(
    r"[.~].*|#.*#|.*~|4913"  # Vim writes 4913 to see whether it may
    r"|.*\.(?:sw[a-p]|tmp|temp|part|partial|crdownload|download|lock|bak|orig|msf)",
    re.IGNORECASE | re.DOTALL,
)
_NOT_THE_USERS_MAIL = ("trash", "junk", "spam", "drafts")


def sources_in(folder: Path, but_for: Path) -> Iterator[Path | InvalidInput]:
    """Every file and every Maildir at or below the folder, and why any part could not be listed."""
    waiting = [folder]
    while waiting:
        here = waiting.pop()
        try:
            with os.scandir(here) as listing:
                entries = [one for one in listing if not _NOT_A_DOCUMENT.fullmatch(one.name)]
            is_mail, is_lifes_own = maildir.is_maildir(here), but_for.resolve() == here.resolve()
        except OSError as error:
            yield files.unreadable(here, error)
            continue
        if is_mail:
            yield here
        if is_lifes_own:
            continue
        for entry in sorted(entries, key=lambda one: one.name):
            if entry.is_dir(follow_symlinks=False):
                is_part = is_mail and entry.name in ("new", "cur", "tmp")
                if not is_part and entry.name.lower() not in _NOT_THE_USERS_MAIL:
                    waiting.append(Path(entry))
            elif not is_mail and os.path.isfile(entry):  # noqa: PTH113 - it never raises
                yield Path(entry)
