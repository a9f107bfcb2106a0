"""Weighs which title a phrase means: by its words first, and by meaning for those that are left."""

from collections.abc import Sequence

from life_tui.judge.local import words
from life_tui.judge.local.encoder import Encoder
from life_tui.judge.local.english import JOINING
from life_tui.judge.local.words import Term

NO_MATCH_WEIGHT = 0.5

_CLEARLY_BETTER_WORDS = 0.06
_CLEARLY_CLOSER = 0.06
_CLOSE_PARAPHRASE = 0.4
_CLOSE_WORD = 0.55


def weigh(phrase: str, titles: Sequence[str], encoder: Encoder | None) -> list[float]:
    """From 0 to 1 for each title. Those that may be meant weigh the same, and above no match."""
    terms = words.terms_of(phrase)
    if not terms:
        return [0.0] * len(titles)
    found = words.match(terms, titles)
    rows = [found.get(at, [0.0] * len(terms)) for at in range(len(titles))]
    scores = [words.coverage(terms, row) for row in rows]
    whole = [at for at, row in enumerate(rows) if not _missed(terms, row)]
    meant = _leaders(whole, scores, _CLEARLY_BETTER_WORDS)
    if encoder:
        scores = [
            blend(score, encoder.closeness(phrase, title))
            for score, title in zip(scores, titles, strict=True)
        ]
        if not meant:
            meant = _leaders(range(len(titles)), scores, _CLEARLY_CLOSER)
            if not all(_is_reworded(phrase, terms, rows[at], titles[at], encoder) for at in meant):
                meant = []
    return [1.0 if at in meant else score * 0.4 for at, score in enumerate(scores)]


def blend(coverage: float, closeness: float) -> float:
    """One measure, up to 1, of how alike a phrase and a title are in words and in meaning."""
    return 0.25 * coverage + 0.75 * closeness


def _leaders(among: Sequence[int], scores: Sequence[float], margin: float) -> list[int]:
    best = max((scores[at] for at in among), default=0)
    return [at for at in among if best - scores[at] < margin]


def _missed(terms: Sequence[Term], row: Sequence[float]) -> list[str]:
    return [
        term.word for term, found in zip(terms, row, strict=True) if term.is_needed and not found
    ]


def _is_reworded(
    phrase: str, terms: Sequence[Term], row: Sequence[float], title: str, encoder: Encoder
) -> bool:
    missed = _missed(terms, row)
    if any(not word.isalpha() or word in _names(phrase) for word in missed):
        return False
    if encoder.closeness(phrase, title) < _CLOSE_PARAPHRASE:
        return False
    if len(missed) == sum(term.is_needed for term in terms):
        return True
    spare = _spare(terms, title)
    return all(
        max((encoder.closeness(w, o) for o in spare), default=0) > _CLOSE_WORD for w in missed
    )


def _spare(terms: Sequence[Term], title: str) -> list[str]:
    return [
        word
        for word in words.fold(title).split()
        if word not in JOINING and not any(words.likeness(term.word, word) for term in terms)
    ]


def _names(text: str) -> set[str]:
    """The capitalised words after the first, unless they all are."""
    rest = [word for word in text.split()[1:] if word.casefold() not in JOINING]
    names = [word for word in rest if word.istitle() or word[:-2].istitle()]
    is_title_case = len(rest) > 2 and names == rest
    return set() if is_title_case else set(words.fold(" ".join(names)).split())
