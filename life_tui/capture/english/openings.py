"""What an opening is, and the pieces of grammar from which openings are put together."""

import re
from enum import Enum, auto
from typing import NamedTuple

from life_tui.capture.english import either, pattern
from life_tui.capture.policy import Cue, Stance


class Person(Enum):
    SPEAKER = auto()
    ADDRESSEE = auto()
    READER = auto()
    """Whom a mail is for. Said aloud, the same words are only about the room's needs."""
    NAMED = auto()
    ANYONE = auto()


class Sense(NamedTuple):
    """What the words of an opening mean."""

    person: Person
    cue: Cue
    stance: Stance = Stance.CONCRETE
    is_weak: bool = False
    """They are as often something else, so they count only before a verb that is known."""
    needs_a_date: bool = False

    @property
    def weakly(self) -> "Sense":
        return self._replace(is_weak=True)

    @property
    def if_dated(self) -> "Sense":
        return self._replace(is_weak=True, needs_a_date=True)

    @property
    def if_agreed(self) -> "Sense":
        return self._replace(is_weak=True, stance=Stance.HYPOTHETICAL)

    def of(self, action: str, *shapes: str) -> list["Opening"]:
        return [Opening(pattern(shape), self, action) for shape in shapes]

    def after(self, phrases: str, action: str = "{rest}") -> list["Opening"]:
        """The action is whatever follows one of the comma-separated phrases."""
        return self.of(action, rf"{either(phrases)},? {REST}")


class Opening(NamedTuple):
    pattern: re.Pattern[str]
    sense: Sense
    action: str
    """How to say what is to be done, from the pattern's groups."""


_ALSO = either("""
    also, still, really, just, definitely, actually, now, then, do, urgently, certainly, only,
    absolutely, therefore, both, all, each, first, totally, gladly, happily""")

ADVERBS = f"(?: {_ALSO})*"
MODAL = "(?:can|could|would|will|might)"
MUST = "(?:need to|have to|must|(?:have )?got to)"
NEEDS = rf"{ADVERBS} (?:(?:will )?needs?|(?:has|have) to|must|should|(?:is|are) to)(?: to)?"
IS = f"(?:'s| is| are){ADVERBS}"

ONLY_I = f"i{ADVERBS}"
I_AM = f"i am{ADVERBS}"
WE = f"(?:i|we){ADVERBS}"
WE_ARE = f"(?:(?:i am|we are){ADVERBS}|still)"
YOU = "you(?: (?:both|each|all|two|guys))?"
ANYONE = "(?:some(?:one|body)|any(?:one|body)|(?:one|either|any) of you)(?: else| here)?"

ARTICLE = r"(?:your|the|an?|those|that|some|two|three|copies)\b"
_NAMING = r"(?:[\w'&/£$€ -]|(?<=\d)[.,](?=\d)){2,50}?"  # it may hold an amount
THING = rf"(?P<thing>(?:the|my|our|your|that|this|these|those|all|\w+'s) {_NAMING})"
YOUR_THING = r"(?P<thing>your [\w'&/£$€., -]{2,50}?)"
BARE_THING = r"(?P<thing>(?!(?:i|we|you|he|she|they|it) |some|any|every|no)\w[\w'# -]{2,50}?)"

REST = r"(?P<rest>.+)"
ANY_REST = r"\b(?P<rest>.*)"
BY_WHEN = r"(?P<rest> (?:by|before|no later than|today|tomorrow)\b.*)"
DEED = rf"(?P<verb>\w+(?:ing|ed)|sent|paid|done|written|made|taken|put|set){ANY_REST}"
