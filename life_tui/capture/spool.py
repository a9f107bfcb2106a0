"""The spool: private files in which leads wait while they cannot become Candidates.

A file is named for when it arrived and for what it holds. So the same input waits only once, and
one that is too old can go without being read.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from life_tui import files
from life_tui.capture.lead import Lead
from life_tui.capture.policy import Cue, Owner, Signals, Stance
from life_tui.domain.moments import from_iso, to_iso
from life_tui.domain.task import digest

LONGEST_WAIT = timedelta(hours=48)


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def batches(self) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(f"{'[0-9]' * 12}-*.jsonl"))

    def put(self, leads: Sequence[Lead], instant: datetime) -> None:
        text = _text(leads)
        if leads and not any(self.folder.glob(f"*-{digest(text)}.jsonl")):
            files.replace_file(self.folder / f"{_stamp(instant)}-{digest(text)}.jsonl", text)

    def keep_only(self, batch: Path, leads: Sequence[Lead]) -> None:
        """What is left keeps its place, and its time of arrival."""
        if leads:
            files.replace_file(batch, _text(leads))
        else:
            _remove(batch)

    def drop_overdue(self, instant: datetime) -> int:
        limit = _stamp(instant - LONGEST_WAIT)
        overdue = [batch for batch in self.batches() if batch.name[: len(limit)] <= limit]
        for batch in overdue:
            _remove(batch)
        return len(overdue)


class Contents(NamedTuple):
    leads: list[Lead]
    damaged_lines: int


def contents_of(batch: Path) -> Contents:
    """Another process may have taken the file meanwhile."""
    leads, lines = [], []
    with suppress(FileNotFoundError):
        lines = list(filter(str.strip, files.decode(batch.read_bytes()).split("\n")))
    for line in lines:
        with suppress(ValueError, TypeError, KeyError):
            leads.append(_lead(line))
    return Contents(leads, len(lines) - len(leads))


def _text(leads: Iterable[Lead]) -> str:
    return "".join(json.dumps(lead._asdict() | {"due": to_iso(lead.due)}) + "\n" for lead in leads)


def _lead(line: str) -> Lead:
    fields = json.loads(line)
    owner, cue, stance, _ = fields["signals"]
    return Lead(**fields)._replace(
        signals=Signals(Owner(owner), Cue(cue), Stance(stance)),
        due=fields["due"] and from_iso(fields["due"]),
    )


def _stamp(instant: datetime) -> str:
    return f"{int(instant.timestamp()):012}"


def _remove(batch: Path) -> None:
    with suppress(OSError):  # one that stays is tried again, and found to be nothing new
        batch.unlink()
