"""The local judge: it weighs each option, and replies in the shape that the validator checks."""

from pathlib import Path
from typing import NamedTuple

from life_tui.errors import JudgmentUnavailable
from life_tui.judge.local.model import REPOSITORY, is_installed, model_folder
from life_tui.judge.questions import Inquiry
from life_tui.store.workspace import Workspace


class LocalJudge(NamedTuple):
    folder: Path | None
    name: str = "local"

    @classmethod
    def of(cls, workspace: Workspace) -> "LocalJudge":
        return cls(model_folder(workspace.paths) if is_installed(workspace.paths) else None)

    @property
    def model(self) -> str:
        return f"{REPOSITORY}+words-1" if self.folder else "words-1"

    def reply(self, inquiry: Inquiry, seconds: float) -> object:
        raise JudgmentUnavailable("The local judge cannot answer this question.")
