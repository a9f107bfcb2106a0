"""What every tab shares: turning keys and clicks into named actions, and saying what happened."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Protocol, runtime_checkable

from textual import events
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from life_tui.domain.task import Strength
from life_tui.errors import LifeError
from life_tui.settings.actions import ACTIONS, Scope
from life_tui.ui import text
from life_tui.ui.desk import Desk
from life_tui.ui.tabs import TITLES
from life_tui.ui.widgets.hint_bar import HintBar
from life_tui.ui.widgets.line_input import LineInput
from life_tui.ui.widgets.top_bar import TopBar

if TYPE_CHECKING:
    from life_tui.commands.change import Receipt

Handler = Callable[..., Awaitable[None] | None]

HELD_KEY_SECONDS = 0.1
# Each of these brings the next task under the cursor, so a held key would empty the list.
_NOT_WHILE_HELD = ("done", "skip", "cancel", "delete")
_LEAD_TO_TODAY = (
    *("suggested", "window", "area", "why_not", "saved_filters", "view", "go_to"),
    *("filter", "install_model"),
)
# Today carries these out, but there is nothing to look at there.
_DONE_BY_TODAY = ("energy", "goals", "dismiss_alarm", "dismiss_alarms")


@runtime_checkable
class GivesWay(Protocol):
    """A dialog that the user may not have expected, and so may be typing past."""

    async def give_way_to(self, event: events.Key) -> None:
        """Close, if the key was meant for the tab."""


class Tab(Screen[None], inherit_bindings=False):
    """An action with the id `x` is carried out by the first of `performers` that has `do_x`."""

    NAME: ClassVar[str]
    """The id of the action that opens it."""
    HORIZONTAL_BREAKPOINTS = [(0, "-stacked"), (104, "-side-by-side")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]  # noqa: RUF012

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._last_action: str | None = None
        self._shown_version = desk.board.version

    def scopes(self) -> Sequence[Scope]:
        """The groups of actions that keys can reach just now, the most specific first."""
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """Whether a text field has the focus, so that keys are text and not actions."""
        return isinstance(self.focused, LineInput)

    def strength_for_new_tasks(self) -> Strength | None:
        """What the add form starts with when the settings name none."""
        return Strength.ACTIVE

    def hints(self) -> list[Content]:
        raise NotImplementedError

    def show(self, *, after_own_change: bool) -> None:
        """Draw from the board."""
        raise NotImplementedError

    def performers(self) -> Iterator[object]:
        # Commands and dialogs are imported by the first key that needs them, not the first frame.
        from life_tui.ui.general_actions import GeneralActions

        yield GeneralActions(self)
        from life_tui.ui.sync_actions import SyncActions

        yield SyncActions(self)
        from life_tui.ui.account_actions import AccountActions

        yield AccountActions(self)

    async def take_key(self, event: events.Key) -> bool:
        action = self.desk.keymap.action_for(event, self.scopes())
        (latest, before), previous, self._last_action = (
            self.desk.input_times,
            self._last_action,
            action,
        )
        is_held = action == previous and latest - before < HELD_KEY_SECONDS
        if action and not (is_held and action in _NOT_WHILE_HELD):
            await self.perform(action)
        return action is not None

    async def on_click(self, event: events.Click) -> None:
        self.desk.note_input(event.time)
        meta = event.style.meta
        # The second half of a double click would land on whatever has taken the first's place.
        if (action := meta.get("life_action")) and event.chain == 1 and not event.ctrl:
            await self.perform(action, *filter(None, [meta.get("life_argument")]))

    async def perform(self, action: str, *arguments: str) -> None:
        self.query_one(HintBar).say(None)
        found = (getattr(performer, f"do_{action}", None) for performer in self.performers())
        if action in TITLES and action != self.NAME:
            await self.desk.open_tab(action)
        elif handler := next(filter(None, found), None):
            await self.attempt(handler, *arguments)
        elif action in _LEAD_TO_TODAY and self.NAME != "today":
            await self._perform_on_today(action, *arguments)
        elif action in _DONE_BY_TODAY and self.NAME != "today":
            await self._perform_through_today(action)
        elif action in ACTIONS and action != self.NAME:
            self.say(self.why_idle(action))
        self.show_hints()

    async def do_answer(self) -> None:
        self.catch_up()
        if question := self.desk.waiting.take():
            await question.ask(self)
        else:
            self.say("No question waits.")

    def why_idle(self, action: str) -> str:
        """What a key says when nothing here can carry it out."""
        if ACTIONS[action].scope is Scope.TASK:
            return "Choose a task first."
        return f"“{ACTIONS[action].label}” does not apply in this pane."

    async def _perform_on_today(self, action: str, *arguments: str) -> None:
        """Esc in the dialog that it opens comes back to this tab."""
        from life_tui.ui.dialogs.dialog import Dialog

        today = await self.desk.open_tab("today")
        await today.perform(action, *arguments)
        if isinstance(dialog := self.app.screen, Dialog):
            dialog.when_cancelled = partial(self.desk.open_tab, self.NAME)
        elif action in ("area", "why_not", "saved_filters"):  # there was nothing to list
            await self.desk.open_tab(self.NAME)
            self.query_one(HintBar).say(today.query_one(HintBar).message)

    async def _perform_through_today(self, action: str) -> None:
        today = next(screen for screen in self.app.screen_stack if isinstance(screen, Tab))
        await today.perform(action)
        self.catch_up()
        self.query_one(HintBar).say(today.query_one(HintBar).message)

    async def attempt(self, handler: Handler, *arguments: object) -> None:
        """Run a handler. If Life refuses, that becomes a line on screen."""
        try:
            if pending := handler(*arguments):
                await pending
        except LifeError as error:
            self.say(str(error), text.ERROR)

    def catch_up(self) -> None:
        """Show what other processes, or the passing of time, have changed."""
        try:
            if self.is_mounted:
                self._show_if_changed(after_own_change=False)
        except LifeError as error:
            self.say(str(error), text.ERROR)

    def report(self, receipt: "Receipt", *, undo_with: str = "undo") -> None:
        """Show the result of the user's own gesture."""
        self._show_if_changed(after_own_change=True)
        if receipt.changed:
            self.desk.sync.unasked()
        warnings = [(notice.message, text.WARNING) for notice in receipt.warnings[:3]]
        undo = [self.desk.keymap.hint(undo_with, undo_with)] if receipt.changed else []
        said: list[text.Part] = [receipt.message] if receipt.changed or not warnings else []
        self.query_one(HintBar).say(text.joined([*said, *warnings, *undo]))

    def _show_if_changed(self, *, after_own_change: bool) -> None:
        board = self.desk.board
        board.refresh()
        if self._shown_version != board.version:
            self._shown_version = board.version
            self.show(after_own_change=after_own_change)
            self.query_one(TopBar).refresh()

    def cycle_focus(self, among: Sequence[Widget], by: int) -> None:
        at = next((n for n, one in enumerate(among) if one is self.focused), 0)
        self.set_focus(among[(at + by) % len(among)])

    def say(self, words: str, style: str = "") -> None:
        self.query_one(HintBar).say(text.line((words, style)))

    def show_hints(self) -> None:
        keymap = self.desk.keymap
        always = [keymap.hint("help", "help"), keymap.hint("palette", "commands")]
        for bar in self.query_children(HintBar):  # there is none while the app closes
            bar.offer(self.hints(), [] if self.is_typing else always)
