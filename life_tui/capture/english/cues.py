"""The words that open a task, each with the grammatical person whose task it is."""

import re
from enum import Enum, auto
from typing import NamedTuple

from life_tui.capture.english import either, pattern, words
from life_tui.capture.policy import Cue, Stance


class Person(Enum):
    SPEAKER = auto()
    ADDRESSEE = auto()
    NAMED = auto()
    ANYONE = auto()


class Opening(NamedTuple):
    pattern: re.Pattern[str]
    person: Person
    cue: Cue
    action: str = "{rest}"
    """How to say what is to be done, from the pattern's groups."""
    stance: Stance = Stance.CONCRETE


def _then(phrases: str) -> re.Pattern[str]:
    return pattern(rf"{either(phrases)},? (?P<rest>.+)")


NAME = r"(?:@[\w.-]*\w|(?-i:[A-ZÀ-Þ][\w.-]*\w(?: [A-ZÀ-Þ][\w-]+)?)|\w+)"

_ADVERB = "(?: (?:also|still|really|just|definitely|actually|now|then))*"
_MODAL = "(?:can|could|would|will)"
_YOU = "(?:you|u|ya)"
_ANYONE = "(?:some(?:one|body)|any(?:one|body)|one of you)"
_MUST = "(?:need to|have to|must|gotta|got to)"
_AM = "(?:i'm|im|i am)"
_THING = r"(?P<thing>(?:the|my|our|your|that|this) [\w' -]{2,50}?)"

OPENINGS = (
    Opening(
        _then(rf"""remind me(?: [\w:]+){{0,4}}? to, (?:{_MODAL} {_YOU} )(?:please )?remind me to,
            (?:note|reminder)(?: to (?:my)?self)?[:,]? (?:remember )?to, note to self[:,]?,
            (?:add|create|make|set) (?:an? )?(?:task|to-?do|reminder)(?::| to| for me to),
            (?:i )?(?:must|need to|have to|gotta) remember to,
            (?:i )?(?:mustn't|must not) forget to, don't let me forget to"""),
        Person.SPEAKER,
        Cue.COMMAND,
    ),
    Opening(
        pattern(r"(?:add|put) (?P<rest>.+?) (?:to|on) my (?:to-?do list|task list|tasks|list)"),
        Person.SPEAKER,
        Cue.COMMAND,
    ),
    Opening(
        _then(rf"""i{_ADVERB} (?:won't|will not|can't|cannot|don't (?:need|have) to),
            {_AM} not (?:going to|gonna), no need to, (?:please )?(?:don't|do not)(?! forget)"""),
        Person.SPEAKER,
        Cue.COMMITMENT,
        stance=Stance.NEGATED,
    ),
    Opening(
        _then(rf"""i'll, ill, i{_ADVERB} (?:will|shall), {_AM}{_ADVERB} (?:going to|gonna),
            i(?:'ve| have)?{_ADVERB} {_MUST}, i{_ADVERB} can, let me(?! know), lemme(?! know),
            i (?:promised?|agreed)(?: \w+)? (?:to|i'd|i'll), i (?:said|told \w+) i(?:'d| would),
            i'd better, {_AM} (?:happy|supposed|planning) to, i plan to, (?:still )?{_MUST}, gonna,
            will(?! {_YOU})"""),
        Person.SPEAKER,
        Cue.COMMITMENT,
    ),
    Opening(
        pattern(rf"i{_ADVERB} owe (?P<rest>\w+ (?:the|an?|that|my) .+)"),
        Person.SPEAKER,
        Cue.COMMITMENT,
        "send {rest}",
    ),
    Opening(
        _then(rf"""{_MODAL} {_YOU}(?: (?:please|also))? (?:mind|be able to),
            {_MODAL} {_YOU}(?! (?:like|rather|ever)\b), (?:do {_YOU} )?mind,
            are {_YOU} (?:able|ok) to,
            (?:do {_YOU} think|any chance|is there any chance) {_YOU} (?:could|can),
            any chance of, (?:do|would) {_YOU} have (?:time|a \w+) to,
            (?:i was |i'm |i )?wonder(?:ing|ed)? if {_YOU} (?:{_MODAL}|might)(?: have time to)?,
            (?:i|we)(?:'ll|'d)?{_ADVERB} (?:need|want|like) {_YOU} to,
            (?:it'd|it would|would) be (?:great|good|helpful) if {_YOU} could,
            (?:i'd|i would) (?:appreciate it|be grateful) if {_YOU} could,
            {_YOU}(?:'ll)?{_ADVERB} {_MUST}, (?:don't|dont|do not) forget to, remember to,
            (?:make|be) sure (?:to|{_YOU}), please, pls, plz"""),
        Person.ADDRESSEE,
        Cue.REQUEST,
    ),
    Opening(
        pattern(
            rf"(?:(?:i|we)(?:'m|'re)?{_ADVERB} (?:need|missing|waiting (?:on|for))"
            r"|(?:can|could) (?:i|we) (?:get|have)) (?P<rest>your (?!help|attention).+)"
        ),
        Person.ADDRESSEE,
        Cue.REQUEST,
        "send {rest}",
    ),
    Opening(
        pattern(rf"(?:i|we){_ADVERB} need (?P<thing>.+) from {_YOU}\b(?P<rest>.*)"),
        Person.ADDRESSEE,
        Cue.REQUEST,
        "send me {thing}{rest}",
    ),
    Opening(
        _then(rf"""{_MODAL} {_ANYONE}, {_ANYONE} (?:needs to|has to|should|able to|free to),
            who(?: can| could| will|'ll| wants to|'s going to| is going to), (?:can|could) we,
            (?:we|i){_ADVERB} need (?:{_ANYONE}|a volunteer) to, we{_ADVERB} (?:{_MUST}|should)"""),
        Person.ANYONE,
        Cue.REQUEST,
    ),
    Opening(
        pattern(r"we(?:'re| are|'ve run| ran)(?: \w+)? (?:out of|low on) (?P<rest>.+)"),
        Person.ANYONE,
        Cue.REQUEST,
        "get {rest}",
    ),
    Opening(
        pattern(rf"{_THING}{_ADVERB} needs? (?P<rest>(?:an?|new|some|more) [\w -]+)"),
        Person.ANYONE,
        Cue.REQUEST,
        "get {rest} for {thing}",
    ),
    Opening(
        pattern(rf"{_THING}{_ADVERB} needs? (?:to be )?(?P<verb>\w+(?:ing|ed))\b(?P<rest>.*)"),
        Person.ANYONE,
        Cue.REQUEST,
        "{verb} {thing}{rest}",
    ),
    Opening(
        pattern(rf"{_THING} (?:is|are){_ADVERB} (?:broken|down|failing|leaking)\b.*"),
        Person.ANYONE,
        Cue.REQUEST,
        "fix {thing}",
    ),
    Opening(
        pattern(
            rf"(?P<name>{NAME})(?:'ll|(?:'s| is){_ADVERB} going to| (?:will|to|needs to|has to|must"
            r"|agreed to|is to)) (?P<rest>.+)"
        ),
        Person.NAMED,
        Cue.REQUEST,
    ),
)

MARKER = pattern(
    r"(?:\b(?:to[- ]?do|action(?: item| point)?|task|reminder|next step|follow[- ]up)s?"
    r"(?: ?:| for (?=\w+:))|\bdon't forget:"
    r"|(?-i:\bTODO\b)(?! list)|^todo\b(?! list))[ -]*"
)
"""What follows it is read as an entry of an action list."""
ASSIGNEE = pattern(
    rf" (?:[-–—] |->? |→ |[(\[]|(?=@|owner|assign))(?:(?:owner|assignee|assigned to):? )?"
    rf"(?P<name>{NAME})(?=[)\],]|$)[)\]]?"
)
CLAUSE_START = pattern(
    r"(?<=[,;:]) (?=\S)| (?=[-–—] |(?:and|but|so|then|plus) )"
    rf"|(?<=\w) (?=i'll |i will |{_AM} (?:going to|gonna) |i {_MUST} |(?:can|could) {_YOU} )"
)
GREETING = pattern(r"(?:hi|hey|hello|dear|morning)\b")
FILLER = pattern(
    r"(?:[\W_](?<![@\"“])|"
    + either("""
        ok(?:ay)?, oh, ah, um+, uh+, er+m?, hmm+, ugh, yes, yeah, yep, yup, sure, right, alright,
        well, so, and, but, then, also, plus, actually, anyway, btw, cool, great, good, fine,
        thanks, thx, sorry, hi, hey, hello, dear, morning, no worries, no problem, np, just, first,
        finally, today, tonight, tomorrow, really, lol, haha""")
    + r"\b(?!'))*"
)
NOT_NAMES = words("""
    everyone everybody all team folks guys here channel someone somebody anyone nobody nothing
    going got need needs time nice happy glad hard easy ready able remember forgot want wanted
    tried decided monday tuesday wednesday thursday friday saturday sunday today tomorrow tonight
    urgent important optional asap note yesterday meanwhile otherwise however maybe perhaps
    honestly lastly second later afterwards please question""")
THE_ROOM = pattern(r"(?:@?(?:everyone|everybody|all|team|folks|guys)|@here|@channel)\b")
ASKING = pattern(rf"(?:{_MODAL}|do|are) {_YOU}\b|(?:please|pls|mind|any chance|don't forget)\b")
TOLD = pattern(r"^(?:to|will(?! you)|is (?:going )?to) ")
"""After a name, as in "@sam to book the room"."""
WEAK = pattern(r"(?:will|mind|must|ill|i can|let me|please|any chance of|the|my|our|your)\b")
"""Openings that are as often something else."""
NOUN_NOT_VERB = pattern(
    r"\w+(?::| (?:with|from|of|notes?|club|number|#?\d+\b)| (?:\S+ ){0,3}?"
    r"(?:is|was|are|were|went|has|had|came|arrived|\w+ed\W*$)(?!\w))"
)
"""As in "Call with Dana" and "Order has shipped"."""
