"""Marks a Candidate as accepted. It stands apart so that only the accept command can reach it."""

from datetime import datetime

from life_tui.domain.moments import to_iso
from life_tui.store.database import Store


def mark_accepted(store: Store, candidate_id: str, instant: datetime) -> None:
    store.execute(
        "UPDATE candidates SET decision = 'accepted', decided_at = ? WHERE id = ?",
        [to_iso(instant), candidate_id],
    )
