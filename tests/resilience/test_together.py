"""Two TUIs and several commands write at once."""

from life_tui.store import integrity
from life_tui.store.workspace import open_workspace
from tests.resilience.children import Child, command
from tests.resilience.effort import SOAK
from tests.ui.driver import running

TURNS = 3 * SOAK


async def test_no_update_is_lost(life, workspace):
    """All tag one task, so a write made from a stale copy would drop another's tag."""
    # The first child starts the fork server, which it cannot once Textual has taken stderr.
    Child(command, [("add", "Shared is:active")]).finish()
    tags = {f"{writer}{turn}" for writer in "abclr" for turn in range(TURNS)}

    def steps(word):
        return [("edit", "Shared", f"#{word}"), ("add", f"{word} is:someday"), ("backup",)]

    with open_workspace() as second:
        async with running(workspace) as left, running(second) as right:
            for turn in range(TURNS):
                await left.press("m")
                await right.press("m")
                children = [Child(command, steps(f"{writer}{turn}")) for writer in "abc"]
                await left.type(f"#l{turn}")
                await right.type(f"#r{turn}")
                await left.press("enter")
                await right.press("enter")
                for child in children:
                    child.finish()

    assert set(life.task("Shared")["categories"]) == {"life-active", *tags}
    assert sorted(life.titles("is:someday")) == sorted(tag for tag in tags if tag[0] in "abc")
    integrity.check(workspace.store)
