"""What an "it" or a "that" stands for: the thing that was last spoken of."""

from collections.abc import Iterable
from itertools import takewhile

from life_tui.capture.english import phrasing, verbs
from life_tui.capture.extract.titles import is_past, key_words

_LONGEST_TOPIC = 4
_SMALL = verbs.FUNCTION_WORDS | verbs.TIME_WORDS
_POINTING = ("this", "that", "these", "those", "a", "an", "some")


def topic_of(sentence: str) -> str | None:
    """The first thing that the sentence names, as in `the gas bill`."""
    first = phrasing.NAMED_FIRST.match(sentence := sentence.strip())
    if first and not any(map(_is_small, first["words"].split())):
        return first["words"]
    for start in phrasing.TOPIC.finditer(sentence):
        phrase = " ".join(_noun_phrase(start["words"].split()))
        is_a_person = phrasing.SOMEBODY.fullmatch(phrase) or phrasing.ARTICLE.match(
            start["words"], len(phrase)
        )
        if key_words(phrase) and not is_a_person:
            return f"{_definite(start['determiner'] or '')} {phrase}".strip()
    return None


def _definite(determiner: str) -> str:
    if "'" in determiner:
        return determiner
    return "the" if determiner.casefold() in _POINTING else determiner.casefold()


def first_topic(sentences: Iterable[str]) -> str | None:
    return next(filter(None, map(topic_of, sentences)), None)


def subject_as_topic(subject: str) -> str | None:
    subject = subject[:60].strip(" ?!.")
    return None if phrasing.EMPTY_SUBJECT.fullmatch(subject) else subject


def _noun_phrase(words: list[str]) -> list[str]:
    """With what it is of or for, if that is a thing too: `draft of the grant report`."""
    head = _until_the_verb(words)
    match words[len(head) :]:
        case ["of" | "for" as joint, "the" | "our" | "my" | "your" as article, *rest] if head:
            link = [joint, article]
        case ["of" as joint, *rest] if head:
            link = [joint]
        case _:
            return head
    tail = _until_the_verb(rest)
    return [*head, *link, *tail] if tail else head


def _until_the_verb(words: list[str]) -> list[str]:
    if not words or _is_small(words[0]):
        return []
    return [words[0], *takewhile(_goes_on, words[1:_LONGEST_TOPIC])]


def _is_small(word: str) -> bool:
    return word.casefold() in _SMALL or word in "-&/"


def _goes_on(word: str) -> bool:
    return not (_is_small(word) or is_past(word) or phrasing.ENDS_A_TOPIC.fullmatch(word))
