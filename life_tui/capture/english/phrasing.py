"""How a sentence is cut up, and what a title can do without."""

from life_tui.capture.english import either, pattern

SENTENCE_END = pattern(
    r"(?<=[.?!])(?<!\b[dm]r\.)(?<!\b(?:ms|st|vs)\.)(?<!\bmrs\.)(?<!\b(?:e\.g|i\.e)\.) "
)
HESITATION = pattern(r",? \b(?:um+|uh+|erm?)\b,?|, (?:like|you know),")
QUOTED_SPEECH = pattern(r"[\"“][^\"“”]*\b(?:i|i'll|you|me)\b[^\"“”]*[\"”]")

PREAMBLE = pattern(
    "(?:"
    + either("""
        please, pls, kindly, just, also, still, then, quickly, definitely, really, actually, now,
        possibly, go ahead and, go and, make sure (?:to|i), be sure to, remember to, try (?:to|and),
        need to, have to, do me a favou?r and, happily, finally""")
    + ",? )*"
)
"""Between a cue and its verb."""
AND_THEN = pattern(r"(?:,? and(?: then| also)?|,? then|,) (?=\w)")
ASIDE = pattern(
    r"[;!?]| [-–—] |—| \((?:i|it|we|they)\b"
    r"|,? \b(?:because|cos|cause|since (?:i|we|it|you)|so|but|though|otherwise|as (?:i|we|it)|which"
    r"|if (?:you|that|it|possible|needed|at all))\b"
    r"|(?:,| and|, and) (?:i|we|you|he|she|they|it|that|there|no|thanks|thx|if"
    r"|\w+(?: will| is| can|'ll|'s (?:got|going|\w+ing)))\b"
)
"""From here on, the sentence no longer says what to do."""
TIMING = pattern(
    r",? \b(?:(?:when(?:ever)?|once|as soon as|before|after|while) (?:i|you|we|it|they|he|she)\b.*"
    r"|on (?:the|my|your) way(?: \w+)?$|after (?:lunch|this|that|the call|standup|work)$)"
)
PADDING = pattern(
    r"(?:[\s,.:…(-]|\(\W*\)|[^\w\s)\]\"'”%+#/]|\b"
    + either("""
        please, pls, plz, thanks, thank you, thx, for (?:me|us|you), asap, later, soon, afterwards,
        too, as well, then, (?:right )?now, right away, shortly, first thing, real quick, myself,
        (?:this|next) (?:week|month|weekend), (?:over|at) the weekend, at the latest, lol, ok""")
    + r")$"
)
DATES_THE_TASK = pattern(r"\b(?:by|due|that'll be|have it|need (?:it|them)|remind me)\b")
"""Beside an action, a date is its deadline only in the company of one of these."""

POINTER = pattern(
    r"\b(?:it|them|(?:that|this|those|these|some|one)(?: one)?"
    r"(?= (?:up|out|off|to|for|over)\b|$))\b"
)
TOPIC = pattern(
    r"(?:\b(?:out of|low on) |\b(?=(?:the|my|our|your) ))"
    r"(?P<topic>(?:(?:the|my|our|your) )?(?:[\w'-]+ ){0,2}?[\w'-]+)"
    r"(?=[,.?!]|$| (?:is|are|was|has|have|needs?|keeps?|looks?|\w+ed|expires|still|yet|by|for|to|in"
    r"|on|at|from|and|again|today|tomorrow)\b)"
)
"""What a later "it" may stand for."""

ME = pattern(r"\b(?:me|us)\b")
MY = pattern(r"\bmy\b")
YOU = pattern(r"\b(?:you|u)\b")
YOUR = pattern(r"\byour\b")
INFLECTION = pattern(r"(?:ing|ed)$")
