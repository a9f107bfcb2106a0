"""A question that follows on something else, and that a quick typist may not have seen."""

from collections.abc import Sequence

from textual import events

from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.tab import Handler, Tab

# People press these to get past a dialog, so they may not act on the list beneath it.
_NEVER_PASSED_ON = ("escape", "enter", "space")


class Aside(Question):
    """Any other key of the tab closes it, and does there what it always does.

    Otherwise a letter in the middle of a word would answer it, and the rest would be commands.
    """

    def __init__(
        self, tab: Tab, heading: str, question: str, replies: Sequence[Reply], when_passed: Handler
    ) -> None:
        super().__init__(tab, heading, question, replies)
        self._when_passed = when_passed

    async def give_way_to(self, event: events.Key) -> None:
        if event.key in self._replies or event.key in _NEVER_PASSED_ON:
            return
        if action := self._tab.desk.keymap.action_for(event, self._tab.scopes()):
            self.dismiss()
            await self._tab.attempt(self._when_passed, action)
