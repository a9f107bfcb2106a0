"""The frame that every dialog shares."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from life_tui.ui import text

_ROWS_AROUND_A_LIST = 10


def keys(**actions: str) -> list[BindingType]:
    """Bindings that run at once, so that the next key finds the screen as this one left it."""
    return [Binding(names, action, priority=True) for action, names in actions.items()]


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys(close="escape")
    AUTO_FOCUS = ""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.when_cancelled: Callable[[], object] = lambda: None

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str, str]]:
        """Rows of a key, its words and the action that a click on them runs."""
        return [("esc", "close", "close")]

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), classes="frame")
        frame.border_title = text.line(self.heading)
        yield frame

    def on_mount(self) -> None:
        self.focus_by(0)
        self.show_hints()

    def fit(self, listing: Widget, rows: int) -> None:
        """Make a list as tall as its rows, as far as the screen has room around the frame."""
        listing.styles.height = max(1, min(rows, self.app.size.height - _ROWS_AROUND_A_LIST))

    def focus_by(self, steps: int) -> None:
        """In the order of the body, which is known before there is a layout to go by."""
        if controls := [widget for widget in self.query(Widget) if widget.can_focus]:
            at = next((n for n, control in enumerate(controls) if control is self.focused), 0)
            self.set_focus(controls[(at + steps) % len(controls)])

    def action_down(self) -> None:
        self.focus_by(1)

    def action_up(self) -> None:
        self.focus_by(-1)

    def show_hints(self) -> None:
        self.query_one(".frame").border_subtitle = text.joined(
            text.clickable(text.line((key, text.KEY), (f" {words}", text.MUTED)), action)
            for key, words, action in self.hints()
        )

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("life_action"):
            # The app runs it, because the action may remove this screen and await another.
            self.app.call_later(self.app.run_action, action, self)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
            self.app.call_later(self.when_cancelled)
