"""Syncing now, and dealing with whatever needs attention."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.content import Content

from life_tui.commands import conflicts
from life_tui.commands.syncing import SyncReport
from life_tui.domain import wording
from life_tui.domain.accounts import Collection
from life_tui.errors import LifeError
from life_tui.formats.ical.merge import Side
from life_tui.queries.sync_state import Standing, Stuck, incomplete_copies
from life_tui.queries.versions import differences
from life_tui.store import collections
from life_tui.store.database import Store
from life_tui.ui import text
from life_tui.ui.dialogs.picker import Option, Picker
from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.tab import Tab

Step = Callable[[], Awaitable[None]]

_LONGEST_VALUE = 160
_MOST_DIFFERENCES = 3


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
        notices = [*incomplete_copies(self._desk.workspace), *state.unreadable]
        options: list[Option[Step]] = [
            Option(one.title, one.reason, partial(self._settle, one)) for one in state.stuck
        ]
        for notice in notices:
            options.append(Option(notice.message, "", partial(self._explain, notice.message)))
        if len(options) > 1:
            await self._app.push_screen(Picker(self._tab, "Needs attention", options, _call))
        elif options:
            await options[0].value()
        else:
            self._tab.say("Nothing needs attention.")

    async def _explain(self, message: str) -> None:
        replies = [
            Reply("r", "Try again now", self.do_sync),
            Reply("c", "Connect again", partial(self._tab.perform, "connect")),
        ]
        await self._app.push_screen(Question(self._tab, "Sync", message, replies))

    async def _settle(self, stuck: Stuck) -> None:
        workspace = self._desk.workspace

        def keep(side: Side) -> None:
            self._tab.report(conflicts.settle(workspace, stuck.id, side))
            self._desk.sync.unasked()

        lines = [text.line((wording.quoted(stuck.title), text.STRONG)), text.line(stuck.reason)]
        found = differences(workspace, stuck)
        for field, mine, theirs in found[:_MOST_DIFFERENCES]:
            lines += [text.BLANK, _version(f"Your {field}", mine), _version("The server's", theirs)]
        if len(found) > _MOST_DIFFERENCES:
            lines.append(text.line(("`life conflicts` shows the rest.", text.MUTED)))
        words = ("Keep mine", "Keep the server's")
        if not stuck.clashes:
            words = ("Send mine again", "Go back to the server's, or keep a new task here only")
        replies = [
            Reply(key, said, partial(keep, side))
            for key, said, side in zip("ms", words, Side, strict=True)
        ]
        heading = "Conflict" if stuck.clashes else "Refused"
        await self._app.push_screen(
            Question(self._tab, heading, Content("\n").join(lines), replies)
        )


def _first_failure(store: Store, failing: Sequence[Collection]) -> str:
    """Lists that fail alike, as when their server is down, are told of together."""
    first, *others = (one for one in failing if one.problem == failing[0].problem)
    more = f" and {wording.count(len(others), 'other list')}" if others else ""
    return f"{collections.name_of(store, first)}{more} could not be synced. {first.fault}"


def _version(label: str, value: str) -> Content:
    shown = text.line(value).truncate(_LONGEST_VALUE, ellipsis=True)
    return text.line((f"{label:<15} ", text.MUTED), shown)


def _call(chosen: Step) -> Awaitable[None]:
    return chosen()
