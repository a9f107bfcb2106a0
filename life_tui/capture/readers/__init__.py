"""Readers turn a document into utterances. A new source is one more entry in `READERS`."""

import re
from collections.abc import Callable, Sequence

from life_tui.capture.conversation import Calendar, Conversation
from life_tui.capture.readers import dialogue, notes

Reader = Callable[[Sequence[str], Calendar], Conversation]

READERS: dict[str, Reader] = {
    "chat": dialogue.read_chat,
    "transcript": dialogue.read_transcript,
    "notes": notes.read_notes,
}

_LINES_TO_DETECT_FROM = 200
_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")
_PLAIN = str.maketrans(
    {"’": "'", "\xa0": " ", "\u202f": " ", **dict.fromkeys("\0\u200b\u200e\u200f\ufeff")}
)


def read(text: str, document_format: str | None, calendar: Calendar) -> Conversation:
    lines = _TERMINAL_STYLE.sub("", text).translate(_PLAIN).splitlines()
    return READERS[document_format or detect(lines)](lines, calendar)


def detect(lines: Sequence[str]) -> str:
    opening = [line for line in lines if line.strip()][:_LINES_TO_DETECT_FROM]
    return dialogue.recognise(opening) or "notes"
