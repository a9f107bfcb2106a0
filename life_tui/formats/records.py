"""What reading a file for import gives, whatever its format."""

from collections.abc import Sequence
from typing import NamedTuple

from life_tui import files
from life_tui.errors import InvalidInput, PastLimit
from life_tui.formats.ical.item import Item

ITEM_LIMIT = 10 * files.MB


class Unrecognised(InvalidInput):
    """The file is something else altogether."""


class Found(NamedTuple):
    where: str
    item: Item
    left_out: Sequence[str] = ()
    """Each value that could not be read, in a sentence."""
    remarks: Sequence[str] = ()
    """Each value that Life has no exact counterpart for, in a sentence."""


class Skipped(NamedTuple):
    where: str
    reason: str


class Unreadable(Skipped):
    """What was skipped is damaged, so the file may have been meant to hold more."""


def check_size(size: int, where: str) -> None:
    if size > ITEM_LIMIT:
        raise PastLimit(
            f"The item at {where} is over the limit of {ITEM_LIMIT // files.MB} MB. "
            "Remove its attachments, or shorten it."
        )


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
