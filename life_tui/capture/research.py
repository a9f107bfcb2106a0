"""Research that waits for a person, as leads: it has stalled, is blocked or is ready to build."""

import re
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from life_tui.capture.delivery import PATIENCE_SECONDS, Home
from life_tui.capture.lead import Lead
from life_tui.capture.policy import Cue, Owner, Signals, Stance
from life_tui.domain.research.standing import Standing, is_ready_to_build
from life_tui.domain.research.telling import hold_up
from life_tui.domain.research.tree import Tree
from life_tui.domain.task import digest
from life_tui.errors import LifeError
from life_tui.research import folders
from life_tui.research.shelf import Shelf
from life_tui.store import candidates
from life_tui.store.database import Store

NEWS_FOR = timedelta(days=14)
MOST_UNDATED = 5
"""Other tools note no time, and in a folder that was just copied every file looks new."""

_LONGEST = 120
_EVIDENCE = re.compile(r"In round \d+, research issue (\d+) (?:has stalled|is blocked)\.")
_WORDS = {
    Standing.STALLED: ("Restart", "has stalled"),
    Standing.BLOCKED: ("Unblock", "is blocked"),
    Standing.COMPLETE: ("Build", "is ready to build"),
}


class ResearchFolder:
    """It only reads the folder, and only the trees that have changed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._shelf = Shelf(root)
        self._told: set[str | None] = set()

    def look(self, home: Home) -> list[Lead]:
        """Those that no earlier look gave."""
        if not self._shelf.refresh():
            return []
        sound = [(one.tree, one.standing) for one in self._shelf.issues if one.tree]
        leads = [
            _lead(tree, standing)
            for tree, standing in sound
            if standing in (Standing.STALLED, Standing.BLOCKED)
        ]
        self._withdraw_all_but(leads, home)
        ready = [tree for tree, _ in sound if is_ready_to_build(tree)]
        leads += [_lead(tree, Standing.COMPLETE) for tree in self._recent(ready, home.clock.read())]
        fresh = [lead for lead in leads if lead.occasion not in self._told]
        self._told.update(lead.occasion for lead in fresh)
        return fresh

    def _withdraw_all_but(self, current: list[Lead], home: Home) -> None:
        """A suggestion lapses once its issue has moved on. It can be restored like any other."""
        readable = {one.number for one in self._shelf.issues if not one.damage}
        holding, instant = {lead.evidence for lead in current}, home.clock.read()
        # If the store is out of reach, they only wait until they expire.
        with suppress(LifeError), closing(Store(home.paths.store, PATIENCE_SECONDS)) as store:
            for candidate in candidates.pending(store, instant):
                said = _EVIDENCE.fullmatch(candidate.proposal.evidence)
                if said and int(said[1]) in readable and said[0] not in holding:
                    candidates.withdraw(store, candidate.id, instant)

    def _recent(self, finished: list[Tree], instant: datetime) -> list[Tree]:
        dated, undated = [], []
        for tree in finished:
            if (at := _finished_at(tree)) is None:
                with suppress(OSError):
                    path = folders.folder_of(self.root, tree.issue) / folders.TREE_FILE
                    undated.append((path.stat().st_mtime, tree.issue, tree))
            elif instant.timestamp() - at < NEWS_FOR.total_seconds():
                dated.append(tree)
        oldest = time.time() - NEWS_FOR.total_seconds()  # a file's time is the real clock's
        return dated + [tree for at, _, tree in sorted(undated)[-MOST_UNDATED:] if at > oldest]


def _finished_at(tree: Tree) -> float | None:
    try:
        return datetime.fromisoformat(tree.history[-1].says("completed_at")).timestamp()
    except (IndexError, ValueError, OverflowError):
        return None


def _lead(tree: Tree, standing: Standing) -> Lead:
    """Capture knows an item by its title and evidence, so what may change goes into the source."""
    (verb, state), name = _WORDS[standing], f"research issue {tree.issue}"
    title = " ".join(tree.stated("title")[:_LONGEST].split())
    evidence = f"In round {tree.round}, {name} {state}."
    return Lead(
        f"{verb} {name}: {title}".removesuffix(": "),
        evidence,
        name if tree.is_complete else f"{name} · {hold_up(tree)[:_LONGEST]}",
        Signals(Owner.USER, Cue.REQUEST, Stance.CONCRETE),
        occasion=digest(evidence),
    )
