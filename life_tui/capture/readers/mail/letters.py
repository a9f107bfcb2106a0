"""A letter as utterances: the sender's own, each after the quotation that it answers."""

from collections.abc import Sequence

from life_tui.capture.conversation import Calendar, Setting, Utterance
from life_tui.capture.readers import notes, wrapping
from life_tui.capture.readers.mail.closing import without_closing
from life_tui.capture.readers.mail.history import Letter, Passage, is_same_person, passages

_GENERATIONS = 3
"""A mail, the one that it answers, and the one before. Older ones explain nothing more."""
_UNKNOWN_SENDER = "the sender"


def utterances_of(letter: Letter, calendar: Calendar, generation: int = 1) -> list[Utterance]:
    found = [
        Passage(quotation, without_closing(lines, letter.envelope.sender))
        for quotation, lines in passages(letter, calendar)
    ]
    utterances = []
    for quotation, lines in _in_order_of_writing(found):
        if quotation and generation < _GENERATIONS:
            utterances += context_of(letter, quotation, calendar, generation)
        utterances += _own(letter, lines)
    return utterances


def context_of(
    letter: Letter, earlier: Letter, calendar: Calendar, generation: int = 1
) -> list[Utterance]:
    """What people forward to themselves is not context: it is the message."""
    utterances = utterances_of(earlier, calendar, generation + 1)
    sender, to, _ = letter.envelope
    is_to_self = bool(to) and all(is_same_person(sender, person) for person in to)
    if is_to_self and (earlier.is_forwarded or letter.is_forwarded):
        return utterances
    return [said._replace(setting=Setting.QUOTED) for said in utterances]


def _in_order_of_writing(found: list[Passage]) -> list[Passage]:
    """A reply that was written above its quotation came after it."""
    answered = len(found)
    while answered and not any(map(str.strip, found[answered - 1].lines)):
        answered -= 1
    return found[answered:] + found[:answered]


def _own(letter: Letter, lines: Sequence[str]) -> list[Utterance]:
    envelope = letter.envelope
    speaker = envelope.sender.label or _UNKNOWN_SENDER
    addressees = tuple(person.label for person in envelope.to)
    return [
        Utterance(entry.text, speaker, addressees, letter.day, entry.setting, envelope)
        for entry in notes.entries(lines, wrapping.in_a_letter)
    ]
