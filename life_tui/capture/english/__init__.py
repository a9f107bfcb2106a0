"""Everything that capture knows about English, as word lists and patterns without logic.

Patterns are only ever run on text of bounded length, which keeps capture linear in its input.
"""

import re


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def either(phrases: str) -> str:
    """One group that matches any of the comma-separated patterns, the longest first."""
    options = [" ".join(phrase.split()) for phrase in re.split(r",\s", phrases)]
    return f"(?:{'|'.join(sorted(options, key=len, reverse=True))})"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(pairs: str) -> dict[str, str]:
    """From comma-separated `key=value` pairs."""
    halves = (pair.split("=") for pair in pairs.split(","))
    return {key.strip(): " ".join(value.split()) for key, value in halves}
