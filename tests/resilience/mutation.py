"""Strategies that spoil good input the ways that editors, other programs and bad luck do."""

import re

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.resilience.effort import SEED, SOAK

NUMBERS = [
    *("0", "00", "-1", "1", "2", "13", "24", "31", "60", "99", "366", "0001", "9999", "99999999"),
    *("9" * 19, "9" * 5000, "1e9", "1.5", "nan", "²", "٣", "①"),
]
ODDITIES = [
    *"\0\t\r\n\x1b\x85\u2028\ufeff\uffff\u0301\u202e İſßK😀\"'\\:;,=-+~#!@<>[]()*/.^%{}",
    "",
]


def fuzz(examples, *strategies):
    def decorate(test):
        effort = settings(max_examples=examples * SOAK, suppress_health_check=list(HealthCheck))
        return seed(SEED)(effort(given(st.tuples(*strategies))(test)))

    return decorate


def phrases(*pieces):
    """Pieces of a grammar, and what does not belong in it, in any order."""
    own = st.sampled_from(pieces)
    piece = st.one_of(own, own, own, st.sampled_from(NUMBERS), st.sampled_from(ODDITIES))
    return st.lists(piece, min_size=1, max_size=6).map("".join)


@st.composite
def mutated(draw, samples, *pieces):
    """One of the samples after a few edits, each to a word, a number or a line."""
    text = samples[draw(st.integers(0, len(samples) - 1))]
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 4))):
        pattern, replacements = chance.choice(
            [
                (r"\d+|$", NUMBERS),
                (r"\d\d?|$", NUMBERS),
                (r"\w+|\W|$", [*ODDITIES, *pieces]),
                (r"\b|$", [*ODDITIES, *pieces]),
                (r"(?m)^", [f"{piece}\n" for piece in pieces]),
                (r".*\n|$", ["", *chance.choice(samples).splitlines(keepends=True)]),
            ]
        )
        start, end = chance.choice(list(re.finditer(pattern, text))).span()
        text = text[:start] + chance.choice(replacements) + text[end:]
    return text
