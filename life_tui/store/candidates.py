"""Keeps Candidates. Nothing here can touch a task, or mark a Candidate as accepted."""

import os
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from life_tui.domain.candidate import (
    RESTORABLE_FOR,
    Candidate,
    CandidateKind,
    CandidateState,
    Proposal,
)
from life_tui.domain.moments import from_iso, to_iso
from life_tui.store.database import Store, placeholders

_COLUMNS = (
    "id, title, evidence, source, rule, due, kind, task_id, created_at, expires_at, decision, seen"
)
_ENDED_AT = "coalesce(decided_at, expires_at)"
_EXPIRED_UNSEEN = "decision IS NULL AND expires_at <= ? AND NOT seen AND NOT dismissed"


def add(
    store: Store, proposal: Proposal, digest: str, instant: datetime, lifetime: timedelta
) -> Candidate | None:
    """A new pending Candidate, or None if one with that digest has been made before."""
    candidate = Candidate(f"cnd_{os.urandom(8).hex()}", proposal, instant, instant + lifetime)
    title, evidence, source, rule, due, kind, task_id = proposal
    values = [
        *(digest, candidate.id, title, evidence, source, rule, to_iso(due), kind, task_id),
        *(to_iso(instant), to_iso(candidate.expires_at), None, False),
    ]
    sql = f"INSERT INTO candidates (digest, {_COLUMNS}) VALUES ({placeholders(values)})"
    return candidate if store.execute(f"{sql} ON CONFLICT (digest) DO NOTHING", values) else None


def was_made(store: Store, digest: str) -> bool:
    return bool(store.value("SELECT 1 FROM candidates WHERE digest = ?", [digest]))


def by_id(store: Store, candidate_id: str) -> Candidate | None:
    return next(iter(_select(store, "id = ?", [candidate_id])), None)


def pending(store: Store, instant: datetime) -> list[Candidate]:
    """Oldest first."""
    return _select(store, "decision IS NULL AND expires_at > ? ORDER BY rowid", [to_iso(instant)])


def restorable(store: Store, instant: datetime) -> list[Candidate]:
    """Those that expired or were rejected lately, the latest first."""
    return _select(
        store,
        f"decision IS NOT 'accepted' AND {_ENDED_AT} <= ? AND {_ENDED_AT} > ? "
        f"ORDER BY {_ENDED_AT} DESC, rowid DESC",
        [to_iso(instant), to_iso(instant - RESTORABLE_FOR)],
    )


def count_expired_unseen(store: Store, instant: datetime) -> int:
    return int(
        store.value(f"SELECT count(*) FROM candidates WHERE {_EXPIRED_UNSEEN}", [to_iso(instant)])
    )


def dismiss_expired(store: Store, instant: datetime) -> None:
    store.execute(f"UPDATE candidates SET dismissed = 1 WHERE {_EXPIRED_UNSEEN}", [to_iso(instant)])


def mark_seen(store: Store, candidate_id: str) -> None:
    store.execute("UPDATE candidates SET seen = 1 WHERE id = ? AND NOT seen", [candidate_id])


def mark_rejected(store: Store, candidate_id: str, instant: datetime) -> None:
    store.execute(
        "UPDATE candidates SET decision = 'rejected', decided_at = ? WHERE id = ?",
        [to_iso(instant), candidate_id],
    )


def mark_undecided(store: Store, candidate_id: str, expires_at: datetime) -> None:
    store.execute(
        "UPDATE candidates SET decision = NULL, decided_at = NULL, expires_at = ? WHERE id = ?",
        [to_iso(expires_at), candidate_id],
    )


def forget_old_text(store: Store, instant: datetime) -> None:
    """Delete the words of those that can no longer be restored, and keep only their digests."""
    condition = f"title IS NOT NULL AND decision IS NOT 'accepted' AND {_ENDED_AT} <= ?"
    limit = [to_iso(instant - RESTORABLE_FOR)]
    if store.value(f"SELECT 1 FROM candidates WHERE {condition} LIMIT 1", limit):
        store.execute(
            "UPDATE candidates SET title = NULL, evidence = NULL, source = NULL, due = NULL "
            f"WHERE {condition}",
            limit,
        )


def _select(store: Store, condition: str, parameters: Sequence[object]) -> list[Candidate]:
    sql = f"SELECT {_COLUMNS} FROM candidates WHERE title IS NOT NULL AND {condition}"
    return [_from_row(row) for row in store.rows(sql, parameters)]


def _from_row(row: Sequence[Any]) -> Candidate:
    id_, title, evidence, source, rule, due, kind, task_id, created, expires, decision, seen = row
    return Candidate(
        id_,
        Proposal(
            title, evidence, source, rule, due and from_iso(due), CandidateKind(kind), task_id
        ),
        datetime.fromisoformat(created),
        datetime.fromisoformat(expires),
        decision and CandidateState(decision),
        bool(seen),
    )
