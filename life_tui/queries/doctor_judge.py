"""Tries the judge for `life doctor`, on a made-up question that holds nothing of the user's."""

from life_tui.judge import questions
from life_tui.judge.answers import validate
from life_tui.judge.configured import configured_judge
from life_tui.judge.local.model import is_installed
from life_tui.store.workspace import Workspace

JUDGE_SECONDS = 20

_TRIAL = questions.reference_match("the plants", "task", {"itm_trial": "Water the plants"})


def try_judge(workspace: Workspace) -> str:
    """How the judge stands. It raises if the judge fails, and never answers from the cache."""
    provider = workspace.settings.judge.provider
    if provider == "off":
        return "The judge is off, so only rules and exact names count."
    judge = configured_judge(workspace)
    validate(judge.reply(_TRIAL, JUDGE_SECONDS), _TRIAL, judge.model)
    if provider == "local" and not is_installed(workspace.paths):
        return "The local judge matches words only. `life model install` adds meaning."
    return f"The {judge.name} judge answers, with {judge.model}."


def unmet_wish(workspace: Workspace) -> str | None:
    """What the settings ask of a judge that this one cannot give."""
    settings = workspace.settings
    provider = settings.judge.provider
    if settings.capture.second_opinion and provider != "jev":
        return 'capture.second_opinion has no effect without provider = "jev" under [judge].'
    if settings.me.goals and provider == "local" and not is_installed(workspace.paths):
        return "Until then, Next does not weigh your goals."
    return None
