import asyncio
from threading import Event

from life_tui.ui.dialogs import go_to
from tests.support import add
from tests.ui.driver import SMALL, running


async def test_a_loose_phrase_puts_the_cursor_on_a_task_in_any_view(workspace):
    add(workspace, "Water the plants")
    add(workspace, "Finish [b]portfolio[/b] outline is:someday")
    async with running(workspace, SMALL) as life:
        await life.press(";")
        await life.type("xylophone")
        await life.sees("Nothing matches.")
        await life.press("ctrl+u")
        await life.type("the portfolo thing")
        await life.sees("Finish [b]portfolio[/b] outline")
        await life.sees("the local judge's choice")
        await life.press("enter")
        await life.until(lambda: life.current == "Finish [b]portfolio[/b] outline")


async def test_keys_do_not_wait_for_a_search_and_enter_takes_the_last_phrase(
    workspace, monkeypatch
):
    for title in ("Pay rent", "Pay tax"):
        add(workspace, title)
    released, search = Event(), go_to.quick_matches
    monkeypatch.setattr(
        go_to, "quick_matches", lambda *given, **more: released.wait(15) and search(*given, **more)
    )
    async with running(workspace) as life:
        await life.press(";")
        await life.type("pay tx")
        assert "pay tx" in life.text
        life.send("enter")
        await asyncio.sleep(0.05)
        released.set()
        await life.until(lambda: life.current == "Pay tax")
