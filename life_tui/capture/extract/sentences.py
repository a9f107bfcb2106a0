"""Cuts text into sentences, and puts a sentence into the plain words that the cues expect."""

import re
from collections.abc import Iterator
from functools import lru_cache

from life_tui.capture.english import phrasing, spellings

LONGEST_SENTENCE = 400

_STRETCH = re.compile(rf"\S.{{0,{LONGEST_SENTENCE - 1}}}(?= |$)|\S{{{LONGEST_SENTENCE}}}")


def sentences(text: str) -> Iterator[str]:
    """None is longer than `LONGEST_SENTENCE`, so no later pattern can take long."""
    for sentence in phrasing.SENTENCE_END.split(" ".join(text.split())):
        yield from _STRETCH.findall(sentence)


def plain(sentence: str) -> str:
    """`um, I'll, I'll ring u` becomes `um, I will ring you`."""
    sentence = spellings.MISSING_APOSTROPHE.sub("I will", phrasing.HESITATION.sub("", sentence))
    return phrasing.STUTTER.sub(
        r"\1", spellings.WORD.sub(lambda word: _spelled_out(word[0]), sentence)
    )


@lru_cache(maxsize=4096)
def _spelled_out(word: str) -> str:
    is_an_initialism = word.isupper() and len(word) < 3
    if not is_an_initialism and (spelling := spellings.PLAIN.get(word.casefold())):
        return spelling
    parts = spellings.CONTRACTION.fullmatch(word)
    ending = spellings.ENDINGS.get(parts[2].casefold()) if parts else None
    return f"{parts[1]} {ending}" if parts and ending else word
