"""Syncing now, and dealing with whatever needs attention."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from life_tui.commands import conflicts
from life_tui.commands.syncing import SyncReport
from life_tui.domain import wording
from life_tui.domain.accounts import Collection
from life_tui.errors import LifeError, Notice
from life_tui.formats.ical.merge import Side
from life_tui.queries.sync_state import Standing, Stuck, incomplete_copies
from life_tui.store import collections
from life_tui.store.database import Store
from life_tui.ui import text
from life_tui.ui.dialogs.conflict import ConflictQuestion
from life_tui.ui.dialogs.picker import Option, Picker
from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.tab import Tab

Step = Callable[[], Awaitable[None]]


class SyncActions:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._app, self._desk = tab, tab.app, tab.desk

    async def do_sync(self) -> None:
        if self._desk.board.sync.standing is Standing.LOCAL:
            replies = [
                Reply("c", "Connect to a CalDAV server", partial(self._tab.perform, "connect"))
            ]
            words = "Your tasks are on this machine only, so there is nothing to sync."
            await self._app.push_screen(Question(self._tab, "Sync", words, replies))
        else:
            self._desk.sync.asked(self._tell)

    def _tell(self, result: SyncReport | LifeError) -> None:
        if isinstance(result, LifeError):
            self._tab.say(str(result), text.ERROR)
        elif failing := result.state.failing:
            self._tab.say(_first_failure(self._desk.workspace.store, failing), text.WARNING)
        else:
            key = self._desk.keymap.key("attention")
            more = f" Something needs attention: press {key}." if result.warnings else ""
            self._tab.say(f"Synced: {result.received:,} received, {result.sent:,} sent.{more}")

    async def do_attention(self) -> None:
        state = self._desk.board.sync
        options: list[Option[Step]] = [
            Option(one.title, one.reason, partial(self._settle, one)) for one in state.stuck
        ]
        for one in collections.synced(self._desk.workspace.store):
            for notice in incomplete_copies(self._desk.workspace, [one.id]):
                gone = one if one.problem and one.problem.is_gone else None
                options.append(Option(notice.message, "", partial(self._explain, notice, gone)))
        options += [
            Option(one.message, "", partial(self._explain, one)) for one in state.unreadable
        ]
        if len(options) > 1:
            await self._app.push_screen(Picker(self._tab, "Needs attention", options, _call))
        elif options:
            await options[0].value()
        else:
            self._tab.say("Nothing needs attention.")

    async def _explain(self, notice: Notice, gone: Collection | None = None) -> None:
        remedy = Reply("c", "Connect again", partial(self._tab.perform, "connect"))
        if gone:
            keep = partial(self._tab.perform, "keep_local", gone.id)
            remedy = Reply("k", "Keep it as a list on this machine", keep)
        replies = [Reply("r", "Try again now", self.do_sync), remedy]
        await self._app.push_screen(Question(self._tab, "Sync", notice.message, replies))

    async def _settle(self, stuck: Stuck, asked: frozenset[str] = frozenset()) -> None:
        """After a choice it goes on to the next, until each has been `asked` about once."""
        asked |= {stuck.id}

        def others() -> list[Stuck]:
            return [one for one in self._desk.board.sync.stuck if one.id not in asked]

        async def keep(side: Side) -> None:
            self._tab.report(conflicts.settle(self._desk.workspace, stuck.id, side))
            self._desk.sync.unasked()
            if waiting := others():
                await self._settle(waiting[0], asked)

        place = len(asked), len(asked) + len(others())
        await self._app.push_screen(ConflictQuestion(self._tab, stuck, keep, place))


def _first_failure(store: Store, failing: Sequence[Collection]) -> str:
    """Lists that fail alike, as when their server is down, are told of together."""
    first, *others = (one for one in failing if one.problem == failing[0].problem)
    more = f" and {wording.count(len(others), 'other list')}" if others else ""
    return f"{collections.name_of(store, first)}{more} could not be synced. {first.fault}"


def _call(chosen: Step) -> Awaitable[None]:
    return chosen()
