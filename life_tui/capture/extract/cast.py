"""Who speaks to whom. This is settled before any cue is read, since cues only say "I" or "you"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from life_tui.capture.conversation import Utterance
from life_tui.capture.english import cues, verbs
from life_tui.capture.policy import Owner

_ALWAYS_THE_USER = (["me"], ["you"])


class Voices(NamedTuple):
    """Whom "I" and "you" stand for."""

    speaker: Owner
    addressee: Owner
    counterpart: str | None
    """The one that the user is talking with."""


class Cast:
    """The people of one conversation, followed from turn to turn."""

    def __init__(self, utterances: Sequence[Utterance], my_names: Sequence[str]) -> None:
        self._mine = [words for name in my_names if (words := _words(name))]
        speakers = {said.speaker for said in utterances if said.speaker}
        self._others = {name for name in speakers if not self.is_user(name)}
        self._first_names = {word for name in self._others for word in _words(name)[:1]}
        self._speaker: str | None = None
        self._previous: str | None = None
        self._called: str | None = None
        self._narrator = Owner.USER

    def is_user(self, name: str) -> bool:
        words = _words(name)
        if words in _ALWAYS_THE_USER or words in self._mine:
            return True
        namesakes = [mine for mine in self._mine if mine[:1] == words[:1]]
        surnames = [mine[-1] for mine in namesakes if len(mine) > 1]
        if len(words) > 1 and surnames:
            return any(surname.startswith(words[-1]) for surname in surnames)
        return bool(namesakes)

    def knows(self, name: str) -> bool:
        words = _words(name)
        if not words or words in _ALWAYS_THE_USER:
            return False
        return name.startswith("@") or words[0] in self._first_names or self.is_user(name)

    def could_name(self, name: str) -> bool:
        """Whether the words are somebody's name, as far as their look and the cast can tell."""
        first = name.split()[0].casefold()
        is_a_word = any(first in known for known in _NOT_NAMES)
        return self.knows(name) or (name[0].isupper() and not is_a_word)

    def owner_called(self, name: str) -> Owner:
        if cues.THE_ROOM.fullmatch(name):
            return Owner.NOBODY
        return Owner.USER if self.is_user(name) else Owner.OTHER

    def enter(self, utterance: Utterance) -> None:
        """Move on to the next utterance. A name that was called holds for the speaker's turn."""
        if utterance.speaker != self._speaker:
            self._previous, self._speaker, self._called = self._speaker, utterance.speaker, None
        if utterance.speaker is None:
            self._called = None
        for name in utterance.addressees:
            if self._called is None or self.is_user(name):
                self._called = name

    def call(self, name: str, *, greets: bool = False) -> None:
        self._called = name
        if greets and self._speaker is None and self.is_user(name):
            self._narrator = Owner.OTHER  # a pasted message that says "Hi Sam" is not by Sam

    def voices(self) -> Voices:
        speaker = self.owner_called(self._speaker) if self._speaker else self._narrator
        if speaker is Owner.USER:
            return Voices(speaker, self._hearer_of_the_user(), self._partner())
        return Voices(speaker, self._hearer_of_another(), self._speaker)

    def _hearer_of_the_user(self) -> Owner:
        if self._called:
            return self.owner_called(self._called)
        return Owner.OTHER if self._speaker else Owner.USER  # notes are addressed to their writer

    def _hearer_of_another(self) -> Owner:
        if self._called:
            return self.owner_called(self._called)
        if len(self._others) <= 1 or (self._previous and self.is_user(self._previous)):
            return Owner.USER
        return Owner.NOBODY

    def _partner(self) -> str | None:
        if self._speaker is None:
            return None
        if self._called and self.owner_called(self._called) is Owner.OTHER:
            return self._called.lstrip("@")
        return next(iter(self._others)) if len(self._others) == 1 else self._previous


_NOT_NAMES = (cues.NOT_NAMES, verbs.FUNCTION_WORDS, verbs.TASK_VERBS, verbs.NOT_DOING)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
