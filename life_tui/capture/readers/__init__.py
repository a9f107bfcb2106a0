"""Readers turn a document into utterances. A new source is one more entry in `READERS`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from life_tui.capture.conversation import Calendar, Conversation, Document, Format
from life_tui.capture.readers import (
    boards,
    chrome,
    dialogue,
    mail,
    markup,
    notes,
    ocr,
    screen,
    spreadsheets,
    text,
)
from life_tui.errors import InvalidInput

Reader = Callable[[Document, Calendar], Iterator[Conversation]]

_LINES_TO_DETECT_FROM = 200
_SUFFIXES = {
    **dict.fromkeys([".eml", ".emlx", ".mbox", ".mbx"], Format.MAIL),
    **dict.fromkeys([".vtt", ".srt"], Format.TRANSCRIPT),
    **dict.fromkeys([".org", *spreadsheets.SUFFIXES], Format.NOTES),
}


def _lines_of(document: Document) -> Sequence[str]:
    if document.suffix in (".html", ".htm") or markup.is_a_page(document.data):
        return markup.lines_of(
            text.text_of(document._replace(data=markup.without_images(document.data)))
        )
    lines = text.plain_lines(text.text_of(document))
    if document.suffix in spreadsheets.SUFFIXES:
        return spreadsheets.as_table(lines, document.name)
    return lines


def _of_lines(reader: Callable[[Sequence[str], Calendar], Conversation]) -> Reader:
    return lambda document, calendar: iter([reader(_lines_of(document), calendar)])


READERS: dict[str, Reader] = {
    Format.MAIL.value: mail.read_mail,
    Format.CHAT.value: _of_lines(dialogue.read_chat),
    Format.TRANSCRIPT.value: _of_lines(dialogue.read_transcript),
    Format.NOTES.value: _of_lines(notes.read_notes),
    Format.SCREEN.value: _of_lines(screen.read_screen),
}


def read(document: Document, calendar: Calendar) -> Iterator[Conversation]:
    """One conversation for each message of a mailbox, and one for any other document.

    Raises InvalidInput if it cannot be read, and DependencyUnavailable if that takes tesseract.
    """
    kind = document.format or detect(document)
    if ocr.is_image(document.data):
        if kind != Format.SCREEN:
            raise InvalidInput(
                f"Cannot read {document.name} as {kind}: it is an image. Use screen."
            )
        document = ocr.text_of(document)
    return READERS[kind](document, calendar)


def detect(document: Document) -> Format:
    if ocr.is_image(document.data):
        return Format.SCREEN
    if mail.is_mail(document.data):
        return Format.MAIL
    if document.suffix in _SUFFIXES:
        return _SUFFIXES[document.suffix]
    opening = list(islice(filter(str.strip, _lines_of(document)), _LINES_TO_DETECT_FROM))
    if document.suffix not in (".md", ".markdown") and _is_a_screen(opening):
        return Format.SCREEN
    return dialogue.recognise(opening) or Format.NOTES


def _is_a_screen(lines: Sequence[str]) -> bool:
    return chrome.shows_a_screen(lines) or boards.is_a_board(lines)
