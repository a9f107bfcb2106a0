"""Follows items through a conversation, in which they are taken, refused, passed on or dropped."""

from typing import NamedTuple

from life_tui.capture.english import stances, verbs
from life_tui.capture.extract.item import Item
from life_tui.capture.extract.titles import points_back, topic_words, verb_of
from life_tui.capture.policy import Cue, Owner, Stance
from life_tui.domain.moments import Moment

_TURNS_IN_MIND = 4
_ITEMS_IN_MIND = 8


class _Mention(NamedTuple):
    position: int
    turn: int
    speaker: str | None
    is_answered: bool = False


class Thread:
    """The items so far, of which only the latest few can still be answered."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._recent: list[_Mention] = []
        self._turn = 0
        self._speaker: str | None = None

    def enter(self, speaker: str | None) -> None:
        """In notes, where nobody answers, only the same line can take an item back."""
        self._turn += speaker != self._speaker
        self._speaker = speaker
        since = self._turn - _TURNS_IN_MIND
        self._recent = [said for said in self._recent if speaker and said.turn >= since]

    def add(self, item: Item) -> None:
        if item.signals.stance is Stance.CONCRETE:
            mention = _Mention(len(self.items), self._turn, self._speaker)
            self._recent = [*self._recent[-_ITEMS_IN_MIND:], mention]
        self.items.append(item)

    def hear(self, sentence: str, speaker: Owner, due: Moment | None) -> None:
        """Apply a sentence that may be a reply, such as "sure", "I can't" or "never mind"."""
        if stances.WITHDRAWAL.search(sentence):
            self._settle(self._recent[-1:], Stance.WITHDRAWN)
        elif stances.ALREADY_DONE.search(sentence):
            self._settle(self._recent[-1:], Stance.PAST)
        elif stances.REFUSAL.search(sentence):
            self._settle(self._put_to(speaker), Stance.REFUSED)
        elif stances.VOLUNTEERING.search(sentence):
            self._give(self._put_to(speaker) or self._put_to(Owner.NOBODY)[-1:], speaker, due)
        elif stances.ASSENT.match(sentence):
            self._give(self._put_to(speaker) or self._calls_for_hands()[-1:], speaker, due)

    def take_up(self, item: Item) -> bool:
        """If the item only takes up an earlier one, as "I'll do that" does, merge the two."""
        for mention in reversed(self._recent):
            if self._is_the_same(item, mention):
                self._give([mention], item.signals.owner, item.due)
                return True
        return False

    def expects_a_reply(self) -> bool:
        return bool(self._recent)

    def _is_the_same(self, item: Item, mention: _Mention) -> bool:
        earlier, verb = self.items[mention.position], verb_of(item.title)
        if item.signals.owner is Owner.NOBODY or item.signals.cue is Cue.COMMAND:
            return False
        same_verb = verb == verb_of(earlier.title)
        is_free = earlier.signals.owner in (item.signals.owner, Owner.NOBODY)
        answers_it = is_free and mention.speaker != self._speaker
        topic = topic_words(item.title)
        if points_back(item.title) or not topic:
            stands_in = verb in verbs.STAND_INS and earlier.signals.owner is not Owner.NOBODY
            return same_verb or answers_it or stands_in
        is_open = earlier.signals.owner is not Owner.NOBODY
        return is_open and topic <= topic_words(earlier.title) and (same_verb or answers_it)

    def _put_to(self, owner: Owner) -> list[_Mention]:
        """What others have asked of that owner, and the owner has not yet answered."""
        return [
            mention
            for mention in self._recent
            if (signals := self.items[mention.position].signals).owner is owner
            and signals.cue is Cue.REQUEST
            and mention.speaker != self._speaker
            and not mention.is_answered
        ]

    def _calls_for_hands(self) -> list[_Mention]:
        return [
            mention
            for mention in self._put_to(Owner.NOBODY)
            if stances.CALL_FOR_HANDS.search(self.items[mention.position].evidence)
        ]

    def _settle(self, mentions: list[_Mention], stance: Stance) -> None:
        for mention in mentions:
            item = self.items[mention.position]
            self.items[mention.position] = item._replace(
                signals=item.signals._replace(stance=stance)
            )

    def _give(self, mentions: list[_Mention], owner: Owner, due: Moment | None) -> None:
        for mention in mentions:
            item = self.items[mention.position]
            signals = item.signals._replace(owner=owner, stance=Stance.CONCRETE)
            self.items[mention.position] = item._replace(signals=signals, due=due or item.due)
            answered = mention._replace(is_answered=mention.speaker != self._speaker)
            self._recent[self._recent.index(mention)] = answered
