"""Settles a change that is stuck: a conflict with the server, or one that the server refused."""

from life_tui.commands.change import Receipt
from life_tui.domain.journal import Kind
from life_tui.domain.task import LOCAL_COLLECTION, item_id
from life_tui.domain.wording import quoted
from life_tui.errors import Conflict
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import Side, merge
from life_tui.formats.ical.rebase import rebase
from life_tui.store import items, moves, outbox, tasks
from life_tui.store.items import StoredItem
from life_tui.store.mirror import Mirror
from life_tui.store.outbox import Waiting
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, Gesture, gesture

_OTHER = {Side.MINE: Side.THEIRS, Side.THEIRS: Side.MINE}
_CAUSES = {Side.MINE: Cause(Kind.KEPT_MINE), Side.THEIRS: Cause(Kind.KEPT_THEIRS)}


def settle(workspace: Workspace, stuck_id: str, keep: Side) -> Receipt:
    """Keep one side where the two clash. Of a refused change, keeping mine means trying again.

    The other side is put in place first and the choice is made as a gesture on top of it. So the
    journal holds both versions, and undo gives the other.
    """
    with gesture(workspace) as current:
        row = outbox.by_id(workspace.store, stuck_id)
        if row is None or not (row.clashes or row.refusal):
            raise Conflict("That has been settled meanwhile.")
        name, mirror = quoted(row.title), Mirror(workspace.store, current.now)
        current.label = f"Kept {'your' if keep is Side.MINE else 'the server’s'} version of {name}"
        current.heeds_rights = False
        if row.clashes and (moved := outbox.moved_away(workspace.store, row)):
            _settle_moved(current, row, moved, keep)
        elif row.clashes:
            chosen = rebase(row.base, row.mine, row.theirs, prefer=keep).text
            mirror.reconsider(row, prefer=_OTHER[keep])
            _make_it(current, _CAUSES[keep], row, chosen)
        elif keep is Side.MINE:
            mirror.clear_refusal(row)
            return Receipt(f"{name} will be sent again", changed=False)
        elif row.base is None and (stored := items.by_id(workspace.store, row.id)):
            _take_back(current, row, stored)
        else:
            _make_it(current, _CAUSES[keep], row, row.base)
        left = outbox.by_id(workspace.store, row.id)
        if left and left.sent is None:  # or else the next sync finds out what the server has
            mirror.reconsider(left)
        return Receipt(current.label, tasks.by_keys(workspace.store, [row.key]))


def _settle_moved(current: Gesture, row: Waiting, moved: StoredItem, keep: Side) -> None:
    """The task stays in its new list, whichever version is kept."""
    assert row.base and row.theirs, "only an edit on the server clashes with a move"
    chosen = merge(row.base, moved.text, row.theirs, keep).item
    chosen.stamp(current.now.instant)
    moves.carry_over(current.store, current.now, moved, row.base, row.theirs, _OTHER[keep])
    Mirror(current.store, current.now).reconsider(row, prefer=Side.MINE)
    current.update(_CAUSES[keep], items.by_key(current.store, moved.key) or moved, chosen)


def _take_back(current: Gesture, row: Waiting, stored: StoredItem) -> None:
    """The server has no version, and dropping the only one is not what anybody means."""
    name, source = quoted(row.title), outbox.moved_from(current.store, row)
    if items.by_id(current.store, item_id(source or LOCAL_COLLECTION, row.uid)):
        raise Conflict(f"The list that {name} would go to holds it too. Delete one of the two.")
    current.label = f"Kept {name} {'in its old list' if source else 'on this machine only'}"
    current.update(Cause(Kind.MOVED), stored, Item.read(stored.text), source or LOCAL_COLLECTION)


def _make_it(current: Gesture, cause: Cause, row: Waiting, text: str | None) -> None:
    stored = items.by_id(current.store, row.id)
    if text is None:
        if stored:
            current.delete(cause, stored)
        return
    item = Item.read(text)
    item.stamp(current.now.instant)
    if stored:
        current.update(cause, stored, item)
    else:
        key = None if items.by_key(current.store, row.key) else row.key
        current.create(cause, row.collection, item, key)
