"""Builds styled lines. Every string passes the sanitiser here, and none is ever read as markup."""

import re
from collections.abc import Iterable

from textual.content import Content
from textual.style import Style

from life_tui.domain.wording import printable

MUTED = "$quiet"
STRONG = "bold"
KEY = "bold $text-primary"
GOOD = "$text-success"
WARNING = "$text-warning"
ERROR = "$text-error"
OPINION = "italic $text-accent"

Part = str | tuple[str, str] | Content

BLANK = Content()


def line(*parts: Part) -> Content:
    """One line from plain strings, (string, style) pairs and lines made earlier."""
    return Content.assemble(*map(_sanitised, parts))


def _sanitised(part: Part) -> Part:
    if isinstance(part, tuple):
        return printable(part[0]), part[1]
    return printable(part) if isinstance(part, str) else part


def joined(parts: Iterable[Part], separator: str = " · ") -> Content:
    return line((separator, MUTED)).join(map(line, parts))


def fitted(content: Content, width: int) -> Content:
    """Cut or padded to exactly that many cells."""
    if width <= 0:
        return BLANK
    cut = content.truncate(width, ellipsis=True)
    return cut + " " * (width - cut.cell_length)


def spread(left: Content, right: Content, width: int) -> Content:
    """`right` at the right edge, and as much of `left` as leaves a gap before it."""
    if not right:
        return fitted(left, width)
    return fitted(left, width - right.cell_length - 2) + "  " + right


def wrapped(content: Content, width: int, lead: Content = BLANK) -> list[Content]:
    """Wrapped beside `lead`, under which later lines hang."""
    indent = line(" " * lead.cell_length)
    parts = content.wrap(max(8, width - lead.cell_length)) if content else [BLANK]
    return [(indent if at else lead) + part.rstrip() for at, part in enumerate(parts)]


def at_most(number: int, lines: list[Content], width: int) -> list[Content]:
    """The first lines, ending in an ellipsis if there were more."""
    if len(lines) <= number:
        return lines
    return [*lines[: number - 1], lines[number - 1].truncate(width - 1) + "…"]


def labelled(label: Content, entries: Iterable[Content], width: int) -> list[Content]:
    """Entries one below the other, with the label beside the first."""
    indent = line(" " * label.cell_length)
    return [
        part
        for at, entry in enumerate(entries)
        for part in wrapped(entry, width, indent if at else label)
    ]


def clickable(content: Content, action: str, argument: str | None = None) -> Content:
    """Text that runs the named action when it is clicked."""
    return content.stylize(Style.from_meta({"life_action": action, "life_argument": argument}))


def editable(text: str) -> str:
    """For an input field, whose text is saved: only control characters are replaced."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: printable(match[0]), text)
