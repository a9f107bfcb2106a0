"""Gives the judge that the settings name."""

from life_tui.errors import JudgmentUnavailable
from life_tui.judge.asking import Judge
from life_tui.store.workspace import Workspace


def configured_judge(workspace: Workspace) -> Judge:
    """Cheap: nothing is loaded or sent until the judge is asked."""
    if workspace.settings.judge.provider == "local":
        from life_tui.judge.local.judge import LocalJudge

        return LocalJudge.of(workspace)
    if workspace.settings.judge.provider == "jev":
        from life_tui.judge.jev import JevJudge

        return JevJudge(workspace.settings.judge.model)
    raise JudgmentUnavailable(
        'The judge is off. Set provider = "local" under [judge] in the settings to turn it on.'
    )
