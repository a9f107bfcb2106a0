"""What becomes of a waiting change once the server's version is known. None is "not there"."""

from typing import NamedTuple

from life_tui.domain.accounts import DELETED_HERE, DELETED_THERE
from life_tui.formats.ical.item import Item, new_calendar
from life_tui.formats.ical.lines import Component
from life_tui.formats.ical.merge import Side, merge, same_meaning

SENT_DELETION = ""
"""Stands for the text of a DELETE, which has none."""


class Rebased(NamedTuple):
    text: str | None
    """What the item is to be here."""
    base: str | None
    """The latest version that both sides are known to have had."""
    waits: bool
    """Whether the server still lacks something."""
    clashes: tuple[str, ...] = ()


def rebase(
    base: str | None,
    mine: str | None,
    theirs: str | None,
    sent: str | None = None,
    prefer: Side | None = None,
    *,
    is_shared: bool = True,
) -> Rebased:
    """A clash changes nothing, unless one side is preferred.

    `sent` is a write whose reply never came, and `is_shared` says that other devices may know the
    UID, so that an item which turns up under it need not stem from that write.
    """
    if sent is not None:
        base = _with_what_landed(base, sent, theirs, is_shared=is_shared)
    merged, clashes = _merged(base, mine, theirs, prefer or Side.MINE)
    if clashes and prefer is None:
        return Rebased(mine, base, waits=True, clashes=clashes)
    is_settled = _same(merged, theirs)
    return Rebased(theirs if is_settled else merged, theirs, waits=not is_settled)


def _merged(
    base: str | None, mine: str | None, theirs: str | None, prefer: Side
) -> tuple[str | None, tuple[str, ...]]:
    if _same(base, mine):
        return theirs, ()
    if base == theirs:
        return mine, ()
    if mine is not None and theirs is not None:
        item, clashes = merge(base or _blank(mine), mine, theirs, prefer)
        return item.text, clashes
    if mine == theirs or _same(base, theirs):
        return mine, ()
    clash = DELETED_HERE if mine is None else DELETED_THERE
    return (mine if prefer is Side.MINE else theirs), (clash,)


def _with_what_landed(
    base: str | None, sent: str, theirs: str | None, *, is_shared: bool
) -> str | None:
    """The base, with those of the sent changes that the server turns out to have."""
    if sent == SENT_DELETION:
        return base if theirs is not None else None
    if theirs is None:
        return base
    if base is None:
        return sent if not is_shared or same_meaning(sent, theirs) else None
    without_mine = merge(base=sent, mine=base, theirs=theirs).item.text
    return merge(base=without_mine, mine=theirs, theirs=base).item.text


def _same(one: str | None, other: str | None) -> bool:
    return one == other or (one is not None and other is not None and same_meaning(one, other))


def _blank(text: str) -> str:
    """The base for two items that share a UID and no past."""
    return new_calendar(Component(Item.read(text).main.name)).serialise()
