"""Where the research is, and an issue as JSON."""

import re
from pathlib import Path
from typing import Any

from life_tui.domain.research.readiness import missing_for_synthesis, open_unknowns
from life_tui.domain.research.standing import Standing, problems, stage_states, standing_of
from life_tui.domain.research.tree import Tree
from life_tui.domain.task import Task
from life_tui.errors import InvalidInput
from life_tui.research.folders import folder_of, load
from life_tui.research.lock import holder_of
from life_tui.research.shelf import Issue
from life_tui.settings.schema import Settings


def research_root(settings: Settings, given: Path | None = None) -> Path:
    if root := given or settings.research.dir:
        return root
    raise InvalidInput(
        "No research folder is named. Pass --dir, or set dir under [research] in the settings."
    )


def as_issue(root: Path, tree: Tree) -> Issue:
    return Issue(tree.issue, tree, standing_of(tree), None, holder_of(folder_of(root, tree.issue)))


def read_issue(root: Path, number: int) -> Issue:
    return as_issue(root, load(root, number))


def linked_issue(task: Task) -> int | None:
    """The issue that a task was accepted from. The link is in its notes, and so it syncs."""
    found = re.search(r"(?i)\bresearch issue ([0-9]{1,9})\b", f"{task.notes}\n{task.title}")
    return int(found[1]) if found else None


def issue_payload(issue: Issue) -> dict[str, Any]:
    tree = issue.tree
    missing = missing_for_synthesis(tree) if tree else []
    return {
        "issue": issue.number,
        "title": issue.title,
        "round": tree and tree.round,
        "current_stage": tree and tree.current_stage,
        "status": tree.status if tree else Standing.DAMAGED.upper(),
        "standing": issue.standing,
        "legacy": bool(tree and tree.is_legacy),
        "blocking_unknowns": [one._asdict() for one in (open_unknowns(tree) if tree else ())],
        "synthesis_ready": bool(tree) and not missing,
        "missing_for_synthesis": missing,
        "problems": [*filter(None, [issue.damage]), *(problems(tree) if tree else ())],
        "stages": stage_states(tree) if tree else {},
        "locked_by": issue.holder and issue.holder.in_words,
    }
