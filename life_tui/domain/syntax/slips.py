"""Tells a mistyped word from another word."""


def is_slip(typed: str, meant: str) -> bool:
    """Whether one letter is missing, spare, wrong or out of place."""
    return typed != meant and not _shortened(typed, meant).isdisjoint(_shortened(meant, typed))


def _shortened(word: str, other: str) -> set[str]:
    if abs(len(word) - len(other)) > 1:
        return set()
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
