"""The least that any Textual program costs: one word, and q to quit."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class Empty(App[None]):
    def key_q(self) -> None:
        self.exit()

    def compose(self) -> ComposeResult:
        yield Label("Ready")


if __name__ == "__main__":
    Empty().run()
