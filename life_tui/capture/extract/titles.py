"""Turns the words after a cue into a short imperative title."""

import re

from life_tui.capture.english import phrasing, verbs

LONGEST_TITLE = 80


def verb_of(action: str) -> str:
    return action.partition(" ")[0].casefold().rstrip(",.?!")


def imperative(words: str) -> str:
    """`just reviewing the patch` becomes `review the patch`."""
    words = phrasing.PREAMBLE.sub("", words, count=1)
    first, space, rest = words.partition(" ")
    if verb := verbs.IRREGULAR.get(first.casefold()):
        return verb + space + rest
    stem = phrasing.INFLECTION.sub("", first.casefold())
    if first.casefold() in verbs.TASK_VERBS or stem == first.casefold():
        return words
    forms = (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    return next((form for form in forms if form in verbs.TASK_VERBS), first) + space + rest


def is_past(words: str) -> bool:
    verb = verb_of(words)
    return verb in verbs.IRREGULAR or (verb.endswith("ed") and verb_of(imperative(words)) != verb)


def mid_sentence(phrase: str) -> str:
    return phrase[:1].lower() + phrase[1:] if verb_of(phrase) in verbs.FUNCTION_WORDS else phrase


def split_actions(action: str) -> list[str]:
    """`book the ferry and buy wood` is two actions; `print and sign the form` is one."""
    actions, start = [], 0
    for joint in phrasing.AND_THEN.finditer(action):
        before, after = action[start : joint.start()], imperative(action[joint.end() :])
        stands_alone = topic_words(without_aside(after)) and not points_back(without_aside(after))
        if verb_of(after) in verbs.TASK_VERBS and topic_words(before) and stands_alone:
            actions.append(imperative(before))
            start = joint.end()
    return [*actions, imperative(action[start:]) if actions else action]


def topic_words(action: str) -> set[str]:
    """What the action is about: its words, without the verb and the small ones."""
    return set(re.findall(r"\w+", action.casefold())[1:]) - verbs.FUNCTION_WORDS


def points_back(action: str) -> bool:
    """Whether the object is only a pronoun, as in `send it to Dana`."""
    pointer = phrasing.POINTER.search(action)
    return pointer is not None and not topic_words(action[: pointer.start()])


def without_aside(action: str) -> str:
    return phrasing.ASIDE.split(action, maxsplit=1)[0]


def trimmed(action: str) -> str:
    action = " ".join(phrasing.TIMING.sub("", action).split())
    while padding := phrasing.PADDING.search(action, max(1, len(action) - 20)):
        action = action[: padding.start()]
    return action


def as_the_users(action: str, said_by_user: bool, counterpart: str | None) -> str:
    """The action with its pronouns turned round, so that it still makes sense tomorrow."""
    them, their = (phrasing.YOU, phrasing.YOUR) if said_by_user else (phrasing.ME, phrasing.MY)
    if counterpart:
        name = counterpart.split()[0]
        action = their.sub(lambda _: f"{name}'s", them.sub(lambda _: name, action))
    return action if said_by_user else phrasing.YOUR.sub("my", action)


def as_title(action: str) -> str:
    if len(action) > LONGEST_TITLE:
        action = action[: LONGEST_TITLE - 1].rsplit(" ", 1)[0].rstrip(",") + "…"
    first = action.partition(" ")[0]
    return action[:1].upper() + action[1:] if first.isalpha() and first.islower() else action
