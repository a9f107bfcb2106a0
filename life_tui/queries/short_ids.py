"""Ids that are short enough to type, and still name one thing."""

from collections.abc import Iterable

from life_tui.domain.candidate import Candidate
from life_tui.domain.task import Task
from life_tui.domain.wording import quoted
from life_tui.errors import ClarificationRequired, InvalidInput
from life_tui.queries.suggested import restorable, suggested
from life_tui.store import tasks
from life_tui.store.database import Store
from life_tui.store.workspace import Workspace

SHORT_LENGTH = len("itm_1a2b3c4d")


def short_ids(store: Store, shown: Iterable[Task]) -> dict[str, str]:
    """Each task's short id, by its id. One that begins like another task's is given whole."""
    prefixes = {task.id: task.id[:SHORT_LENGTH] for task in shown}
    shared = tasks.shared_id_prefixes(store, list(prefixes.values()))
    return {whole: whole if prefix in shared else prefix for whole, prefix in prefixes.items()}


def find_candidate(workspace: Workspace, ref: str) -> Candidate:
    """The pending or restorable Candidate whose id begins so."""
    digits = ref.strip().lower().removeprefix("cnd_")
    known = [*suggested(workspace).pending, *restorable(workspace)]
    matches = [one for one in known if digits and one.id.startswith(f"cnd_{digits}")]
    if len(matches) > 1:
        ids = ", ".join(one.id for one in matches)
        raise ClarificationRequired(f"{quoted(ref)} begins several ids. Use one of {ids}.")
    if not matches:
        raise InvalidInput(
            f"No suggestion has the id {quoted(ref)}. `life suggested` lists the pending ones, "
            "and `life suggested --restorable` those that expired or were rejected."
        )
    return matches[0]
