"""Reads notes: prose, checkboxes, and lists under headings, in plain text or Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from life_tui.capture.conversation import Calendar, Conversation, Format, Setting, Utterance
from life_tui.capture.english import layout
from life_tui.capture.readers.stamps import day_written

_LONGEST_HEADING = 60
_SHORTEST_WRAPPED_LINE = 55
_BULLET = re.compile(r"(?:[-*+•◦–]|\d{1,3}[.)])\s+")
_CHECKBOX = re.compile(r"(?:\[(?P<mark>[ xX✓✔-]?)\](?!\()|[☐□]|(?P<tick>[☑☒✓✔✅]))\s*")
_EMPHASIS = re.compile(r"\*\*|`")
_HEADINGS = (
    (layout.ACTION_HEADING, Setting.ACTION_LIST),
    (layout.FINISHED_HEADING, Setting.FINISHED_LIST),
    (layout.REFERENCE_HEADING, Setting.REFERENCE),
)


def read_notes(lines: Sequence[str], calendar: Calendar) -> Conversation:
    utterances = []
    day, section, last_entry = None, Setting.PROSE, ""
    for number, line in enumerate(unwrapped(_own_words(lines))):
        is_heading = _is_heading(line)
        if is_heading or (number == 0 and _could_be_a_title(line)):
            day = day_written(line[:_LONGEST_HEADING], calendar) or day
        if is_heading:
            section = _section_under(line)
        elif section is not Setting.REFERENCE and _ends_the_list(line, last_entry):
            section = Setting.PROSE
        last_entry = "" if is_heading else line or last_entry
        if line and (not is_heading or section is Setting.PROSE):
            utterances.append(_entry(line, section)._replace(day=day))
    return Conversation(Format.NOTES, utterances)


def opens_a_list(line: str) -> bool:
    return _section_under(line.strip()) is not Setting.PROSE


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with those that were wrapped in mid-sentence joined again."""
    parts: list[str] = []
    for line in map(str.strip, lines):
        if parts and not _continues(parts[-1], line):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


def _continues(previous: str, line: str) -> bool:
    if not previous or not line or previous[-1] in ".?!:" or _is_entry(line):
        return False
    was_wrapped = len(previous) >= _SHORTEST_WRAPPED_LINE and line[0].islower()
    return was_wrapped or bool(layout.UNFINISHED.search(previous[-20:]))


def _own_words(lines: Iterable[str]) -> Iterator[str]:
    """Without quotations and code, in which "I" is not the writer."""
    in_code = False
    for line in map(str.strip, lines):
        if line.startswith("```"):
            in_code = not in_code
        elif not in_code and not line.startswith(">"):
            yield _EMPHASIS.sub("", line)


def _is_entry(line: str) -> bool:
    return bool(_BULLET.match(line) or _CHECKBOX.match(line))


def _could_be_a_title(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and not _is_entry(line)


def _is_heading(line: str) -> bool:
    is_marked = line.startswith("#") or line.endswith(":") or opens_a_list(line)
    return is_marked and _could_be_a_title(line)


def _section_under(heading: str) -> Setting:
    words = heading[: _LONGEST_HEADING + 1].strip("#*: ")
    return next((to for pattern, to in _HEADINGS if pattern.fullmatch(words)), Setting.PROSE)


def _ends_the_list(line: str, last_entry: str) -> bool:
    """A bulleted list ends at the first line with no bullet, and a bare one at a blank line."""
    if _is_entry(last_entry):
        return bool(line) and not _is_entry(line)
    return bool(last_entry) and not line


def _entry(line: str, section: Setting) -> Utterance:
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    if box := _CHECKBOX.match(line):
        line = line[box.end() :]
        is_ticked = (box["mark"] or "").strip() or box["tick"]
        section = Setting.FINISHED_LIST if is_ticked else Setting.ACTION_LIST
    if layout.STRUCK_OUT.search(line):
        section = Setting.FINISHED_LIST
    minuted = layout.MINUTED_SPEECH.match(line)
    if minuted and not layout.LABEL.fullmatch(minuted["name"]):
        return Utterance(line[minuted.end() :], minuted["name"], setting=section)
    return Utterance(line.lstrip("# "), setting=section)
