"""Asks a question that one key answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from life_tui.ui import text
from life_tui.ui.dialogs.dialog import Dialog
from life_tui.ui.tab import Handler, Tab


class Reply(NamedTuple):
    key: str
    words: str
    then: Handler = lambda: None


class Question(Dialog):
    def __init__(
        self, tab: Tab, heading: str, question: str | Content, replies: Sequence[Reply]
    ) -> None:
        super().__init__(heading)
        self._tab, self._question = tab, question
        self._replies = {reply.key: reply for reply in replies}
        for key in self._replies:  # with priority, so that the next key finds the question gone
            self._bindings.bind(key, f"reply('{key}')", priority=True)

    def body(self) -> Iterable[Widget]:
        replies = (
            text.clickable(text.line((f"{key}  ", text.KEY), words), f"reply('{key}')")
            for key, words, _ in self._replies.values()
        )
        return [Static(Content("\n").join([text.line(self._question), text.BLANK, *replies]))]

    async def action_reply(self, key: str) -> None:
        if self.is_active:
            self.dismiss()
            await self._tab.attempt(self._replies[key].then)
