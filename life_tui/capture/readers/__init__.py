"""Readers turn a document into utterances. A new source is one more entry in `READERS`."""

import re
from collections.abc import Callable, Sequence

from life_tui.capture.conversation import Calendar, Conversation, Document
from life_tui.capture.readers import dialogue, notes
from life_tui.errors import InvalidInput

Reader = Callable[[Sequence[str], Calendar], Conversation]

READERS: dict[str, Reader] = {
    "chat": dialogue.read_chat,
    "transcript": dialogue.read_transcript,
    "notes": notes.read_notes,
}

_LINES_TO_DETECT_FROM = 200
_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")
_MAIL_OR_CAPTIONS = re.compile(
    r"WEBVTT|\d+\n[\d:,]+ --> |(?:From .*\n)?(?:[\w-]+: .*\n|[ \t].*\n)*From: .*@"
)
_PLAIN = str.maketrans(
    {"’": "'", "\xa0": " ", "\u202f": " ", **dict.fromkeys("\0\u200b\u200e\u200f\ufeff")}
)


def read(document: Document, calendar: Calendar) -> Conversation:
    lines = _TERMINAL_STYLE.sub("", document.text).translate(_PLAIN).splitlines()
    return READERS[document.format or _detect(lines, document.name)](lines, calendar)


def _detect(lines: Sequence[str], name: str) -> str:
    opening = [line for line in lines if line.strip()][:_LINES_TO_DETECT_FROM]
    if _MAIL_OR_CAPTIONS.match("\n".join(line[:80] for line in opening[:20])):
        # Read as notes, their every "I" would be taken for the user.
        raise InvalidInput(
            f"Cannot read {name}: it looks like mail or captions, and capture reads plain text. "
            "Pipe in only the words, or name a format with --format."
        )
    return dialogue.recognise(opening) or "notes"
