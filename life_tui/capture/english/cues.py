"""The words that open a task, each with the grammatical person whose task it is."""

import re
from enum import Enum, auto
from typing import NamedTuple

from life_tui.capture.english import either, pattern
from life_tui.capture.english.people import NAMES
from life_tui.capture.policy import Cue, Stance


class Person(Enum):
    SPEAKER = auto()
    ADDRESSEE = auto()
    READER = auto()
    """Whom a mail is for. Said aloud, the same words are only about the room's needs."""
    NAMED = auto()
    ANYONE = auto()


class Opening(NamedTuple):
    pattern: re.Pattern[str]
    person: Person
    cue: Cue
    action: str = "{rest}"
    """How to say what is to be done, from the pattern's groups."""
    stance: Stance = Stance.CONCRETE
    is_weak: bool = False
    """It is as often something else, so it counts only before a verb that is known."""
    needs_a_date: bool = False


def _then(phrases: str) -> re.Pattern[str]:
    return pattern(rf"{either(phrases)},? (?P<rest>.+)")


def _own(shape: re.Pattern[str], action: str = "{rest}") -> Opening:
    return Opening(shape, Person.SPEAKER, Cue.COMMITMENT, action)


def _asked(shape: re.Pattern[str], action: str = "{rest}") -> Opening:
    return Opening(shape, Person.ADDRESSEE, Cue.REQUEST, action)


def _needed(shape: re.Pattern[str], action: str = "{rest}") -> Opening:
    return Opening(shape, Person.ANYONE, Cue.REQUEST, action)


def _put_to_the_reader(shape: re.Pattern[str], action: str = "{rest}") -> Opening:
    return Opening(shape, Person.READER, Cue.REQUEST, action)


def _weak(opening: Opening) -> Opening:
    return opening._replace(is_weak=True)


def _unsettled(opening: Opening) -> Opening:
    """It becomes a task only when somebody agrees to it."""
    return opening._replace(stance=Stance.HYPOTHETICAL)


_ALSO = either("""
    also, still, really, just, definitely, actually, now, then, do, urgently, certainly, only,
    absolutely, therefore, both, all, each, first, totally, gladly, happily""")
_ADVERB = f"(?: {_ALSO})*"
_MODAL = "(?:can|could|would|will|might)"
_YOU = "you(?: (?:both|each|all|two|guys))?"
_ANYONE = "(?:some(?:one|body)|any(?:one|body)|(?:one|either|any) of you)(?: else| here)?"
_MUST = "(?:need to|have to|must|(?:have )?got to)"
_I, _WE = f"i{_ADVERB}", f"(?:i|we){_ADVERB}"
_I_AM, _WE_ARE = f"i am{_ADVERB}", f"(?:(?:i am|we are){_ADVERB}|still)"
_THING = r"(?P<thing>(?:the|my|our|your|that|this|these|those|all|\w+'s) [\w'&/ -]{2,50}?)"
_ANY_THING = r"(?!i |we |you |he |she |they |it |some|any|every|no)\w[\w'# -]{2,40}?"
_YOURS = r"(?P<thing>your [\w'&/ -]{2,50}?)"
_A_THING = r"(?:your|the|an?|those|that|some|two|three|copies)\b"
_IS = "(?:'s| is| are)"
_NEEDS = rf"{_ADVERB} (?:(?:will )?needs?|(?:has|have) to|must|should|(?:is|are) to)(?: to)?"
_DEED = r"(?P<verb>\w+(?:ing|ed)|sent|paid|done|written|made|taken|put|set)\b(?P<rest>.*)"
_BY = r"(?P<rest> (?:by|before|no later than|today|tomorrow)\b.*)"
_CONFER = either(
    "discuss, schedule, set up, arrange, talk about, (?:meet|speak|talk) (?:with you|to you|on)"
)
_GOOD = r"(?:\w+ )?(?:great|good|helpful|useful|lovely|brilliant|nice|appreciated|ideal|a \w+ help)"
_A_CHANCE = r"(?:the |some |a )?(?:time|chance|moment|minute|sec|bandwidth|capacity|\w+ minutes)"

_COMMANDS = (
    _then(rf"""(?:{_MODAL} you )?(?:please )?remind me(?: [\w:]+){{0,4}}? to,
        (?:note|reminder|memo) to (?:my)?self[:,]? (?:remember )?to, note to self[:,]?,
        (?:add|create|make|set) (?:an? )?(?:task|to-?do|reminder)(?::| to| for me to),
        (?:{_I} )?(?:really )?(?:{_MUST}|should) remember to,
        (?:i )?(?:must not|cannot) forget to, do not let me forget to"""),
    pattern(r"(?:add|put) (?P<rest>.+?) (?:to|on) my (?:to-?do list|task list|tasks|list)"),
)
_DENIALS = _then(rf"""
    {_I} (?:will not|cannot|do not (?:need|have) to|no longer (?:need|have) to)(?: be able to)?,
    {_I_AM} (?:not|no longer) (?:going|able|planning) to, (?:there is |there's )?no need to,
    no need for you to, (?:please )?do not (?:worry about|bother(?: with| to)?),
    (?:please )?do not(?! forget| suppose), you (?:do not|will not|no longer) (?:need|have) to,
    (?:you can )?(?:forget(?: about)?|never mind(?: about)?|scratch|scrap|skip|hold off on)(?= ),
    (?:i|we) (?:do not|will not|no longer) need(?: you to)?, no need for""")

_COMMITMENTS = (
    _weak(_own(_then("(?:i )?(?:really )?(?:should|ought to)")))._replace(needs_a_date=True),
    _weak(
        _own(pattern(rf"{_I_AM} (?P<rest>(?!going |planning to|working from)\w+ing .+)"))
    )._replace(needs_a_date=True),
    _own(
        pattern(rf"{_I} will have (?P<thing>.+?) (?:ready|done|finished)\b(?P<rest>.*)"),
        "finish {thing}{rest}",
    ),
    _own(pattern(r"i will have (?P<rest>.+ (?:to|with|for) you\b.*)"), "send {rest}"),
    _own(pattern(rf"(?:i will )?have {_THING} {_DEED}"), "{verb} {thing}{rest}"),
    _own(
        pattern(rf"you (?:will|should) (?:have|get) (?P<thing>{_A_THING}.*?|it|them){_BY}"),
        "send {thing}{rest}",
    ),
    _own(pattern(rf"expect {_THING} from me(?P<rest>.*)"), "send {thing}{rest}"),
    _own(pattern(rf"leave (?P<rest>{_A_THING}.+) (?:to|with) me\b"), "handle {rest}"),
    _own(pattern(rf"{_THING}{_IS} (?:on me|mine|my job|on my (?:list|plate))\b"), "handle {thing}"),
    _own(pattern(r"(?:put|sign|count) me (?:down|up|in) (?:for|to) (?P<rest>.+)"), "handle {rest}"),
    _own(
        pattern(rf"{_I_AM} (?:on|in charge of|responsible for) (?P<rest>the \w+(?: duty)?$)"),
        "handle {rest}",
    ),
    _own(pattern(rf"(?:{_I}|still) owe (?P<rest>\w+ {_A_THING}.+)"), "send {rest}"),
    _weak(
        _own(
            _then(rf"""{_I_AM} (?:happy|glad|able|supposed|meant|due|down|aiming|about) to, i am to,
        (?:it is|that is) (?:on me|up to me|my (?:turn|job)) to, my turn to, i (?:took|have) an action to,
       
        i would be (?:happy|glad) to, happy to, {_I} will{_ADVERB} be(?= \w+ing ),
        (?:\w+ ){{1,2}}(?:asked|wants|needs|told|reminded|has asked|would like) me to,
        i (?:have been|was|got) (?:asked|told) to, {_I} (?:have )?(?:volunteered|offered) to,
        (?:{_I} )?(?:have|has) yet to, (?:{_I} )?still have not, i have still not,
        my (?:job|task|action(?: item)?|next step|plan|priority|focus)(?: \w+){{0,2}} is(?: to)?""")
        )
    ),
    _own(
        _then(rf"""{_I} (?:will|shall), {_I_AM} (?:going|planning) to, {_I} (?:plan|intend|aim) to,
        i(?: have)?{_ADVERB} {_MUST}, i (?:have )?(?:promised?|agreed)(?: \w+){{0,2}}? (?:to|i w\w+),
        (?:i )?(?:said|told(?: \w+){{1,2}}) (?:that )?i would, i (?:would|had) better,
        \w+ and i (?:will|are going to|need to)""")
    ),
    _weak(
        _own(
            _then(rf"""{_I} can, let me(?! know), (?:still |really |just )?{_MUST}, going to,
        will(?! you), planning to, promised(?: \w+){{1,2}}? (?:to|i would),
        (?:had )?better, can(?= \w+ (?:the|a|it|that)\b)""")
        )
    ),
    _unsettled(
        _weak(
            _own(
                _then("""shall i, should i, (?:do you )?want me to, i could, need me to,
        would you like me to, how about i, why do not i, i (?:really )?(?:should|ought to)""")
            )
        )
    ),
)

_REQUESTS = (
    _weak(
        _asked(
            pattern(
                r"you are (?P<rest>(?:doing|handling|taking|bringing|ordering|covering) the .+)"
            )
        )
    ),
    _asked(pattern(r"(?:please )?(?:do )?let (?P<rest>(?:me|us) know .+)"), "let {rest}"),
    _asked(
        pattern(rf"(?:please |{_MODAL} you (?:please )?)let (?:me|us) have (?P<rest>.+)"),
        "send {rest}",
    ),
    _asked(
        _then(rf"""{_MODAL} {_YOU}(?: (?:please|also|possibly))* (?:mind|be able to),
        would you be (?:willing|happy|ok|free|up|so kind as|kind enough) (?:to|for),
        (?:is it|(?:would|will) it be) (?:possible|too much (?:trouble|to ask)) (?:for you )?to,
        (?:i (?:was|am) )?wondering if it would be possible (?:for you )?to,
        i would like to ask you to, you will want to, (?:it )?would help if you(?: could)?,
        {_MODAL} {_YOU}(?! (?:like|rather|ever)\b),
        are you{_ADVERB} (?:able|ok|happy|free|willing|good) to, (?:do you )?mind(?= \w+ing),
        (?:do you |(?:i )?do not )?(?:think|reckon|suppose) you (?:could|can|would be able to|will be able to),
        (?:is there )?(?:any|a) (?:chance|way) (?:that )?you (?:could|can|would|might),
        (?:do|would|will|might) you have {_A_CHANCE}(?: \w+){{0,2}}? to,
        (?:i (?:was|am) |i )?(?:just )?wonder(?:ing|ed)? (?:if|whether) you {_MODAL},
        (?:i (?:was|am) |we (?:were|are) )?hoping (?:that )?you {_MODAL},
        (?:i|we)(?: will| would| am going to)?{_ADVERB} (?:need|want|like|love|ask) (?:for )?you to,
        (?:just )?need you to, (?:can|could|may) (?:i|we) (?:ask|get|trouble) you to,
        (?:it )?would be {_GOOD} if you(?: {_MODAL})?, (?:i|we) (?:kindly )?(?:ask|request) that you,
        (?:i|we) would(?: \w+)? (?:appreciate(?: it)?|be(?: \w+)? grateful|love it) if you(?: {_MODAL})?,
        (?:i|we) would(?: \w+)? appreciate(?: you| your)?(?= (?!receiving)\w+ing ),
        if you can(?= (?:take|do|get|bring|pick|send) the),
        if you could(?= (?:please|just|also|send|let|get|sign|return|confirm|fill|forward|bring)),
        you(?: will| have)?{_ADVERB} {_MUST}, you are{_ADVERB} (?:required|asked|requested|down) to,
        (?:i am|we are) (?:counting|relying|waiting) (?:on|for) you to, (?:it is )?your (?:turn|job) to,
        (?:i have )?put you down to, (?:just )?(?:a )?(?:\w+ )?reminder to, (?:please )?remember to,
        (?:please )?do not forget to, (?:please )?(?:make|be) sure (?:to|(?:that )?you)""")
    ),
    _weak(
        _asked(
            _then(rf"""(?:have|did) you(?: \w+)? (?:had|get|got|have) {_A_CHANCE} to,
        any chance of, when (?:can|could|will) you, you are(?: going)? to, (?:over|up) to you to,
        you (?:said you would|promised to|agreed to), you will(?! get| find| love),
        (?:i am |we are )?(?:assigning|asking) you(?: to)?, you(?= (?:take|handle|do|own) the)""")
        )
    ),
    _asked(pattern(r"(?:please )?do not forget (?P<rest>(?:the|your) .+)"), "handle {rest}"),
    _asked(
        pattern(r"your (?P<verb>\w+) is(?: still)? (?:needed|required) (?:on|for) (?P<rest>.+)"),
        "{verb} {rest}",
    ),
    _asked(
        _then(r"""(?:the only thing|all)(?: \w+){1,4} is(?= your),
        (?:i|we) have (?:not|yet to)(?: yet)? received?(?= payment| a reply)"""),
        "send {rest}",
    ),
    _asked(
        _then("(?:the )?ball(?:'s| is) in your court (?:on|for|with), over to you (?:on|for)"),
        "handle {rest}",
    ),
    _asked(
        pattern(rf"(?P<thing>{_ANY_THING}){_IS} ready for (?:your )?review(?P<rest>.*)"),
        "review {thing}",
    ),
    _weak(_asked(_then("please, kindly"))),
    _asked(
        pattern(
            rf"(?:{_WE} (?:will )?(?:need|require)|{_WE_ARE} (?:missing|awaiting)) "
            rf"(?P<thing>.+) from you\b(?P<rest>.*)"
        ),
        "send me {thing}{rest}",
    ),
    _asked(
        _then(rf"""(?:{_WE}(?: will)?{_ADVERB}|still) (?:need|require)(?= your),
        {_WE_ARE} (?:missing|awaiting|chasing|waiting (?:on|for))(?= your),
        {_WE_ARE} (?:missing|waiting (?:on|for))(?= {_A_THING}.* from you),
        {_WE} (?:have not|do not seem to have|do not have)(?: yet)?(?: received| had| got| seen)?(?= your),
        (?:can|could|may) (?:i|we)(?: please)? (?:get|have)(?= {_A_THING}),
        (?:i |we )?would(?: \w+)? (?:appreciate|love|like|welcome|value)(?: receiving)?(?= your),
        (?:i |we )?(?:would be grateful for|look forward to receiving|await)(?= your),
        you{_ADVERB} owe (?:me|us), any chance of(?= {_A_THING}), when can (?:i|we) expect"""),
        "send {rest}",
    ),
    _asked(
        pattern(rf"{_WE}(?: will)? need (?P<thing>{_A_THING}.+?) {_DEED}"), "{verb} {thing}{rest}"
    ),
    _asked(pattern(rf"{_WE}(?: will)? need (?P<thing>{_A_THING}.+?){_BY}"), "send {thing}{rest}"),
    _asked(
        pattern(
            rf"{_THING}{_ADVERB} (?:needs?|requires?|awaits?|(?:is|are)(?: still)? "
            r"(?:waiting (?:on|for)|awaiting|ready for|pending)) your (?P<verb>[\w-]+)(?P<rest>.*)"
        ),
        "{verb} {thing}{rest}",
    ),
    _asked(
        pattern(rf"{_THING}{_NEEDS} (?:be |come )?(?:back|in|with (?:us|me))\b(?P<rest>.*)"),
        "return {thing}{rest}",
    ),
    _asked(pattern(rf"{_THING}{_NEEDS} reach (?:us|me)(?P<rest>.*)"), "send {thing}{rest}"),
    _weak(_asked(pattern(rf"{_YOURS}{_NEEDS}(?: be)? {_DEED}"), "{verb} {thing}{rest}")),
    _weak(
        _asked(
            pattern(rf"(?=.* (?:by|before)\b){_THING}{_NEEDS}(?: be)? {_DEED}"),
            "{verb} {thing}{rest}",
        )
    ),
    _asked(
        pattern(
            rf"{_THING}{_IS}{_ADVERB} ready (?:for collection|for pick-?up|to collect"
            r"|to be (?:collected|picked up)|to pick up)(?P<rest>.*)"
        ),
        "collect {thing}{rest}",
    ),
    _asked(
        pattern(rf"{_YOURS}{_IS}{_ADVERB} (?:overdue|outstanding|missing|unpaid|(?P<rest>due .+))"),
        "see to {thing} {rest}",
    ),
    _asked(
        pattern(
            rf"you are{_ADVERB} (?:on|in charge of|responsible for|down for) "
            r"(?P<rest>(?!mute|a |an |my |leave|holiday|fire|it\b).+)"
        ),
        "handle {rest}",
    ),
    _asked(pattern(rf"{_THING}{_IS} (?:all )?(?:yours|on you|with you)\b"), "handle {thing}"),
    _unsettled(
        _weak(
            _asked(
                _then("""(?:did|have) you(?: ever| already)?(?: (?:manage|remember)d? to)?,
        are you(?: still)?(?: going to)?, (?:do )?you want to, would you like to, you should,
        you could, why do not you, you might want to""")
            )
        )
    ),
    _unsettled(
        _asked(
            _then("""any (?:news|updates?|progress|word|luck) (?:on|about|with),
        where are (?:we|you) (?:on|with), what about, how about, where(?:'s| is| are)(?= the|my)"""),
            "handle {rest}",
        )
    ),
)

_NEEDS_OF_THE_ROOM = (
    _put_to_the_reader(
        _then(rf"""
        let us(?= {_CONFER}), (?:can|could|shall) we(?= {_CONFER}),
        (?:i|we) (?:would (?:\w+ )?(?:like|love)|want|need) to(?= {_CONFER})""")
    ),
    _put_to_the_reader(
        pattern(r"(?:are you|will you be|would you be) (?P<rest>(?:available|free) .+)"),
        "tell me whether you are {rest}",
    ),
    _needed(
        _then(rf"""{_MODAL} {_ANYONE}, (?:is )?{_ANYONE} (?:able|free|willing|around) to,
        (?:does )?{_ANYONE} (?:needs to|has to|should|wants? to|fancy|up for),
        who(?: can| could| will| wants to|(?:'s| is)(?: going to| able to| free to)?),
        (?:can|could|should|shall) we, any (?:volunteers?|takers) (?:to|for), let us,
        (?:{_WE} )?(?:need|are looking for) (?:{_ANYONE}|a volunteer) to,
        we(?: will)?{_ADVERB} (?:{_MUST}|should|ought to), (?:nobody|no one) has""")
    ),
    _needed(
        _then(r"""(?:we (?:are|have run|ran)(?: \w+)? )?(?:out of|low on), we have no(?: more)?,
        (?:there is|there's) no(?: more)?(?= \w+ left),
        we(?: also| still)? need(?! to)"""),
        "get {rest}",
    ),
    _needed(
        pattern(rf"{_THING}{_ADVERB} needs? (?P<rest>(?:an?|new|some|more) [\w -]+)"),
        "get {rest} for {thing}",
    ),
    _weak(
        _put_to_the_reader(
            pattern(rf"(?P<thing>{_ANY_THING}){_NEEDS}(?: be)? {_DEED}"), "{verb} {thing}{rest}"
        )
    ),
    _needed(
        pattern(
            rf"{_THING}(?:{_IS}| has| keeps){_ADVERB} "
            r"(?:broken|down|failing|leaking|dripping|crashing|stuck|jammed|not working)\b"
        ),
        "fix {thing}",
    ),
)

_ASSIGNMENTS = (
    Opening(
        pattern(
            rf"(?P<names>{NAMES})(?:(?:{_IS}){_ADVERB} (?:going |down )?to|{_ADVERB} "
            r"(?:will(?: be)?|would|to|needs to|has to|must|should|can|said \w+ (?:would|will)"
            r"|(?:has )?(?:agreed|offered|volunteered|promised) to)) (?P<rest>.+)"
        ),
        Person.NAMED,
        Cue.REQUEST,
        is_weak=True,
    ),
    Opening(
        pattern(
            rf"(?:{_MODAL}|let us have|(?:i|we) (?:have )?(?:asked|need|want|would like)) "
            rf"(?P<names>{NAMES}) (?:to )?(?P<rest>.+)"
        ),
        Person.NAMED,
        Cue.REQUEST,
        is_weak=True,
    ),
    Opening(
        pattern(
            rf"(?P<names>{NAMES})(?:'s got| has got| owns| takes|(?:'s| is) (?:in charge of"
            r"|responsible for|down for|on(?= the))) (?P<rest>(?!an? |no |to ).+)"
        ),
        Person.NAMED,
        Cue.REQUEST,
        "handle {rest}",
    ),
    Opening(
        pattern(
            rf"(?P<names>{NAMES})(?:'s| is) (?P<rest>(?:doing|handling|taking|covering"
            r"|bringing|sorting|owning|picking|organi[sz]ing) .+)"
        ),
        Person.NAMED,
        Cue.REQUEST,
    ),
)

_POLITE = either("""
    grateful, appreciate\\w*, helpful, help a lot, a (?:big|huge|great) help, lifesaver, favou?r,
    possible, any chance, trouble, willing, bother you, impose, cheeky, be (?:great|ace|fab|a star)""")
_ROUNDABOUT = _weak(
    _asked(
        pattern(
            rf"(?=.*\b(?:would|could|if|can|any)\b).*?\b{_POLITE}\b.*? (?:you to|if you(?: {_MODAL}| were able to)?) (?P<rest>.+)"
        )
    )
)
"""However it is put, politeness before a "you" and a verb is a request."""

OPENINGS = (
    *(Opening(shape, Person.SPEAKER, Cue.COMMAND) for shape in _COMMANDS),
    Opening(_DENIALS, Person.SPEAKER, Cue.COMMITMENT, stance=Stance.NEGATED),
    *_COMMITMENTS,
    *_REQUESTS,
    *_NEEDS_OF_THE_ROOM,
    *_ASSIGNMENTS,
    _ROUNDABOUT,
)
"""The first that fits wins."""
