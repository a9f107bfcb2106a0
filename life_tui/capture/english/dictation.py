"""The few shapes that dictation takes at their word. Each must make up a whole sentence."""

from life_tui.capture.english import either, pattern, words
from life_tui.capture.english.times import ANY_TIME

_FILLER = either("""
    ok, okay, so, oh, and, also, um+, uh+, right, well, yes, yeah, sure, alright, then, please,
    actually, by the way, hey(?: life| siri| google)?, life, alexa""")
_TASK = "(?:task|to-?do|to do|reminder)"
_PLEASE = "(?:(?:can|could|would) you (?:please )?)?"
_WILL = either("""
    'll, \\x20will, 'm going to, \\x20am going to, 'm gonna, \\x20need to, \\x20have to,
    \\x20must, 've got to, \\x20have got to, \\x20promise to""")

SENTENCE_END = pattern(
    r"(?<=[.!?])(?<!\b[dm]r\.)(?<!\bm[s]\.)(?<!\bmrs\.)(?<!\b[ap]\.m\.)\s+|\n"
    r"|,? and (?=(?:also )?(?:remind me|add a task|i'll|i will)\b)"
)
QUOTATION = pattern(r"[\"“][^\"“”]{0,400}\b(?:i|me)\b[^\"“”]{0,400}[\"”]")
OPENING = pattern(rf"(?:{_FILLER}\b[,.!]? )*")
CLOSING = pattern(r"(?:,? (?:please|thanks|thank you|will you))?[.!?\s]*$")

COMMANDS = tuple(
    map(
        pattern,
        (
            rf"{_PLEASE}remind me (?:to|that i (?:need|have) to) (?P<when>)(?P<action>.+)",
            rf"{_PLEASE}(?:remind me|set a reminder(?: for)?) (?P<when>.{{3,40}}?),? to "
            r"(?P<action>.+)",
            r"(?P<when>.{3,30}?),? remind me to (?P<action>.+)",
            rf"{_PLEASE}(?:(?:add|create|make|set) (?:an?|another) (?:new )?|add |new ){_TASK}"
            r"(?: ?[:,]| to(?! (?:my|the) )| called| named|(?= (?!for|to|is|was)))"
            r" (?P<when>)(?P<action>.+)",
            rf"{_PLEASE}(?:add|put) (?P<action>.+) (?:to|on) my (?:{_TASK}s?(?: list)?|list)"
            r"(?: for)?(?P<when>.*)",
            r"(?:to-?do ?:|note to self ?[:,]) (?P<when>)(?P<action>.+)",
        ),
    )
)
COMMITMENT = pattern(rf"(?:(?P<when>.{{3,30}}?),? )??i{_WILL} (?:also |definitely )?(?P<action>.+)")
"""`when`, here and in a command, counts only if it is nothing but a date."""

DOUBT = pattern(
    r"\b(?:if|unless|maybe|perhaps|probably|possibly|hopefully|might|try|or|not|never|whether"
    r"|guess|think|suppose|depending|provided|assuming|kidding|joking|haha|lol|said|says)\b|n't\b"
)
TAKING_BACK = pattern(
    r"\b(?:never ?mind|(?:scratch|cancel|forget|ignore|strike|delete) (?:that|it)|just kidding"
    r"|on second thoughts?|no need|already (?:did|done))\b|^(?:actually|wait),? (?:no|don't)\b"
)
_SECOND_THOUGHT = either("""
    no, nope, sorry, wait, actually, rather, oops, whoops, correction, hang on, hold on, my bad,
    my mistake""")
_AMENDING = either(r"""
    i meant?, or rather, no wait, wait no, instead(?! of), (?:that|it) should (?:be|have been),
    (?:make|change|move|push|switch) (?:that|it)(?= to\b), make that,
    (?:that's|that is) (?:wrong|not right)""")
_AROUND_A_TIME = either("""
    on, at, by, for, the, or, not, maybe, then, it's, it is, is, would be, works, better, make it,
    do it, let's, say, do, ok, okay, oh, um+, uh+, er+m?, hm+, well, please""")
_PAUSE = r"[,.;:!…—\N{EN DASH}-]"
_GAP = rf"(?:\s|{_PAUSE})+"
_A_TIME = rf"(?:{_AROUND_A_TIME}{_GAP})*{ANY_TIME}\b"

CORRECTING = pattern(rf"\b{_AMENDING}\b|^(?:oh,? )?(?:no|wait|correction)(?:{_PAUSE}|$)")
"""Wherever it stands, it puts right what went before."""
SELF_CORRECTION = pattern(
    rf"\b{_AMENDING}\b|{_PAUSE} ?{_SECOND_THOUGHT}(?: ?{_PAUSE}| not\b)"
    rf"|\b{ANY_TIME}{_GAP}(?:{_SECOND_THOUGHT}|make it|not|um+|uh+|er+m?)\b"
    rf"|\b{_SECOND_THOUGHT}{_GAP}{_A_TIME}"
)
"""Inside a task, where "say sorry to Ann" corrects nothing and "Joe, sorry, Ann" does."""
RETHINKING = pattern(rf"(?:{_FILLER}{_GAP})*{_SECOND_THOUGHT}\b")
AFTERTHOUGHT = pattern(
    rf"^(?:{_AROUND_A_TIME}{_GAP})*(?:{_SECOND_THOUGHT}|not|make it)\b"
    rf"|^{_A_TIME}(?:{_GAP}(?:{_AROUND_A_TIME}|{_SECOND_THOUGHT}|{ANY_TIME}))*\W*$"
)
"""After a task, a sentence that is no task: "Sorry, Ann." or only "Friday, then."."""
POINTER = pattern(r"^\w+ (?:\w+ )?(?:it|them|you)\b|^\w+ (?:this|that)$")
ASIDE = pattern(r",? (?:because|so that|so i)\b.*")
AND = pattern(r",? and (?:then |also )?")
ANYTHING_VERBS = words("""
    do drive get give go help learn let look make move plan read run speak start take talk tell
    turn walk work""")
"""These make a task only with a definite object: "take the car in", but not "take a nap"."""
DEFINITE = words("the my our")
