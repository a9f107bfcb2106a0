"""Adds a task from one line, with a preview of what was understood."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from life_tui.commands import editing
from life_tui.domain.syntax.completion import completions
from life_tui.domain.syntax.quickadd import Entry, parse_entry
from life_tui.domain.task import CHOOSABLE_STRENGTHS, KEEP, Strength, Task
from life_tui.domain.wording import quoted
from life_tui.errors import ClarificationRequired
from life_tui.queries.details import field_words
from life_tui.ui import text
from life_tui.ui.dialogs.dialog import keys
from life_tui.ui.dialogs.prompt import Prompt
from life_tui.ui.tab import Tab
from life_tui.ui.widgets.choice_field import ChoiceField
from life_tui.ui.widgets.line_input import LineInput

TOKENS = "due:fri  ~30m  energy:low  area:career  #tag  !2  every:week"


class QuickAdd(Prompt):
    BINDINGS: ClassVar[list[BindingType]] = keys(stronger="up", weaker="down")

    def __init__(self, tab: Tab, strength: Strength | None, parent: Task | None = None) -> None:
        completer = partial(completions, vocabulary=tab.desk.board.vocabulary())
        heading = f"Add a subtask to {quoted(parent.title, 40)}" if parent else "Add a task"
        field = LineInput(placeholder="What is there to do?", completer=completer)
        super().__init__(heading, field, self._add, self._understood)
        self._tab, self._under = tab, parent
        self._strength = ChoiceField(CHOOSABLE_STRENGTHS, strength or "")
        self._strength.can_focus = False

    def body(self) -> Iterable[Widget]:
        label = Static("Strength", classes="label")
        return [*super().body(), Horizontal(label, self._strength, classes="row")]

    def hints(self) -> list[tuple[str, str, str]]:
        return [
            ("enter", "add", "submit"),
            ("↑↓", "strength", "weaker"),
            ("esc", "cancel", "close"),
        ]

    def action_stronger(self) -> None:
        self._strength.step(-1)

    def action_weaker(self) -> None:
        self._strength.step(1)

    def on_choice_field_changed(self) -> None:
        self.show_preview()

    def _entry(self, typed: str) -> Entry:
        workspace = self._tab.desk.workspace
        entry = parse_entry(typed, workspace.now(), workspace.settings.date_order)
        if entry.edit.strength is not KEEP:
            self._strength.choose(entry.edit.strength)
        entry = entry.or_strength(Strength(self._strength.value) if self._strength.value else None)
        if self._under and entry.under is KEEP:
            entry = entry._replace(under=self._under.id)
        return entry

    def _understood(self, typed: str) -> Content:
        if not typed.strip():
            return text.line((TOKENS, text.MUTED))
        workspace = self._tab.desk.workspace
        entry = self._entry(typed)
        new = editing.NewTask(workspace, entry)
        words = [
            *field_words(new.preview, workspace.now()),
            *([f"under {quoted(new.links.parent.title)}"] if new.links.parent else []),
            *(f"needs {quoted(other.title)}" for other in new.links.needs),
            *([f"in {entry.collection}"] if entry.collection else []),
        ]
        return text.joined([(new.preview.title, text.STRONG), *((w, text.GOOD) for w in words)])

    def _add(self, typed: str) -> None:
        try:
            receipt = editing.add(self._tab.desk.workspace, self._entry(typed))
        except editing.StrengthNeeded:
            raise ClarificationRequired("Choose a strength with ↑ or ↓ first.") from None
        self._tab.report(
            receipt._replace(message=f"{receipt.message} as {receipt.tasks[0].strength}")
        )
