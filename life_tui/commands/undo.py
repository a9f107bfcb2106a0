"""Undo and redo. Both revert a past gesture by appending to the journal, never by rewriting it."""

from collections.abc import Callable
from datetime import datetime

from life_tui.commands import suggestions
from life_tui.commands.change import Receipt
from life_tui.domain.candidate import CandidateState
from life_tui.domain.journal import REPORT_KINDS, Event, Kind, State
from life_tui.domain.wording import quoted
from life_tui.errors import Conflict, InvalidInput, LifeError, Notice
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import merge, same_meaning
from life_tui.store import candidates, items, journal, tasks
from life_tui.store.database import Store
from life_tui.store.items import StoredItem
from life_tui.store.journal import PastGesture, Role
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, Gesture, gesture

MarkAccepted = Callable[[Store, str, datetime], None]


class ChangedSince(Conflict):
    """What the gesture changed has been changed again."""


class WouldAccept(InvalidInput):
    def __init__(self, candidate_id: str) -> None:
        super().__init__(
            "Redoing that would accept a suggestion, which happens only in the TUI's Suggested "
            "pane. Select it there first."
        )
        self.candidate_id = candidate_id


def undo(workspace: Workspace) -> Receipt:
    with gesture(workspace) as current:
        if past := journal.next_to_undo(workspace.store):
            return _Reversal(workspace, current, past, Role.UNDO).run()
    return _nothing_to("undo")


def redo(workspace: Workspace, mark_accepted: MarkAccepted | None = None) -> Receipt:
    """Redoing an accept is accepting, so it takes the means that only the accept command has."""
    with gesture(workspace) as current:
        if past := journal.next_to_redo(workspace.store):
            return _Reversal(workspace, current, past, Role.REDO, mark_accepted).run()
    return _nothing_to("redo")


def skip_undo(workspace: Workspace) -> Receipt:
    """Leave the latest gesture as it is, so that undo can reach the ones before it."""
    with gesture(workspace) as current:
        if past := journal.next_to_undo(workspace.store):
            current.label = past.label
            current.begin_as(Role.FORGET, reverts=past.id)
            return Receipt(f"Left as it is: {past.label}")
    return _nothing_to("undo")


def _nothing_to(verb: str) -> Receipt:
    message = f"There is nothing to {verb}"
    return Receipt(message, warnings=[Notice(f"nothing_to_{verb}", f"{message}.")], changed=False)


class _Reversal:
    def __init__(
        self,
        workspace: Workspace,
        current: Gesture,
        past: PastGesture,
        role: Role,
        mark_accepted: MarkAccepted | None = None,
    ) -> None:
        self._workspace, self._store = workspace, workspace.store
        self._current, self._past, self._role = current, past, role
        self._mark_accepted = mark_accepted

    def run(self) -> Receipt:
        self._current.label = self._past.label
        self._current.begin_as(self._role, reverts=self._past.id)
        events = journal.of_gesture(self._store, self._past.id)
        for event in reversed(events):
            is_report = event.kind in REPORT_KINDS  # which a correction may have got to first
            if standing := journal.standing_form(self._store, event) if is_report else event:
                self._revert(standing)
        keys = dict.fromkeys(event.item_key for event in events if event.item_key)
        verb = "Undid" if self._role is Role.UNDO else "Redid"
        return Receipt(f"{verb}: {self._past.label}", tasks.by_keys(self._store, keys))

    def _revert(self, event: Event) -> None:
        if event.corrects:
            original = journal.by_id(self._store, event.corrects)
            cause = Cause(original.kind, original.day, evidence=original.evidence)
        else:
            cause = Cause(Kind.CORRECTION, corrects=event.id)
        shape = event.before or event.after or {}
        if "ical" in shape and event.item_key:
            try:
                self._revert_item(cause, event.item_key, wanted=event.before, left=event.after)
            except ChangedSince:
                raise
            except (Conflict, InvalidInput) as error:  # its list takes no changes any more
                raise self._refused(error) from None
            return
        if "candidate" in shape and event.before and event.after:
            self._revert_candidate(wanted=event.before, left=event.after)
        self._current.record(cause, event.item_key, event.item_id, event.after, event.before)

    def _revert_item(
        self, cause: Cause, key: int, wanted: State | None, left: State | None
    ) -> None:
        """`left` is how the gesture left the item, and `wanted` how it found it."""
        stored = items.by_key(self._store, key)
        if wanted and not left:
            if stored:
                raise self._changed(wanted, "it has come back since")
            self._refuse_twin(wanted)
            self._current.create(cause, wanted["collection"], Item.read(wanted["ical"]), key)
        elif left and not wanted:
            if stored and not same_meaning(left["ical"], stored.text):
                raise self._changed(left, "it has been edited since")
            if stored:
                self._current.delete(cause, stored)
            else:
                self._current.record(cause, key, left["id"], before=left)
        elif wanted and left:
            if stored is None:
                raise self._changed(left, "it has been deleted since")
            self._revert_edit(cause, stored, wanted, left)

    def _revert_edit(self, cause: Cause, stored: StoredItem, wanted: State, left: State) -> None:
        item, clashes = merge(base=left["ical"], mine=wanted["ical"], theirs=stored.text)
        if clashes:
            raise self._changed(left, f"its {' and '.join(clashes)} changed again since")
        was_moved = wanted["collection"] != left["collection"]
        if was_moved and stored.collection != left["collection"]:
            raise self._changed(left, "it has been moved again since")
        if was_moved:
            self._refuse_twin(wanted)
        if item.text != stored.text:
            item.stamp(self._current.now.instant)
        self._current.update(cause, stored, item, wanted["collection"] if was_moved else None)

    def _refuse_twin(self, wanted: State) -> None:
        if items.by_id(self._store, wanted["id"]):
            raise self._changed(wanted, "its list holds another with the same UID now")

    def _revert_candidate(self, wanted: State, left: State) -> None:
        candidate_id, instant = wanted["candidate"], self._current.now.instant
        expected = [CandidateState(left["state"])]
        if wanted["state"] != CandidateState.ACCEPTED and expected == [CandidateState.PENDING]:
            expected.append(CandidateState.EXPIRED)
        try:
            candidate = suggestions.expect(self._current, candidate_id, *expected)
        except Conflict as error:
            raise self._refused(error) from None
        match CandidateState(wanted["state"]):
            case CandidateState.PENDING:
                fresh = instant + suggestions.lifetime(self._workspace)
                expiry = candidate.expires_at if candidate.expires_at > instant else fresh
                candidates.mark_undecided(self._store, candidate_id, expiry)
            case CandidateState.EXPIRED:
                candidates.mark_undecided(self._store, candidate_id, instant)
            case CandidateState.REJECTED:
                candidates.mark_rejected(self._store, candidate_id, instant)
            case CandidateState.ACCEPTED if self._mark_accepted:
                self._mark_accepted(self._store, candidate_id, instant)
            case CandidateState.ACCEPTED:
                raise WouldAccept(candidate_id)

    def _refused(self, error: LifeError) -> ChangedSince:
        return ChangedSince(f"Cannot {self._role} that. {error}")

    def _changed(self, state: State, why: str) -> ChangedSince:
        name = quoted(state["fields"].get("title", state["id"]))
        return ChangedSince(
            f"Cannot {self._role} the change to {name}: {why}. Nothing was changed."
        )
