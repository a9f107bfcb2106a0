"""Lines of text for a terminal or a pipe. Whatever is painted passes through `printable`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple, TextIO

from life_tui.domain.wording import printable

_GAP = "  "
_USUAL_WIDTH = 80
# In a pipe nothing is cut, and one enormous title must not pad every other row to its length.
_WIDEST_PADDING = 120


class Style(StrEnum):
    PLAIN = ""
    BOLD = "1"
    FAINT = "2"
    RED = "31"
    GREEN = "32"
    YELLOW = "33"
    MAGENTA = "35"
    CYAN = "36"


class Span(NamedTuple):
    text: str
    style: Style = Style.PLAIN


Line = str | list[Span]


class Screen(NamedTuple):
    width: int | None = None
    """None unless it is a terminal."""
    colour: bool = False

    @classmethod
    def of(cls, stream: TextIO | None) -> "Screen":
        if stream is None or not stream.isatty():
            return cls()
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return cls(os.get_terminal_size(stream.fileno()).columns or _USUAL_WIDTH, not plain)

    def paint(self, lines: Iterable[Line]) -> str:
        return "".join(f"{self._paint(line).rstrip(' ')}\n" for line in lines)

    def _paint(self, line: Line) -> str:
        if isinstance(line, str):
            return printable(line)
        if not self.colour:
            return printable("".join([text for text, _ in line]))
        return "".join(
            f"\x1b[{style}m{printable(text)}\x1b[0m" if style else printable(text)
            for text, style in line
        )

    def table(
        self, rows: Sequence[Sequence[Span]], *, aligned: int, flexible: int, indent: str = ""
    ) -> Iterator[list[Span]]:
        """The first `aligned` spans of each row stand in columns, and the others follow on.

        An empty column takes no room. On a narrow terminal the `flexible` one gives way first.
        """
        widths = [
            min(_WIDEST_PADDING, max((cells(row[column].text) for row in rows), default=0))
            for column in range(aligned)
        ]
        if self.width:
            tail = max((_tail_width(row[aligned:]) for row in rows), default=0)
            whole = len(indent) + sum(width + len(_GAP) for width in widths if width) + tail
            least = min(widths[flexible], self.width * 2 // 5)
            widths[flexible] = max(least, widths[flexible] - max(0, whole - self.width))
        for row in rows:
            line = [Span(indent)]
            for (text, style), width in zip(row, widths, strict=False):
                if width:
                    shown = cut(text, width) if self.width else text
                    line += Span(shown, style), Span(" " * (width - cells(shown)) + _GAP)
            for span in row[aligned:]:
                line += span, Span(" ")
            yield list(self._within_width(line[:-1]))

    def _within_width(self, line: list[Span]) -> Iterable[Span]:
        return line if self.width is None else _cut_line(line, self.width)


def cells(text: str) -> int:
    """How many columns the text takes once it is painted."""
    text = printable(text)
    return len(text) if text.isascii() else sum(map(_cells_of, text))


def cut(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    kept, room = [], width - 1
    for char in printable(text):
        if (room := room - _cells_of(char)) < 0:
            break
        kept.append(char)
    return "".join(kept) + "…"


def _cut_line(line: list[Span], room: int) -> Iterator[Span]:
    while line and not line[-1].text.strip():
        line.pop()
    left = sum(cells(text) for text, _ in line)
    for text, style in line:
        width = cells(text)
        if left > room and width >= room:
            yield Span(cut(text + "  ", room), style)
            return
        left, room = left - width, room - width
        yield Span(text, style)


def _tail_width(spans: Sequence[Span]) -> int:
    return cells(" ".join(text for text, _ in spans))


@cache
def _cells_of(char: str) -> int:
    import unicodedata

    is_hangul_ending = "\u1160" <= char <= "\u11ff"
    if unicodedata.category(char) in ("Mn", "Me", "Cf") or is_hangul_ending:
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def labelled(label: Span, width: int, texts: Iterable[str], indent: str = "") -> Iterator[Line]:
    """Lines in one column, with the label beside the first."""
    for position, text in enumerate(texts):
        shown = Span("") if position else label
        yield [Span(indent), shown, Span(" " * (width - len(shown.text)) + text)]
