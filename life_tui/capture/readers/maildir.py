"""A Maildir is a folder of documents, one for each message."""

from pathlib import Path

_DELIVERED = ("new", "cur")
_DRAFT_OR_TRASHED = frozenset("DT")


def is_maildir(folder: Path) -> bool:
    return all((folder / name).is_dir() for name in _DELIVERED)


def messages_in(folder: Path) -> list[Path]:
    """Oldest first, without drafts and deleted mail."""
    found = [path for name in _DELIVERED for path in (folder / name).glob("[!.]*")]
    return sorted(filter(is_kept, found), key=lambda path: path.name)


def is_kept(message: Path) -> bool:
    _, _, flags = message.name.partition(":2,")
    return _DRAFT_OR_TRASHED.isdisjoint(flags)
