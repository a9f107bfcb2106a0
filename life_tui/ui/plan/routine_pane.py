"""The morning routine: five short lists, gone through in order."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from life_tui.domain import wording
from life_tui.queries.morning import Step, tasks_for
from life_tui.queries.suggested import suggested
from life_tui.ui import text
from life_tui.ui.cycling import stepped
from life_tui.ui.desk import Desk
from life_tui.ui.today.task_list import TaskList

_WHEN_EMPTY = {
    Step.LEFT: "Nothing was left over from the last day that you planned.",
    Step.DUE: "Nothing is due today or overdue.",
    Step.SUGGESTED: "No suggestion waits.",
    Step.UNSORTED: "Everything is sorted.",
    Step.PICK: "No task is active.",
}


class RoutinePane(Vertical):
    def __init__(self, desk: Desk) -> None:
        super().__init__(id="routine", classes="pane")
        self._desk = desk
        self.step = Step.LEFT
        self.list = TaskList(desk.board)
        self._counts: dict[Step, int] = {}

    def compose(self) -> ComposeResult:
        yield self.list

    def show(self, *, may_move: bool) -> None:
        desk = self._desk
        listed = {step: tasks_for(step, desk.workspace.store, desk.board) for step in Step}
        self._counts = {step: len(tasks) for step, tasks in listed.items()}
        self._counts[Step.SUGGESTED] = len(suggested(desk.workspace).pending)
        # A leftover is not late, so it comes under no heading about its date.
        self.list.is_outlined = self.step is not Step.LEFT
        self.list.show(listed[self.step], self._advice(), may_move=may_move)
        self._show_borders()

    def _advice(self) -> list[Content]:
        waiting = self._counts[Step.SUGGESTED]
        if self.step is Step.SUGGESTED and waiting:
            review = self._desk.keymap.hint("suggested", "reviews them in Today")
            return [text.line(f"Suggested holds {wording.count(waiting, 'proposal')}."), review]
        add = [self._desk.keymap.hint("add", "adds one")] * (self.step is Step.PICK)
        return [text.line((_WHEN_EMPTY[self.step], text.MUTED)), *add]

    def on_resize(self) -> None:
        self._show_borders()

    def _show_borders(self) -> None:
        def name(step: Step) -> Content:
            style = "bold underline" if step is self.step else f"not bold {text.MUTED}"
            return text.clickable(
                text.line((f"{step} {self._counts.get(step, 0):,}", style)), "step", step
            )

        every = text.joined(map(name, Step))
        place = text.line(
            (f"Morning {list(Step).index(self.step) + 1}/{len(Step)} ─ ", text.MUTED),
            name(self.step),
        )
        self.border_title = every if every.cell_length <= self.outer_size.width - 6 else place
        keymap = self._desk.keymap
        act = (
            keymap.hint("active", "active")
            if self.step is Step.UNSORTED
            else keymap.hint("pick", "pick")
        )
        onward = keymap.hint("routine", "next step")
        self.border_subtitle = onward if self.step is Step.SUGGESTED else text.joined([act, onward])

    def begin(self) -> None:
        self._turn_to_first_of(list(Step))

    def go_on(self) -> None:
        steps = list(Step)
        self._turn_to_first_of(steps[steps.index(self.step) + 1 :])

    def _turn_to_first_of(self, steps: list[Step]) -> None:
        """A step with nothing in it is passed over."""
        self._turn_to(next((step for step in steps if self._counts[step]), Step.PICK))

    def _turn_to(self, step: Step) -> None:
        self.step = step
        self.show(may_move=True)
        self.list.do_first()

    def do_step(self, name: str) -> None:
        self.screen.set_focus(self.list)
        self._turn_to(Step(name))

    def do_next_view(self, by: int = 1) -> None:
        steps = list(Step)
        self.do_step(stepped(steps, self.step, by))

    def do_previous_view(self) -> None:
        self.do_next_view(-1)
