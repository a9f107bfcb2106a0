"""Questions that the user did not ask for. They wait in a line, where they can take no keys."""

from collections.abc import Awaitable, Callable, Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.widget import Widget

from life_tui.domain import wording
from life_tui.domain.day import Block
from life_tui.store import events
from life_tui.ui import text
from life_tui.ui.widgets.hint_bar import HintBar

if TYPE_CHECKING:
    from life_tui.ui.desk import Desk
    from life_tui.ui.tab import Tab


class Waiting(NamedTuple):
    id: Hashable
    heading: str
    subject: str
    ask: Callable[["Tab"], Awaitable[None]]
    stands: Callable[[], object] = lambda: True


class WaitingQuestions:
    """Those that were left here, and one for each of today's blocks that ended unreported."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._left: dict[Hashable, Waiting] = {}
        self._asked: set[Hashable] = set()
        self._listed: list[Waiting] = []
        self._listed_at: int | None = None

    def leave(self, question: Waiting) -> None:
        self._left[question.id], self._listed_at = question, None

    def take(self) -> Waiting | None:
        """The first, which then waits no longer, whether or not it is answered."""
        if question := next(iter(self._current()), None):
            self._left.pop(question.id, None)
            self._asked.add(question.id)
            self._listed_at = None
        return question

    def show_on(self, tab: "Tab") -> None:
        """A tab gets its line with the first question, so the first frame pays nothing for it."""
        questions = self._current()
        for line in tab.query_children(WaitingLine):
            line.show(questions)
            return
        if questions:
            for bar in tab.query_children(HintBar):
                tab.mount(WaitingLine(self._desk, questions), before=bar)

    def _current(self) -> list[Waiting]:
        if self._listed_at != self._desk.board.version:
            self._listed_at = self._desk.board.version
            left = (one for one in self._left.values() if one.stands())
            self._listed = [*left, *(one for one in self._blocks() if one.id not in self._asked)]
        return self._listed

    def _blocks(self) -> Iterator[Waiting]:
        workspace, now = self._desk.workspace, self._desk.board.now
        if not events.has_block_ending(workspace.store, now.begins(now.today), now.instant):
            return
        from life_tui.queries.agenda import agenda

        for block in agenda(workspace, now.today).day.blocks:
            if block.awaits_outcome(now):
                heading = f"Block ended {now.local(block.span.end):%H:%M}"
                subject = f"How did {wording.quoted(block.title)} go?"
                yield Waiting((block.key, block.span), heading, subject, partial(_ask, block))


async def _ask(block: Block, tab: "Tab") -> None:
    from life_tui.ui.outcomes import ask_about_block

    await ask_about_block(tab, block)


class WaitingLine(Widget):
    def __init__(self, desk: "Desk", questions: list[Waiting]) -> None:
        super().__init__()
        self._desk, self._questions = desk, questions

    def show(self, questions: list[Waiting]) -> None:
        if questions is not self._questions:
            self._questions, self.display = questions, bool(questions)
            self.refresh()

    def render(self) -> Content:
        if not self._questions:
            return text.BLANK
        first, others = self._questions[0], len(self._questions) - 1
        named = text.line((f"? {first.heading}  ", f"bold {text.WARNING}"), first.subject)
        more: list[text.Part] = [(f"{others:,} more", text.WARNING)] if others else []
        hint = self._desk.keymap.hint("answer", "answer")
        return text.spread(named, text.joined([*more, hint]), self.size.width)
