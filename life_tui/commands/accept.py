"""Accepts a Candidate. Only the Suggested pane may reach this module, and CI proves it."""

from life_tui.commands import undo
from life_tui.commands.change import Receipt
from life_tui.commands.editing import NewTask
from life_tui.commands.suggestions import expect, journal_states
from life_tui.domain.candidate import CandidateState, Proposal
from life_tui.domain.journal import Kind
from life_tui.domain.syntax.quickadd import Entry
from life_tui.domain.task import KEEP, Edit, Strength
from life_tui.domain.wording import quoted
from life_tui.errors import Conflict
from life_tui.store.acceptance import mark_accepted
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, gesture


def as_proposed(proposal: Proposal, strength: Strength) -> Entry:
    return Entry(Edit(title=proposal.title, due=proposal.due, strength=strength))


def as_edited(proposal: Proposal, changed: Entry) -> Entry:
    """The proposal as active, with whatever the user changed in it first."""
    proposed = as_proposed(proposal, Strength.ACTIVE).edit._asdict()
    kept = {name: value for name, value in proposed.items() if getattr(changed.edit, name) is KEEP}
    return changed._replace(edit=changed.edit._replace(**kept))


def accept(workspace: Workspace, candidate_id: str, entry: Entry) -> Receipt:
    """Make one task from a pending Candidate that has been seen, keeping its evidence as a note.

    The check and the write share one transaction, so a crash or a second window cannot repeat it.
    """
    with gesture(workspace) as current:
        candidate = expect(current, candidate_id, CandidateState.PENDING)
        if not candidate.seen:
            raise Conflict("That suggestion has not been shown yet. Look at it in Suggested first.")
        own_notes = "" if entry.edit.notes is KEEP else entry.edit.notes
        notes = f"{own_notes}\n\n{evidence_note(candidate.proposal)}".strip()
        new = NewTask(workspace, entry._replace(edit=entry.edit._replace(notes=notes)))
        current.label = f"Accepted {quoted(new.preview.title)} as {new.preview.strength}"
        task = new.create(current)
        mark_accepted(workspace.store, candidate_id, current.now.instant)
        states = journal_states(candidate_id, CandidateState.PENDING, CandidateState.ACCEPTED)
        current.record(Cause(Kind.ACCEPTED), task.key, task.id, *states)
    return Receipt(current.label, [task])


def redo(workspace: Workspace) -> Receipt:
    """Redo whatever was last undone, even if that accepts a Candidate again."""
    return undo.redo(workspace, mark_accepted)


def evidence_note(proposal: Proposal) -> str:
    return f"“{proposal.evidence}”\nFrom {proposal.source}"
