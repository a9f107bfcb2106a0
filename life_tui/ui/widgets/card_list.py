"""A list of a few entries that each take several lines, laid out afresh when its width changes."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from textual.content import Content

from life_tui.ui.widgets.row_list import RowList


class Card(NamedTuple):
    lines: list[Content]
    key: Hashable = None
    """What the cursor follows. A card without one is only text."""


class CardList(RowList):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines: list[Content] = []
        self._keys: list[Hashable] = []

    def cards(self, width: int) -> Iterable[Card]:
        raise NotImplementedError

    @property
    def selected_key(self) -> Hashable:
        return None if self.cursor is None else self._keys[self.cursor]

    @property
    def whole_in_view(self) -> set[Hashable]:
        """The keys of the cards of which every line shows."""
        top = self.scroll_offset.y
        bottom = top + self.size.height
        return {*self._keys[top:bottom]} - {None, *self._keys[:top], *self._keys[bottom:]}

    @property
    def row_count(self) -> int:
        return len(self._lines)

    def draw(self, row: int, width: int) -> Content:
        return self._lines[row]

    def entry_at(self, row: int) -> int | None:
        key = self._keys[row]
        if key is None:
            return None
        while row and self._keys[row - 1] == key:
            row -= 1
        return row

    def go_to(self, key: Hashable) -> None:
        if key in self._keys:
            self.select(self._keys.index(key))

    def on_resize(self) -> None:
        self.lay_out(may_move=False)

    def lay_out(self, *, may_move: bool) -> None:
        """The cursor stays on its card. If that has gone, it moves on only if it `may_move`."""
        selected, was_empty = self.selected_key, not any(self._keys)
        cards = list(self.cards(self.text_width)) if self.size.width else []
        self._lines = [line for card in cards for line in card.lines]
        self._keys = [card.key for card in cards for _ in card.lines]
        self.rows_changed()
        if selected is not None and selected in self._keys:
            self.select(self._keys.index(selected))
        elif may_move or was_empty:
            self.select(self.cursor or 0)
        elif selected is not None:
            self.park()
