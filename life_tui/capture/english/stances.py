"""The words that take the force out of a cue, and those that answer one."""

from life_tui.capture.english import either, pattern

_COURTESY = either(r"""
    you (?:can|could|like|want|don't mind|wouldn't mind|get|have|need|'re free), you're \w+,
    (?:that|it)(?:'s| is) (?:ok|okay|alright|all right|fine|not too), (?:that|it) (?:helps|works),
    (?:at all )?possible, so, needed""")
_CONDITION = rf"\b(?:if|unless|in case)\b(?! {_COURTESY})"

SUPPOSING = pattern(
    rf"{_CONDITION}|\b(?:maybe|perhaps|some ?day|one day|suppose|imagine|hopefully|ideally)\b"
    r"|\b(?:hope|wish|doubt|not sure|whether|when|once|until|what|how|why|where|guess)\W*$"
)
"""In the words before a cue."""
DENYING = pattern(r"\b(?:don't think|no way|never|not like|doesn't mean)\b[^,]*$")
REPORTING = pattern(r"\b(?:said|says?|told \w+|wrote|asked|thought|thinks|was like)\W*(?:that)?$")

HEDGED = pattern(
    r"^(?:maybe|perhaps|probably|possibly|might)\b"
    r"|\b(?:some ?day|one day|some ?time|at some point|eventually|one of these days|maybe)\b"
)
"""In the action itself."""
CONDITIONAL = pattern(rf"^(?!(?:ask|check|confirm|find out|test|let)\b).*{_CONDITION}")
NEGATED = pattern(r"^(?:not|never|no|don't|do not)\b")
BYGONE = pattern(r"^have (?:been|\w+ed|sent|done|left|lost|forgotten|got|had)\b")
FIGURE_OF_SPEECH = pattern(
    either(r"""
        let \w+ know(?! (?:about|the|which|what|by)\b), keep \w+ posted, (?:leave|drop) it,
        take (?:your word|a (?:break|nap|rain check|moment|step back)|it easy|care(?! of)|my time),
        (?:do|try) my best, give it a (?:go|try|miss), have (?:an?|some|the|fun|it|no)\b(?! look),
        get (?:going|over|used|there|some (?:sleep|rest)|back to (?:work|it|you$)), feel free,
        go(?: (?:to (?:bed|sleep)|home|with|for|ahead|now|first|next|on|back)|$), head, come, run$,
        catch (?:you|up$), talk (?:to you|soon|later), (?:call|text|ring) (?:me|us) (?:if|when|any),
        tell (?:you (?:what|this|later)|me), find (?:attached|enclosed|below), ignore, disregard,
        call it, make (?:it|do|sense), meet (?:you|me), order of, pay attention, sign off""")
    + r"(?!\w)"
)
PASSING = pattern(
    either(r"""
        (?:share|stop sharing) (?:\w+ )?screen, zoom (?:in|out), (?:un)?mute, speak up, scroll,
        repeat, hold on, hang on, start (?:with|by|off|us|the recording), begin, kick (?:\w+ )?off,
        hand (?:it |things )?(?:over|back) to \w+$, move (?:on|to the next), recap, explain, show,
        (?:walk|talk|take|run) (?:us|you|me|everyone) through, jump (?:in|on|off), pull (?:\w+ )?up,
        go (?:through|over) .*(?:quickly|briefly|first), make .* (?:bigger|larger|smaller|louder),
        elaborate, give (?:me|us) (?:a|one|two|five) (?:sec|second|min|minute|moment|quick)s?,
        (?:turn|switch) (?:on |off )?(?:my|your) (?:camera|mic), introduce (?:my|your)self,
        (?:pass|hand) (?:me )?the (?:mic|salt), drop off (?:now|early), wrap (?:\w+ )?up$""")
    + r"(?!\w)"
)
FROM_A_MANUAL = pattern(r"\byour?\b(?! way)")

_REPLY_LEAD = r"(?:\W|(?:oh|ah|um+|uh+|hmm+|well|actually|wait|sorry|ugh)\b)*"
ASSENT = pattern(
    _REPLY_LEAD
    + r"(?:(?:sure|yes|yep|yeah|yup|ok|okay|of course|no problem|np|absolutely|certainly)\b)|👍"
)
CALL_FOR_HANDS = pattern(r"\b(?:can|could|would|will) (?:you|(?:some|any)(?:one|body))\b")
"""Said to the room, this is taken by a mere "sure". "We should…" is not."""
VOLUNTEERING = pattern(
    r"\b(?:(?:^|(?<=[,.!] )|i'm |im )on it|will do|can do\W*$|leave (?:it|that|this) (?:with|to) me"
    r"|i(?:'ve)? got (?:it|this|that) covered|i(?:'ve)? got this|consider it done|happy to\W*$"
    r"|^i (?:can|will)\W*$|that's (?:mine|on me)|you'll have it)"
)
REFUSAL = pattern(
    rf"^{_REPLY_LEAD}(?:no|nope|nah)\b(?! (?:problem|probs?|worries|bother|sweat|rush))"
    r"|\b(?:can't|cant|cannot|won't(?= \w))"
    r"(?! (?:wait|forget|take long|be long|believe))\b"
    r"|\b(?:afraid not|rather not|not able|unable|not me|not my job|i'll pass|no time|too busy"
    r"|wish i could|(?:love|like) to,? but|unfortunately"
    r"|(?:i'm|i am|im) (?:away|swamped|off|out|on leave|on holiday)"
    r"|don't have (?:the )?(?:time|bandwidth|capacity)|(?:ask|try) \w+ instead|someone else)\b"
)
ALREADY_DONE = pattern(
    rf"^{_REPLY_LEAD}(?:(?:ok|yep|yes|all|it's|that's)\W+)?(?:done|sent|sorted|fixed|booked|paid)"
    r"(?: (?:it|them|that|already|now))*(?:[,.!]|\W*$)"
    r"|\b(?:already|just) (?:did|done|sent|\w+ed)(?: (?:it|that|them|this|one)\b|\W*$)"
    r"|\b(?:did|done|sent) (?:it|that|them) (?:already|yesterday|this morning|last)\b"
)
WITHDRAWAL = pattern(
    r"\b(?:never ?mind|nvm|(?:scratch|forget|ignore|cancel|disregard) (?:it|that)\b(?! \w)"
    r"|don't (?:bother|worry about (?:it|that))|no longer needed|not needed|no need\W*(?:$|[,.!])"
    r"|found (?:it|them)\b|(?:do|did) it myself)"
)
