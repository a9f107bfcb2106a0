"""From research on disk to a suggestion, to a task, and back."""

from life_tui.settings.file import load_settings
from tests.pipeline import put, sample
from tests.ui.driver import running
from tests.ui.test_suggested import read


async def test_blocked_research_is_suggested_and_its_task_leads_back(workspace, tmp_path):
    root = tmp_path / "research"
    for number in (39, 46):
        put(root, sample(number))
    workspace.paths.settings.write_text(f'[research]\ndir = "{root}"\n')
    workspace = workspace._replace(settings=load_settings(workspace.paths.settings))
    async with running(workspace) as life:
        await life.sees("Unblock research issue 39")
        await read(life)
        await life.press("y")
        await life.sees("Accepted")
        life.today.set_focus(life.today.tasks.list)
        await life.press("R")
        await life.sees("#39 ─ Overview")
