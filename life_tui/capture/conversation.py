"""What a reader makes of a document: who said what, to whom, and when."""

from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from life_tui.domain.moments import Now


class Document(NamedTuple):
    text: str
    path: Path | None = None
    """None for standard input."""
    format: str | None = None
    """None if it is to be detected."""

    @property
    def name(self) -> str:
        return str(self.path or "standard input")


class Setting(Enum):
    """Where in its document an utterance stands."""

    PROSE = auto()
    ACTION_LIST = auto()
    """Behind an empty checkbox, or under a heading such as "Actions"."""
    FINISHED_LIST = auto()
    REFERENCE = auto()
    """In a recipe, an agenda or a wish list, whose imperatives bind nobody."""


class Utterance(NamedTuple):
    text: str
    speaker: str | None = None
    """None if the document does not say."""
    addressees: tuple[str, ...] = ()
    day: date | None = None
    """When it was said, if the document tells. "Tomorrow" counts from it."""
    setting: Setting = Setting.PROSE


class Conversation(NamedTuple):
    medium: str
    """What to call it in a Candidate's source, such as "chat"."""
    utterances: list[Utterance]


class Calendar(NamedTuple):
    """What it takes to read a date."""

    now: Now
    date_order: str | None = None

    def on(self, day: date | None) -> "Calendar":
        """The calendar as it was on that day, if one is given."""
        if day is None:
            return self
        return self._replace(now=Now.at(self.now.begins(day), self.now.zone))
