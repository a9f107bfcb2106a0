"""Which words may differ between two ways of naming one task."""

from life_tui.capture.english import pattern, words

SAME_DEEDS = tuple(
    map(
        words,
        (
            "call phone ring",
            "buy get grab order pick purchase",
            "collect fetch get pick",
            "email forward mail post send share submit",
            "file hand submit",
            "complete do draft finalise finalize finish prepare write",
            "book reserve schedule",
            "fix mend repair",
            "pay settle",
            "answer reply respond",
            "check read review",
        ),
    )
)
ENDINGS = words("done finished complete completed sorted handled dealt taken")
"""These say that a thing is done, whatever there was to do to it."""
ARRIVALS = words("got received arrived thanks thank")
"""These say that it was sent."""
PARTICLES = words("on off in out up down")
UNDERSTOOD = words("account appointment bill booking deadline membership subscription task")
"""After another noun these add nothing: "the Netflix subscription" is Netflix."""
OWNING = pattern(r"\b(?:my|our)(?: own)? ")
ARTICLES = words("a an the my our")
