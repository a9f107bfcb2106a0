"""Readers turn a document into utterances. A new source is one more entry in `READERS`."""

from collections.abc import Callable, Iterator, Sequence

from life_tui.capture.conversation import Calendar, Conversation, Document, Format
from life_tui.capture.readers import dialogue, notes, text

Reader = Callable[[Document, Calendar], Iterator[Conversation]]


def _of_lines(reader: Callable[[Sequence[str], Calendar], Conversation]) -> Reader:
    return lambda document, calendar: iter([reader(text.lines_of(document), calendar)])


READERS: dict[str, Reader] = {
    Format.MAIL: _of_lines(notes.read_notes),
    Format.CHAT: _of_lines(dialogue.read_chat),
    Format.TRANSCRIPT: _of_lines(dialogue.read_transcript),
    Format.NOTES: _of_lines(notes.read_notes),
    Format.SCREEN: _of_lines(notes.read_notes),
}


def read(document: Document, calendar: Calendar) -> Iterator[Conversation]:
    """One conversation for each message of a mailbox, and one for any other document.

    Raises InvalidInput if it cannot be read, and DependencyUnavailable if that takes tesseract.
    """
    return READERS[document.format or detect(document)](document, calendar)


def detect(document: Document) -> Format:
    opening = [line for line in text.lines_of(document) if line.strip()][:200]
    return Format(dialogue.recognise(opening) or "notes")
