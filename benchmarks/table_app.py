"""What a filter costs when it refills a Textual DataTable: each key clears it and adds the rows."""

import sys

from textual.app import App, ComposeResult
from textual.widgets import DataTable, Label


class Table(App[None]):
    def compose(self) -> ComposeResult:
        yield Label("Ready")
        yield DataTable()

    def on_mount(self) -> None:
        self.query_one(DataTable).add_columns("Title", "Due", "Estimate", "Energy", "Area")

    def key_f(self) -> None:
        table = self.query_one(DataTable).clear()
        self._fills = getattr(self, "_fills", 0) + 1
        rows = range(int(sys.argv[1]))
        table.add_rows((f"Fill {self._fills} task {n}", "Thu", "30m", "low", "home") for n in rows)


if __name__ == "__main__":
    Table().run()
