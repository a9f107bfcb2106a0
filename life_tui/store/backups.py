"""Rotating copies of the store, in a folder beside it.

They go by the real clock, so that trying out LIFE_NOW cannot age them.
"""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from life_tui.errors import DependencyUnavailable

MOST_KEPT = 7
FEWEST_KEPT = 2
KEPT_FOR = timedelta(days=14)

_NAME = "life-{:%Y%m%dT%H%M%S}Z.sqlite3"
_DRAFT = ".draft-"
_ABANDONED_AFTER = timedelta(hours=1)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(DependencyUnavailable):
    """Only a backup, or a new store, can mend it."""


class Backup(NamedTuple):
    made_at: datetime
    path: Path


def kept(store: Path) -> list[Backup]:
    """Newest first. A file of any other name is the user's own, and is left alone."""
    found = []
    with suppress(OSError):
        for path in _folder(store).iterdir():
            with suppress(ValueError):
                made_at = datetime.fromisoformat(path.stem.removeprefix("life-"))
                if path.name == _NAME.format(made_at):
                    found.append(Backup(made_at, path))
    return sorted(found, reverse=True)


def make(store: Path) -> Backup:
    """Copy the store while others use it. No older backup goes until this one is proved sound."""
    now, folder = datetime.now(UTC).replace(microsecond=0), _folder(store)
    backup = Backup(now, folder / _NAME.format(now))
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        _sweep_drafts(folder, now)
        _write(store, backup.path)
        for old in _outlived(kept(store), backup):
            old.path.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise damaged(store, str(error)) from error
        raise DependencyUnavailable(
            f"Cannot write a backup in {folder}: {getattr(error, 'strerror', error)}. "
            "Free some disk space, or make the folder writable."
        ) from error
    return backup


def damaged(store: Path, symptom: str) -> Damaged:
    backups = kept(store)
    then = (
        f"copy the newest backup, {backups[0].path}, into its place"
        if backups
        else "Life, which has no backup of it, will start a new one"
    )
    return Damaged(
        f"The store {store} is damaged: {symptom}. Close every Life, and move the store aside "
        f"with its -wal and -shm files. Then {then}."
    )


def _folder(store: Path) -> Path:
    return store.with_name("backups")


def _write(store: Path, target: Path) -> None:
    draft = target.with_name(_DRAFT + os.urandom(8).hex())
    try:
        draft.touch(mode=0o600)
        _copy(store, draft)
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.replace(target)
        _flush_names(target.parent)
    finally:
        for leftover in draft.parent.glob(f"{draft.name}*"):
            leftover.unlink(missing_ok=True)


def _copy(store: Path, draft: Path) -> None:
    with closing(sqlite3.connect(store)) as source, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which needs no -wal beside it
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(store, verdict.splitlines()[-1])


def _flush_names(folder: Path) -> None:
    """Or a power cut could keep the removal of an old backup and lose the new one's name."""
    with suppress(OSError):  # not every system can flush a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _outlived(backups: list[Backup], new: Backup) -> list[Backup]:
    """Age counts as well as number, since a backup holds text that the store has since deleted."""
    others = (one for one in backups if one != new)
    return [
        one
        for place, one in enumerate(others, start=2)
        if place > MOST_KEPT or (place > FEWEST_KEPT and new.made_at - one.made_at > KEPT_FOR)
    ]


def _sweep_drafts(folder: Path, now: datetime) -> None:
    """Remove what a killed backup left. A recent draft may be another process's work in hand."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < (now - _ABANDONED_AFTER).timestamp():
                draft.unlink()
