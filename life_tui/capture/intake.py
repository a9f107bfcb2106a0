"""Takes documents in and leaves pending Candidates, which are all that capture can leave."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from life_tui import files
from life_tui.capture.conversation import Document
from life_tui.capture.proposing import Finding, find, propose
from life_tui.capture.readers import READERS
from life_tui.domain.candidate import Candidate
from life_tui.errors import InvalidInput, Notice
from life_tui.store import candidates
from life_tui.store.workspace import Workspace

FORMATS = tuple(READERS)
DOCUMENT_LIMIT = 50 * files.MB

_STANDARD_INPUT = "-"


class CaptureReport(NamedTuple):
    candidates: list[Candidate]
    """Those that this run proposed."""
    warnings: list[Notice]


def capture(
    workspace: Workspace, names: Sequence[str], stdin: BinaryIO, document_format: str | None = None
) -> CaptureReport:
    """Propose what the named files hold. `-`, or no name at all, is standard input."""
    if document_format not in (None, *FORMATS):
        raise InvalidInput(f"{document_format!r} is not a format. Use one of {', '.join(FORMATS)}.")
    candidates.forget_old_text(workspace.store, workspace.now().instant)
    if not workspace.settings.capture.enabled:
        return CaptureReport([], [_turned_off(workspace)])
    names = list(dict.fromkeys(names)) or [_STANDARD_INPUT]
    findings: list[Finding] = []
    skipped = []
    for name in names:
        try:
            findings += find(workspace, _read(name, stdin)._replace(format=document_format))
        except InvalidInput as error:
            skipped.append(Notice("unreadable_file", str(error)))
    if len(skipped) == len(names):
        raise InvalidInput("\n".join(notice.message for notice in skipped))
    proposed, warnings = propose(workspace, findings)
    return CaptureReport(proposed, skipped + warnings)


def _turned_off(workspace: Workspace) -> Notice:
    return Notice(
        "capture_disabled",
        "Capture is off, so nothing was read. To turn it on, set enabled = true under [capture] "
        f"in {workspace.paths.settings}.",
    )


def _read(name: str, stdin: BinaryIO) -> Document:
    if name == _STANDARD_INPUT:
        return Document(files.read_stream(stdin, DOCUMENT_LIMIT, "The input"))
    return Document(files.read_file(Path(name), DOCUMENT_LIMIT), Path(name))
