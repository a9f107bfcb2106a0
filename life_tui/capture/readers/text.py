"""A document's bytes as plain lines, within the limit on text."""

import re

from life_tui import files
from life_tui.capture.conversation import Document
from life_tui.errors import InvalidInput

TEXT_LIMIT = 5 * files.MB

_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")
_PLAIN = str.maketrans(
    {"’": "'", "\xa0": " ", "\u202f": " ", **dict.fromkeys("\0\u200b\u200e\u200f\ufeff")}
)


def lines_of(document: Document) -> list[str]:
    text = files.decode(document.data)
    if text.startswith("%PDF-") or text.count("\0", 0, 1000) > 3:
        raise InvalidInput(f"Cannot read {document.name}: it is not text. Export it as plain text.")
    if len(text.encode()) > TEXT_LIMIT:
        raise files.too_large(f"The text in {document.name}", TEXT_LIMIT)
    return _TERMINAL_STYLE.sub("", text).translate(_PLAIN).splitlines()
