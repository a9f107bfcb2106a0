"""How the Tasks pane spends its room."""

from tests.support import add
from tests.ui.driver import running

CELLO = "Learn to play the cello well enough for a band"


async def test_a_title_takes_the_room_of_empty_columns_and_runs_on_in_the_details(workspace):
    add(workspace, "Write " + "a very long letter " * 6 + "to Dana")
    add(workspace, CELLO)
    async with running(workspace) as life:
        assert CELLO in life.text_of(life.today.tasks.list)
        details = life.text_of(life.today.query_one("#details"))
        assert (details.count("letter"), "Dana" in details) == (6, True)


async def test_the_last_column_tells_an_area_a_tag_and_a_project_apart(workspace):
    for text in ("A area:home", "B #home", "C project:home"):
        add(workspace, text)
    async with running(workspace) as life:
        rows = life.text_of(life.today.tasks.list).splitlines()[1:4]
        assert [row.split()[-1] for row in rows] == ["home", "#home", "+home"]


async def test_an_empty_view_names_every_key_press_on_the_way_to_tasks(workspace):
    async with running(workspace) as life:
        assert ".ics, Taskwarrior or todo.txt" in life.text
        add(workspace, f"{CELLO} is:someday")
        await life.sees(" ] ] goes to the 1 in Someday")
        await life.press("]", "]")
        assert life.current == CELLO
        await life.press("]")
        await life.click(" goes to the 1 in Someday")
        assert life.current == CELLO
