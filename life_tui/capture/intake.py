"""Takes documents in and leaves pending Candidates, which are all that capture can leave."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from life_tui import files
from life_tui.capture import folders
from life_tui.capture.delivery import Home, submit
from life_tui.capture.lead import CaptureReport, Lead
from life_tui.capture.readers import READERS, maildir
from life_tui.capture.reading import DOCUMENT_LIMIT, Reading
from life_tui.errors import InvalidInput
from life_tui.store.workspace import Workspace

FORMATS = tuple(READERS)
STANDARD_INPUT = "-"


def capture(
    home: Home | Workspace,
    names: Sequence[str],
    stdin: BinaryIO,
    document_format: str | None = None,
    source: str | None = None,
) -> CaptureReport:
    """Propose what the named files and folders hold. `-`, or no name at all, is standard input."""
    if document_format not in (None, *FORMATS):
        raise InvalidInput(f"{document_format!r} is not a format. Use one of {', '.join(FORMATS)}.")
    if not home.settings.capture.enabled:
        return submit(home, [])
    reading = Reading(home.settings, home.now(), document_format, source)
    leads: list[Lead] = []
    for name in dict.fromkeys(names or [STANDARD_INPUT]):
        if name == STANDARD_INPUT:
            with reading.apart("the input"):
                leads += reading.of_data(files.read_stream(stdin, DOCUMENT_LIMIT, "The input"))
            continue
        for path in _documents(Path(name), home.paths.data, reading):
            with reading.apart(path):
                leads += reading.of_file(path)
    if reading.failures and not reading.conversations:
        raise type(reading.failures[0])("\n".join(map(str, reading.failures)))
    proposed, warnings = submit(home, leads)
    return CaptureReport(proposed, warnings + reading.warnings)


def _documents(named: Path, lifes_own: Path, reading: Reading) -> Iterator[Path]:
    if not os.path.isdir(named):  # noqa: PTH112 - it never raises
        yield named
        return
    for found in folders.sources_in(named, but_for=lifes_own):
        if isinstance(found, InvalidInput):
            reading.failures.append(found)
        else:
            yield from maildir.messages_in(found) if found.is_dir() else [found]
