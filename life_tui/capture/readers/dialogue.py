"""Reads chat logs and transcripts, in which each turn names its speaker."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from life_tui.capture.conversation import Calendar, Conversation, Format, Utterance
from life_tui.capture.english import layout
from life_tui.capture.readers import notes
from life_tui.capture.readers.stamps import NUMERIC_DATE, day_written, with_order_of

_LONGEST_PREFIX = 120
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[AaPp][Mm])?Z?"
_STAMP = rf"[\[(]?(?:(?P<date>{NUMERIC_DATE})[,T ]{{1,3}})?(?P<clock>{_CLOCK})[\])]?"
_NAME = r"(?P<name>[^\W\d][\w.'-]*(?: [\w.'-]+){0,3}?)(?: \([^\d()]+\))?"
_SHAPES = tuple(
    re.compile(shape)
    for shape in (
        rf"(?:{_STAMP} +)?<[ @+]?{_NAME}> ",
        rf"(?:{_STAMP}(?: [-–])? +)?[*@~]*{_NAME}\** ?:\**(?: |$)",
        rf"{_NAME} +{_STAMP}:(?: |$)",
        rf"{_NAME},? +(?:[-–—] )?(?:(?:Today|Yesterday) at )?{_STAMP}$",
    )
)


class _Turn(NamedTuple):
    speaker: str
    date: str
    clock: str
    lines: list[str]


def read_chat(lines: Sequence[str], calendar: Calendar) -> Conversation:
    return Conversation(Format.CHAT, _utterances(lines, calendar))


def read_transcript(lines: Sequence[str], calendar: Calendar) -> Conversation:
    return Conversation(Format.TRANSCRIPT, _utterances(lines, calendar))


def recognise(lines: Sequence[str]) -> str | None:
    """`chat` or `transcript` if these lines, none of them blank, are mostly people talking."""
    turns = [turn for line in lines if (turn := _turn(line))]
    if not turns or not _are_a_dialogue(turns, lines):
        return None
    return "transcript" if _sound_transcribed(turns) else "chat"


def _are_a_dialogue(turns: Sequence[_Turn], lines: Sequence[str]) -> bool:
    if sum(bool(turn.clock) for turn in turns) > 1:
        return True
    if notes.opens_a_list(lines[0]):
        return False
    someone_speaks_twice = len({turn.speaker for turn in turns}) < len(turns)
    return len(turns) * (5 if someone_speaks_twice else 2) >= len(lines)


def _sound_transcribed(turns: Sequence[_Turn]) -> bool:
    """Recorders count time from zero and write whole sentences; people who type do neither."""
    if turns[0].clock:
        return turns[0].clock.startswith(("00:", "0:"))
    speakers = {turn.speaker for turn in turns}
    return len(speakers) > 2 and all(re.match(r"[A-Z].*[.?!]$", turn.lines[0]) for turn in turns)


def _utterances(lines: Sequence[str], calendar: Calendar) -> list[Utterance]:
    turns = [_Turn("", "", "", [])]
    for line in lines:
        if turn := _turn(line):
            turns.append(turn)
        else:
            turns[-1].lines.append(line)
    preamble, *turns = turns
    stamps = dict.fromkeys(turn.date for turn in turns if turn.date)
    calendar = with_order_of(stamps, calendar)
    days = {stamp: day_written(stamp, calendar) for stamp in stamps}
    days[""] = day_written(" ".join(preamble.lines)[:_LONGEST_PREFIX], calendar)
    return notes.read_notes(preamble.lines, calendar).utterances + [
        Utterance(text, turn.speaker, day=days[turn.date])
        for turn in turns
        for text in notes.unwrapped(turn.lines)
    ]


def _turn(line: str) -> _Turn | None:
    line = line.strip()
    for shape in _SHAPES:
        match = shape.match(line, 0, _LONGEST_PREFIX)
        if match and _is_a_name(match["name"]):
            said = line[match.end() :].strip()
            return _Turn(match["name"], match["date"] or "", match["clock"] or "", [said])
    return None


def _is_a_name(words: str) -> bool:
    first, *others = words.split()
    capitalised = not others or not (first[0].islower() or others[-1][0].islower())
    return capitalised and not layout.LABEL.fullmatch(words)
