"""The little English that word matching knows."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(*lines: str) -> dict[str, frozenset[str]]:
    groups = [_words(line) for line in lines]
    return {
        word: frozenset().union(*(group for group in groups if word in group))
        for group in groups
        for word in group
    }


JOINING = _words(
    "a an the of to for in on at by with w and or from about re as into onto my our your his her "
    "their its is are was were be been has have had i ive im id we me us it them they he she him "
    "this that these those s ve m ll d t some any who what where which when please pls plz"
)
"""Words that say nothing about which task is meant."""

FRAMING = _words(
    "thing things task tasks todo item one ones bit stuff reminder entry event done do did "
    "doing finish finished complete completed mark tick cross check close scrap drop delete remove "
    "reopen start started stop move push postpone defer snooze reschedule just already now earlier "
    "other off up out over back down need needs should must can could you go get got getting make "
    "made put take sort sorted rid new more"
)
"""Words that people put around a name. They count where a title has them, and are never missed."""

MOVING = _words("move push postpone defer snooze reschedule bump shift")
TIMES = _words(
    "today tonight tomorrow next week weekend month later morning afternoon evening monday tuesday "
    "wednesday thursday friday saturday sunday mon tue wed thu fri sat sun"
)

NUMBERS = _groups(
    "1 one first 1st",
    "2 two second 2nd",
    "3 three third 3rd",
    "4 four fourth 4th",
    "5 five fifth 5th",
    "6 six sixth",
    "7 seven",
    "8 eight",
    "9 nine",
    "10 ten",
)

ACTS = _groups(
    "buy order purchase",
    "book reserve schedule arrange",
    "call phone ring",
    "email mail message write reply respond answer",
    "send mail post submit",
    "fix repair mend",
    "clean wash tidy clear",
    "pay settle",
    "write draft",
    "update revise edit",
    "prepare plan organise organize",
    "choose pick select",
    "collect fetch pick",
    "register enrol enroll",
    "replace change swap",
    "renew extend",
    "cancel unsubscribe",
)
"""Verbs that many titles share, each with those that a person may say in its place."""
