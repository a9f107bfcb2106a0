"""Moves a research issue on. The rules are the domain's, and the locking the folder's."""

from pathlib import Path

from life_tui.domain.moments import to_iso
from life_tui.domain.research import steps
from life_tui.domain.research.stages import Stage
from life_tui.domain.research.tree import Tree
from life_tui.research import folders
from life_tui.settings.environment import Clock


def init(root: Path, issue: int, artifact: object, clock: Clock) -> Tree:
    """Start an issue by passing its gate. Another tool may have made its empty tree already."""

    def step(tree: Tree) -> Tree:
        if tree.current_stage != Stage.ISSUE:
            problem = f"it is at {tree.current_stage} already"
            raise steps.Refused(f"Issue {issue} was not started", [problem], "Advance it instead.")
        return steps.advance(tree, artifact, to_iso(clock.read()))

    return folders.change(root, issue, step, create=True)


def advance(
    root: Path, issue: int, artifact: object, clock: Clock, expected: Stage | None = None
) -> Tree:
    """With `expected`, an artifact is refused if another worker has moved the issue on since."""

    def step(tree: Tree) -> Tree:
        if expected and tree.current_stage != expected:
            raise steps.Refused(
                f"{expected} was refused", [f"the issue is at {tree.current_stage}"]
            )
        return steps.advance(tree, artifact, to_iso(clock.read()))

    return folders.change(root, issue, step)


def fail(root: Path, issue: int, reason: str, clock: Clock) -> Tree:
    return folders.change(root, issue, lambda tree: steps.fail(tree, reason, to_iso(clock.read())))


def refine(root: Path, issue: int, unknowns: object, clock: Clock) -> Tree:
    at = to_iso(clock.read())
    return folders.change(root, issue, lambda tree: steps.refine(tree, unknowns, at))
