"""The words that answer a request or an offer, or take one back."""

from life_tui.capture.english import either, pattern

_LEAD = r"(?:\W|(?:oh|ah|um+|uh+|hmm+|well|actually|wait|sorry|ugh|hi|hey|haha|lol|argh)\b)*"


def _opening(phrases: str) -> str:
    return rf"^{_LEAD}{either(phrases)}(?!\w)"


def _anywhere(phrases: str) -> str:
    return rf"(?<!\w){either(phrases)}(?!\w)"


ASSENT = pattern(
    _opening("""
        sure, yes, ok, no (?:bother|sweat|trouble|dramas?), gladly, for sure, you bet, righto,
        grand, of course, no prob(?:lem|s)?, no worries, absolutely, certainly, alright, definitely,
        fine, deal, sounds good, works for me, go (?:on|ahead|for it), please(?: do)?\\W*$,
        (?:that|it) would be (?:great|lovely|\\w+ful|brilliant|amazing), got it, noted, roger""")
    + "|👍|^✅"
)
CALL_FOR_HANDS = pattern(
    r"\b(?:(?:can|could|would|will) (?:you|(?:some|any)(?:one|body))|please|mind|any chance)\b"
)
"""Said to the room, this is taken by a mere "sure". "We should…" is not."""
VOLUNTEERING = pattern(
    _opening(r"""
        on it, me\W*$, mine, (?:i )?can do\W*$,
        i (?:can|will)(?=\W*$| after| later| this| to\w{3})""")
    + "|"
    + _anywhere(r"""
        (?:(?<=[,.!] )|i am |ok |yes |sure )on it, will do, doing (?:it|that) (?:now|to\w+|this),
        leave (?:it|that|this|them) (?:with|to) me,
        i (?:have )?got (?:this|that|it covered)(?= ?\W|$| one| covered), consider it \w+,
        (?:happy|glad|delighted) to(?: help)?(?=\W*$|,),
        (?:that|this|it)(?: is| one's| one is| can be| will be) (?:mine|on me|me(?! ))(?! \w+ing),
        put (?:me|my name) down(?: for (?:it|that))?(?=\W*$|,), give (?:it|that) to me,
        i am your \w+, (?:yes|sure|ok|of course),? i (?:can|will)(?=\W*$|,), count me in,
        (?:it is|added to|on) my list, i will get (?:right |straight )?on (?:it|that), i volunteer,
        assign (?:it|that) to me""")
)
REFUSAL = pattern(
    _opening(r"""
        no(?! (?!i |sorry|not |thanks|chance|time|mate|sadly)\w), pass, not (?:me|this),
        maybe\W*$""")
    + "|"
    + _anywhere(r"""
        (?:cannot|will not)(?! (?:wait|forget|\w+ long|believe|be a problem|let you|promise)),
        afraid not, rather not, not (?:going to be )?able, unable, not my (?:job|area|call|thing),
        i will (?:have to )?(?:pass|decline|say no), (?:must|have to) (?:decline|pass|say no),
        no time, too (?:busy|much on), wish i could, (?:love|like) to,? but, unfortunately,
        no can do, no way, i am (?:\w+ )?(?:away|swamped|slammed|off|out|booked|tied up),
        i am on (?:leave|holiday|vacation),
        i am (?:at capacity|travell?ing|not (?:around|available|free|in|the (?:right|best))),
        (?:do not|not) have (?:the )?(?:time|bandwidth|capacity|access), (?:ask|try) \w+ instead,
        ^sorry\W+(?:it is|it was|mine|i have (?:a|no|to|got)|got|not), no promises,
        (?:that|it) is (?!my )\w+'s (?:job|area|thing), someone else, plate is full,
        do not think i can, count me out, better (?:placed|person)""")
)
_FINISHED = either("done, sent, sorted, fixed, booked, paid, merged, approved, ordered, signed")
ALREADY_DONE = pattern(
    _opening(
        rf"(?:(?:ok|yes|all|it is|that is|just|and)\W+)*{_FINISHED}"
        r"(?: (?:it|them|that|already|now))*(?=[,.!]|\W*$)"
    )
    + "|"
    + _anywhere(r"""
        (?:already|just) (?:been )?(?:did|done|sent|paid|\w+ed)(?= (?:it|that|them|one)\b|\W*$),
        (?:did|done|sent|paid|\w+ed) (?:it|that|them) (?:already|yesterday|this \w+|last|earlier),
        already (?:did|done|have|has|taken care of|sorted|doing|on it),
        here (?:you go|it is|they are), ^(?:calling|ringing|sending) now, ^https?://\S+$,
        ^it is \S+$, i have (?:now )?(?:done|sent|\w+ed) (?:it|that|them)""")
)
WITHDRAWAL = pattern(
    _anywhere(r"""
        never mind(?! (?:about )?the),
        (?:scratch|scrap|forget|ignore|cancel|disregard) (?:it|that|this)(?! \w),
        (?:ignore|disregard) (?:my|the) (?:last|previous|earlier|above), ignore me, false alarm,
        wrong (?:chat|person|window|thread|channel|number|(?-i:[A-Z]\w+)), (?:ignore|disregard)\W*$,
        do not (?:bother|worry about (?:it|that))(?! \w), no longer (?:needed|necessary|required),
        not (?:needed|necessary)(?: any ?more| after all)?(?=\W*$|,),
        no need(?=\W*$|[,.!]| now| after), found (?:it|them|one),
        (?:do|did|done|\w+ed) (?:it|that|them) myself, hold off(?! on the), off the hook,
        (?:is|are|been|was|got) (?:cancell?ed|called off), \w+'s cancell?ed, stand down,
        nothing (?:else |more |further )?(?:is )?needed, on second thoughts?,
        (?:we are|i am) (?:all )?(?:sorted|covered|all set)""")
)
NUDGE = pattern(
    _anywhere(r"""
        any (?:news|updates?|progress|word|luck),
        (?:bumping|chasing|following up on) (?:this|the below),
        (?:just )?(?:following up|checking in|chasing),
        (?:gentle|friendly|quick) (?:nudge|reminder),
        still (?:need|waiting)(?: for| on)? (?:this|it|these|them), bump, circling back""")
)
"""It puts a quoted request again."""
NEW_DATE = pattern(
    _anywhere(r"""
        make (?:it|that), (?:is|would be|will be) (?:fine|ok|better|soon enough),
        (?:it|that) can wait, instead, need (?:it|them|this|that|these), (?:it is|they are) due,
        deadline, by\b.*\W*$, works""")
)
"""With a date, it says when the thing just asked for is due."""
AMENDMENT = pattern(r"(?:(?:actually|sorry|no|ok),? )*make it\b")
"""With a date it is no request of its own, though it looks like one."""
OWN_SUBJECT = pattern(
    r"(?:(?:also|and|but),? )?(?:the|your|our|my|\w+'s) (?!(?:new )?(?:deadline|due date) is)"
)
"""The start of a sentence that may be about something else, as "The tax return is due…" is."""
OFFER = pattern(r"\b(?:shall i|should i|me to|i could|how about i|why don't i)\b")
"""A yes makes this the offerer's task. To "I should…" it is only sympathy."""
TAKING_CHARGE = pattern(
    _opening("(?:i am )?on it")
    + "|"
    + _anywhere(r"""
        leave (?:it|that|this) (?:with|to) me, assign (?:it|that) to me, consider it done,
        (?:that|this)(?: is| one's| one is| can be| will be) (?:mine|on my list)""")
)
"""It makes a task of whatever was just spoken of, though nobody asked."""
GIVING_UP = pattern(
    _anywhere(r"""
        (?:ah|oh) well, thanks anyway, worth a (?:try|shot), (?:a )?shame, too bad,
        i will (?:ask|try|find) (?:someone|somebody|elsewhere|around),
        i will (?:ask|try) (?-i:[A-Z]\w+)(?= instead|\W*$)""")
)
"""From the asker, it shows that an answer was a no, however that was put."""
ENQUIRY = pattern(r"\b(?:did|have|has|were|was) you\b|\b(?:any \w+|where|what about|how about)\b")
"""A yes answers such a question, and promises nothing."""
