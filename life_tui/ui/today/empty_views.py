"""What the task list says when it has nothing to list: why, and which key changes that."""

from collections.abc import Mapping

from textual.content import Content

from life_tui.domain.outline import View
from life_tui.ui import text
from life_tui.ui.desk import Desk
from life_tui.ui.keymap import Keymap

_MEANINGS = {
    View.ACTIVE: ("Nothing is active.", "active", "makes a task from another view active"),
    View.QUEUED: ("Nothing is queued for later.", "queued", "queues a task from another view"),
    View.SOMEDAY: ("Nothing is kept for someday.", "someday", "puts a task from another view here"),
    View.UNSORTED: ("All sorted. Tasks that arrive without a strength gather here.", None, ""),
    View.DONE: ("Nothing is done yet.", "done", "completes a task"),
}


def empty_view(desk: Desk, view: View, counts: Mapping[View, int], filtered: bool) -> list[Content]:
    keymap = desk.keymap
    if desk.board.is_first_run and view is View.ACTIVE:
        return _welcome(keymap)
    headline, action, words = _MEANINGS[view]
    if filtered:
        headline, action, words = f"Nothing in {view} matches.", "clear", "clears the filter"
    hints = [
        view.strength and not filtered and keymap.hint("add", "adds a task"),
        action and keymap.hint(action, words),
        *(_way_to(keymap, view, other, count) for other, count in counts.items() if count),
    ]
    return [text.line(headline), text.BLANK, *(hint for hint in hints if hint)]


def _way_to(keymap: Keymap, view: View, other: View, count: int) -> Content:
    """Every key press that it takes, in the order of the views' names in the title."""
    steps = list(View).index(other) - list(View).index(view)
    keys = " ".join([keymap.key("next_view" if steps > 0 else "previous_view")] * abs(steps))
    words = text.line((keys, text.KEY), (f" goes to the {count:,} in {other}", text.MUTED))
    return text.clickable(words, "view", other)


def _welcome(keymap: Keymap) -> list[Content]:
    def command(typed: str, words: str) -> Content:
        return text.line((f"{typed:<18}", text.KEY), (words, text.MUTED))

    return [
        text.line(("Welcome to Life.", text.STRONG), " Your tasks are kept on this machine."),
        text.BLANK,
        keymap.hint("add", "adds a task, such as:  Call the bank due:fri ~10m"),
        keymap.hint("sync", "connects a CalDAV server, if you have one"),
        keymap.hint("help", "lists every key"),
        text.BLANK,
        text.line("A task is active, queued or someday. Next chooses among the active ones."),
        text.BLANK,
        command("life import FILE", "reads .ics, Taskwarrior or todo.txt"),
        command("life --demo", "shows a lived-in week"),
    ]
