"""The Next pane."""

import pytest

from life_tui.domain.task import Status
from life_tui.queries.facts import load_day_facts
from tests.queries.calendar_support import event, load
from tests.support import add, reread
from tests.ui.driver import SMALL, WIDE, running


async def test_the_window_and_the_energy_decide_what_is_offered(workspace):
    add(workspace, "Long haul ~90m energy:high")
    add(workspace, "Vague thing")
    async with running(workspace) as life:
        shown = life.text_of(life.today.next)
        assert "Next ─ assuming 60m and medium energy" in shown
        assert "Long haul" not in shown
        assert "Unknown  Duration" in shown
        assert "fits" not in shown
        assert "rules alone" in shown
        await life.type("w2h")
        await life.press("enter", "E")
        shown = life.text_of(life.today.next)
        assert "Next ─ 2h · high energy" in shown
        assert "Facts    90m fits your 2h" in shown


async def test_why_not_gives_each_reason_and_leads_to_the_task(workspace):
    add(workspace, "Long haul ~90m")
    later = add(workspace, "Cellar is:queued")
    async with running(workspace, SMALL) as life:
        await life.press("W")
        assert "It takes 90m, and you have 60m" in life.text
        assert "It is queued" in life.text
        await life.type("cellar")
        await life.press("enter", "!", "tab")
        assert life.current == later.title
        await life.sees("Exception: queued, but allowed today")


async def test_task_keys_work_on_the_choice_in_next(workspace):
    first, second = add(workspace, "First !1"), add(workspace, "Second !2")
    async with running(workspace) as life:
        await life.press("tab", "j", "space")
    assert reread(workspace, first).open
    assert reread(workspace, second).status is Status.COMPLETED


@pytest.mark.parametrize(("answer", "met"), [("y", True), ("n", False), ("escape", False)])
async def test_a_completed_career_task_meets_the_floor_only_if_the_user_says(
    workspace, answer, met
):
    task = add(workspace, "Apply area:career")
    async with running(workspace) as life:
        await life.press("space")
        assert "a meaningful career action?" in life.text
        await life.press(answer)
        await life.sees("career ✓" if met else "career ○")
    assert not reread(workspace, task).open
    assert load_day_facts(workspace.store, workspace.now()).floor_met is met


async def test_a_work_block_can_meet_the_floor_while_its_task_stays_open(workspace):
    task = add(workspace, "Portfolio area:career")
    async with running(workspace) as life:
        await life.press("O", "c", "y")
        await life.sees("career ✓")
    assert reread(workspace, task).open


async def test_leaving_the_career_question_keeps_the_outcome(workspace):
    add(workspace, "Portfolio area:career")
    async with running(workspace) as life:
        await life.press("s", "s")
        assert "this block, not the task" in life.text
        await life.press("c", "escape")
        await life.sees("completed, not counted for the career floor")
        assert "The task stays open" in life.text
        await life.press("4")
        assert "Work block completed" in life.text
    assert not load_day_facts(workspace.store, workspace.now()).floor_met


async def test_the_floor_is_waived_from_the_palette(workspace):
    add(workspace, "Anything")
    async with running(workspace) as life:
        await life.press("ctrl+p")
        await life.type("waive")
        await life.press("enter")
        await life.sees("career waived")
        await life.sees("Exception: the career floor")


@pytest.mark.parametrize("size", [WIDE, SMALL])
async def test_it_tells_of_the_meeting_and_leads_to_a_queued_task_that_is_due(workspace, size):
    load(workspace, event("DTSTART:20270112T080000Z", "DURATION:PT2H", title="Workshop"))
    for text in ("One !1", "Two !2", "Three !3", "Long ~5h", "Fine due:today is:queued"):
        add(workspace, text)
    async with running(workspace, size) as life:
        for _ in ("beside the tasks", "with the focus"):
            shown = life.text_of(life.today.next)
            for words in ("In a meeting until 11:00", "1 queued task is due today", "3 Three"):
                assert words in shown
            await life.press("tab")
        await life.click("1 queued task")
        await life.press("enter")
        assert life.current == "Fine"


async def test_a_compact_pane_says_what_is_unknown_and_what_is_assumed(workspace):
    add(workspace, "Send it due:today energy:low")
    async with running(workspace, SMALL) as life:
        await life.press("E")
        assert "Due today · duration unknown" in life.text
        assert "Next ─ high energy · assuming 60m" in life.text
