"""Remembers which conversations have been dictated, by their digests."""

from datetime import datetime

from life_tui.domain.moments import to_iso
from life_tui.store.database import Store


def written_at(store: Store, digest: str) -> datetime | None:
    written = store.value("SELECT at FROM dictations WHERE digest = ?", [digest])
    return datetime.fromisoformat(written) if written else None


def remember(store: Store, digest: str, instant: datetime) -> None:
    store.execute("INSERT INTO dictations (digest, at) VALUES (?, ?)", [digest, to_iso(instant)])
