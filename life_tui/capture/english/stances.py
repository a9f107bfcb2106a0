"""The words that take the force out of a cue."""

from life_tui.capture.english import either, pattern

_COURTESY = either(r"""
    you (?:can|could|like|want|(?:do|would) not mind|get|are|have(?! any)|would|agree|find time),
    (?:that|it) is (?:ok|alright|all right|fine|not too|easier|any help),
    (?:that|it) (?:helps|works),
    (?:they|it|that|this|everything|all) (?:is|are|looks?) (?:ok|good|right|fine|correct),
    available, (?:at all )?possible, so, not, needed, (?:nobody|no one) (?:else|minds|objects)""")
_CONDITION = r"\b" + either(rf"""
    (?:if|unless|in case|in the event)\b(?! {_COURTESY}), ^should (?:you|the|there|any\w*|it)\b""")

SUPPOSING = pattern(
    rf"{_CONDITION}|\b(?:maybe|perhaps|some ?day|one day|suppose|imagine|in theory|next time)\b"
    r"|\b(?:normally|usually|sometimes|every time|whenever (?:i|we)|in an ideal world|for example"
    r"|one of these days|at some point|eventually|in future|going forward|when i (?:retire|win))\b"
    r"|\b(?:hope|wish|doubt|not sure|whether|when|once|until|what|how|why|where|before|like)\W*$"
)
"""In the words before a cue."""
DENYING = pattern(r"\b(?:do not think|no way|never(?! mind)|not like|does not mean)\b[^,]*$")
REPORTING = pattern(
    r"(?<!\bi )\b(?:said|says?|saying|told(?: \w+){1,2}|wrote|asked|thought|thinks|was like|goes)"
    r"\W*(?:that)?$"
    r"|\b(?:told|said|thought)(?: \w+){0,3},$"
)
BOILERPLATE = pattern(
    either(r"""
        (?:any|further|have) (?:\w+ )?(?:questions|queries|concerns|problems|issues|trouble),
        need (?:anything|any|more|further|help), anything else, hesitate, in error, by mistake,
        intended recipient, unsubscribe, opt out, for your records, the environment, click here,
        for (?:more|further|additional) (?:info\w*|details), to (?:learn|find out) more,
        our (?:app|website|newsletter|survey|privacy), \d+% off, free (?:trial|shipping|delivery),
        limited time, (?:like and )?subscribe, promo code, can (?:help|be of), address book,
        safe (?:list|senders?), ensure (?:\w+ )?delivery, addressee""")
    + r"\b"
)
"""The small print and the sales talk that ask for things without meaning it."""

HEDGED = pattern(
    r"^(?:probably|possibly|might|likely|eventually|always|usually|often|never)\b"
    r"|\b(?:some ?day|one day|some ?time(?! (?:this|next|\w+day|tom|on|before))|eventually"
    r"|at some (?:point|stage)(?! (?:this|next|today|tom|before))|one of these days|maybe"
    r"|next (?:time|year)|in (?:the )?future|from now on|more often|every (?:day|morning|time)"
    r"|in general|as a rule|(?:more|less)\W*$|when i (?:retire|win))\b"
)
"""In the action itself."""
CONDITIONAL = pattern(
    rf"^(?!(?:ask|check|confirm|find out|test|let|tell|advise)\b)"
    rf"(?!.* (?:see|ask|check|know|determine|out) if).*{_CONDITION}"
)
NEGATED = pattern(r"^(?:not|never|no|do not)\b")
BYGONE = pattern(r"^have (?:been|\w+ed|sent|done|left|lost|forgotten|got|had)\b")
FIGURE_OF_SPEECH = pattern(
    either(r"""
        let (?:you|them|him|her|everyone)(?: all)? know(?! (?:about|the|which|by)\b),
        let (?!.*\b(?:know|have|in|out)\b)\w+,
        let (?:me|us) know (?:how (?:it|things|you get)|when you (?:get|are|arrive|land)),
        let (?:me|us) know if (?:not|so|i|there|anything|(?:that|this|it) (?:helps|is|does)),
        keep \w+ posted, drop it, leave (?:it|you|that|now|early|at|for|in|soon|work|the office),
        take (?:your word|an? (?:break|nap|rain check|moment|step back|seat|guess|day|taxi|cab)),
        take (?:it easy|care(?! of)|(?:my|your) time|note|that as),
        take the (?:train|bus|stairs|blame|hint),
        (?:do|try) (?:my best|better|what|anything|without|me a), give it a (?:miss|rest|think),
        get (?:going|over|used|there|in(?! touch)|home|by|better|lost|out of|well|fired|ready$),
        get (?:some (?:sleep|rest)|back to (?:work|it)), feel free, run(?: late)?$,
        catch (?:you|up$), talk (?:to you|soon|later), speak (?:soon|later),
        tell me (?:about|more|how|why), tell (?:you (?:what|this|later|that|all)),
        (?:call|text|ring|message) (?:me|us|you) (?:if|when|any|later),
        find (?:attached|enclosed|below), (?:add|mention) that, get (?:more|enough) \w+$,
        (?:grab|get|save) (?:us|you) a (?:table|seat|spot), call me (?:crazy|old),
        take the next step, take (?:\w+ ){1,3}(?:once|twice|\w+ times) a day,
        find (?:\w+ ){1,4}(?:attached|enclosed|below), accept (?:my|our), call it, meet (?:you|me),
        make (?:it|do|sense|a note|an exception|time|no|my way), order of, pay attention, sign off$,
        (?:give|send|pass on) (?:\w+ )?(?:my|our) (?:love|best|regards|thanks),
        look (?:forward|out|like), (?:check|look) (?:out )?(?:this|it) out, cross (?:that|my),
        hand it to, thank (?:you|me|your), drive (?:safe|careful)\w*, work (?:from|late|remotely),
        learn to, start (?:over|afresh), put (?:the kettle on|my feet|it (?:this|that) way|up with),
        save you a, turn in$,
        (?:grab|get|make|have) (?:a |some )?(?:coffee|tea|lunch|drink|bite|snack|water|seat)$,
        help (?:yourself|you with (?:that|anything)), do (?:the same|likewise), point out""")
    + r"(?!\w)"
)
PASSING = pattern(
    either(r"""
        (?:share|stop sharing) (?:\w+ )?screen, zoom (?:in|out), (?:un)?mute, speak up, scroll,
        hang on, start (?:with|by|off|us|(?:the )?recording|sharing|the meeting), begin, recap,
        kick (?:\w+ )?off, hand (?:it |things )?(?:over|back)(?: to \w+)?$, move (?:on|to the next),
        explain, show, play devil's advocate, take the (?:first|next) \w+, clarify what, talk about,
        give (?:you|us) (?:some|a bit of) \w+, tell (?:me|us) (?:what|when|where|who|if),
        sum (?:\w+ )?up, (?:walk|talk|take|run) (?:us|you|me|everyone) through, jump (?:in|on|off),
        (?:pull|bring) (?:\w+ )?up, .*(?:quickly|briefly|for a (?:sec|second|moment|minute)),
        make .* (?:bigger|larger|smaller|louder), elaborate, introduce (?:my|your)self,
        give (?:me|us) (?:a|one|two|five) (?:sec|second|min|minute|moment|quick)s?,
        remind (?:me|us),
        give (?:us|you|everyone|it) (?:an?|the|another) (?:\w+ )?(?:update|overview|minute|summary),
        (?:turn|switch) (?:on |off |up )?(?:my|your|the) (?:camera|mic|video|volume|sound|lights?),
        .*\b(?:headset|headphones|microphone|webcam|my (?:camera|audio|mic)),
        (?:re)?(?:join|connect)$, (?:pass|hand) (?:me )?the (?:mic|salt),
        drop(?: off)?(?: now| early| (?:at|for) .*)?$, tell us, wrap (?:\w+ )?up$,
        .* (?:in|into) the chat, (?:close|shut|open|get) the (?:door|window|floor),
        (?:take|answer) (?:\w+ )?questions, take (?:the )?(?:notes|minutes)$,
        record (?:this|the call), .* (?:next|previous|last) slide, read (?:\w+ )?out, summari[sz]e$,
        .* on (?:the )?screen, cover .* (?:later|at the end|in a \w+),
        (?:come|get|circle) back to (?:that|it|this)""")
    + r"(?!\w)"
)
FROM_A_MANUAL = pattern(r"\byour?\b(?! way)")
NEGATION = pattern(r"\b(?:not|no|none|never|nothing|nearly|almost|half|when|once|until|sure)\b")
OUTLOOK = pattern(r"\b(?:will|must|should|needs?|can|could|would|please|to be)\b")
"""From here on, a past form is not a deed: "it must be signed and returned"."""
HOW_TO = pattern(r"to \w+ .+,|how (?:to|do (?:i|you)) |step \d")
ONLY_IF = pattern(r"\bonly if\b|, (?:maybe|probably|perhaps)\W*$")
"""A hedge that counts even from an aside."""
ON_THE_SPOT = pattern(
    r"(?:present|demo|cover|discuss|review) .* now\W*$|(?:read|try) .* (?:lol|haha)"
)
"""Told by the words that a title leaves out."""
DEFINITE = pattern(r" (?:the|my|our|your) ")
"""A verb that is not on the list is believed if it is done to something definite."""
