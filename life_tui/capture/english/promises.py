"""The words with which speakers take on a task of their own, or rule one out."""

from life_tui.capture.english.openings import (
    ADVERBS,
    ANY_REST,
    ARTICLE,
    BY_WHEN,
    DEED,
    I_AM,
    IS,
    MODAL,
    MUST,
    ONLY_I,
    REST,
    THING,
    Person,
    Sense,
)
from life_tui.capture.policy import Cue, Stance

_COMMAND = Sense(Person.SPEAKER, Cue.COMMAND)
_PROMISE = Sense(Person.SPEAKER, Cue.COMMITMENT)

COMMANDS = (
    *_COMMAND.after(rf"""
        (?:{MODAL} you )?(?:please )?remind me(?: [\w:]+){{0,4}}? to, note to self[:,]?,
        (?:note|reminder|memo) to (?:my)?self[:,]? (?:remember )?to, do not let me forget to,
        (?:add|create|make|set) (?:an? )?(?:task|to-?do|reminder)(?::| to| for me to),
        (?:{ONLY_I} )?(?:really )?(?:{MUST}|should) remember to,
        (?:i )?(?:must not|cannot) forget to"""),
    *_COMMAND.of(
        "{rest}", rf"(?:add|put) {REST} (?:to|on) my (?:to-?do list|task list|tasks|list)"
    ),
)

DENIALS = _PROMISE._replace(stance=Stance.NEGATED).after(rf"""
    {ONLY_I} (?:will not|cannot|do not (?:need|have) to|no longer (?:need|have) to)(?: be able to)?,
    {I_AM} (?:not|no longer) (?:going|able|planning) to, (?:there is |there's )?no need to,
    no need for you to, (?:please )?do not (?:worry about|bother(?: with| to)?), no need for,
    (?:please )?do not(?! forget| suppose), you (?:do not|will not|no longer) (?:need|have) to,
    (?:you can )?(?:forget(?: about)?|never mind(?: about)?|scratch|scrap|skip|hold off on),
    (?:i|we) (?:do not|will not|no longer) need(?: you to)?""")

COMMITMENTS = (
    *_PROMISE.if_dated.after("(?:i )?(?:really )?(?:should|ought to)"),
    *_PROMISE.if_dated.after(rf"{I_AM}(?! going | planning to| working from)(?= \w+ing )"),
    *_PROMISE.of(
        "finish {thing}{rest}",
        rf"{ONLY_I} will have (?P<thing>.+?) (?:ready|done|finished){ANY_REST}",
    ),
    *_PROMISE.of("{verb} {thing}{rest}", rf"(?:i will )?have {THING} {DEED}"),
    *_PROMISE.of(
        "send {thing}{rest}",
        rf"you (?:will|should) (?:have|get) (?P<thing>{ARTICLE}.*?|it|them){BY_WHEN}",
        rf"expect {THING} from me{ANY_REST}",
    ),
    *_PROMISE.after(
        rf"""
        i will have(?= .+ (?:to|with|for) you\b),
        (?:{ONLY_I} |still )?owe(?= \w+ (?:{ARTICLE}|[£$€]))""",
        "send {rest}",
    ),
    *_PROMISE.of(
        "handle {thing}",
        rf"leave {THING} (?:to|with) me\b",
        rf"{THING}{IS} (?:on me|mine|my job|on my (?:list|plate))\b",
        r"(?:put|sign|count) me (?:down|up|in) (?:for|to) (?P<thing>.+)",
        rf"{I_AM} (?:on|in charge of|responsible for) (?P<thing>the \w+(?: duty)?$)",
    ),
    *_PROMISE.weakly.after(rf"""
        {I_AM} (?:happy|glad|able|supposed|meant|due|down|aiming|about) to, i am to, happy to,
        (?:it|that) is (?:on me|up to me|my (?:turn|job)) to, my turn to,
        i would be (?:happy|glad) to, i (?:took|have) an action to,
        {ONLY_I} will{ADVERBS} be(?= \w+ing ),
        (?:\w+ ){{1,2}}(?:asked|wants|needs|told|reminded|has asked|would like) me to,
        i (?:have been|was|got) (?:asked|told) to, {ONLY_I} (?:have )?(?:volunteered|offered) to,
        (?:{ONLY_I} )?(?:have yet to|still have not), i have still not,
        my next step is(?: to)?,
        my (?:job|task|action(?: item)?|plan|priority|focus)(?: \w+){{0,2}} is(?: to)?"""),
    *_PROMISE.after(rf"""
        {ONLY_I} (?:will|shall), {I_AM} (?:going|planning) to, {ONLY_I} (?:plan|intend|aim) to,
        i(?: have)?{ADVERBS} {MUST}, i (?:have )?(?:promised?|agreed)(?: \w+){{0,2}}? (?:to|i w\w+),
        (?:i )?(?:said|told(?: \w+){{1,2}}) (?:that )?i would, i (?:would|had) better,
        \w+ and i (?:will|are going to|need to)"""),
    *_PROMISE.weakly.after(rf"""
        {ONLY_I} can(?! confirm| report| tell), let me(?! know), (?:still |really |just )?{MUST},
        going to, will(?! you), planning to, promised(?: \w+){{1,2}}? (?:to|i would),
        (?:had )?better, can(?= \w+ (?:the|a|it|that)\b)"""),
    *_PROMISE.if_agreed.after("""
        shall i, should i, (?:do you )?want me to, i could, need me to, would you like me to,
        how about i, why do not i, i (?:really )?(?:should|ought to)"""),
)
