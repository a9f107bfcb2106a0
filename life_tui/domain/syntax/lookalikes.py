"""Words that were probably meant as tokens: Taskwarrior's, such as `pri:H`, and mistyped ones."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Flag, auto
from itertools import islice
from typing import NamedTuple

from life_tui.domain.syntax.dates import LONGEST_DATE
from life_tui.domain.syntax.slips import is_slip
from life_tui.domain.syntax.tokens import KEYS, Token
from life_tui.domain.wording import quoted
from life_tui.errors import InvalidInput, Notice

IsToken = Callable[[str], bool]

_WARNING = "not_a_token"


class Place(Flag):
    AMONG_WORDS = auto()
    """In a title that has other words, where `ls -la` and `lint:fix` are at home."""
    ALONE = auto()
    """In a title that has nothing else."""
    FILTER = auto()
    TITLE = AMONG_WORDS | ALONE
    ANYWHERE = TITLE | FILTER


class Habit(NamedTuple):
    example: str
    pattern: str
    spelling: str
    """Life's, with the pattern's groups."""
    places: Place = Place.ANYWHERE


_TAG = r"([^\W\d_][\w-]*)"
_PRIORITY = r"pri(?:o|ority)?:"
_START = r"(?:wait|sched(?:uled)?)"
_PROJECT = r"pro(?:j|ject)?"

# The first that fits counts.
HABITS = (
    Habit("+OVERDUE", r"\+OVERDUE", "is:overdue", Place.FILTER),
    Habit("+BLOCKED", r"\+BLOCKED", "is:blocked", Place.FILTER),
    Habit("+ACTIVE", r"\+ACTIVE", "is:started", Place.FILTER),
    Habit("+TODAY", r"\+TODAY", "due:today", Place.FILTER),
    Habit("status:waiting", r"status:waiting|\+WAITING", "is:waiting", Place.FILTER),
    Habit("status:pending", r"status:pending|\+PENDING", "is:open", Place.FILTER),
    Habit("status:completed", r"status:completed|\+COMPLETED", "is:done", Place.FILTER),
    Habit("status:deleted", r"status:deleted|\+DELETED", "is:cancelled", Place.FILTER),
    Habit("status:recurring", "status:recurring", "is:recurring", Place.FILTER),
    Habit("due.before:fri", r"due\.(?:before|below|under):(.+)", r"due<\1", Place.FILTER),
    Habit("due.by:fri", r"due\.by:(.+)", r"due<=\1", Place.FILTER),
    Habit("due.after:fri", r"due\.(?:after|above|over):(.+)", r"due>\1", Place.FILTER),
    Habit("due.none:", r"(due|project)\.(none|any):", r"\1:\2", Place.FILTER),
    Habit("project.not:home", rf"{_PROJECT}\.(?:not|isnt):(.+)", r"-project:\1", Place.FILTER),
    Habit("description.has:milk", r"description(?:\.has|\.contains)?:(.+)", r"\1", Place.FILTER),
    Habit("limit:3", r"limit:(?:\d+|page)", "life next", Place.FILTER),
    Habit("+health", rf"(?:\+|tags?:){_TAG}", r"#\1"),
    Habit("-writing", f"-{_TAG}", r"-#\1", Place.ALONE),
    Habit("pri:H", _PRIORITY + "(?i:h|high)", "!1"),
    Habit("pri:M", _PRIORITY + "(?i:m|med|medium)", "!5"),
    Habit("pri:L", _PRIORITY + "(?i:l|low)", "!9"),
    Habit("pri:2", _PRIORITY + "([1-9])", r"!\1"),
    Habit("pri:", _PRIORITY + "(?:none)?", "!none", ~Place.AMONG_WORDS),
    Habit("wait:someday", "wait:(?:someday|later)", "is:someday"),
    Habit("wait:fri", f"{_START}:(.+)", r"start:\1"),
    Habit("wait:", f"{_START}:", "start:none", ~Place.AMONG_WORDS),
    Habit("deadline:fri", "deadline:(.+)", r"due:\1"),
    Habit("recur:weekly", "recur:(.+)", r"every:\1"),
    Habit("depends:1", r"dep(?:ends)?:[\w,-]+", "needs:REF"),
    Habit("depends:", "dep(?:ends)?:", "needs:none", ~Place.AMONG_WORDS),
    Habit("proj:home", "proj?:(.+)", r"project:\1"),
    Habit("estimate:30min", r"est(?:imate)?:(\d.*)", r"~\1"),
    Habit("until:eoy", "until:.+", "life cancel", Place.TITLE),
    Habit("status:completed", "status:completed", "life done", Place.TITLE),
    Habit("status:deleted", "status:deleted", "life cancel", Place.TITLE),
    Habit("status:pending", "status:pending", "life reopen", Place.TITLE),
    Habit(
        "due=fri", r"(due|start|project)(?:=|[<>]=?|\.[a-z]+:)(.+)", r"\1:\2", ~Place.AMONG_WORDS
    ),
    Habit("description:Milk", "description:.+", "life edit REF TITLE", Place.TITLE),
    Habit("/old/new/", "/[^/]+/[^/]*/g?", "life edit REF TITLE", Place.ALONE),
)

_THEIR_KEYS = ("wait", "scheduled", "recur", "depends", "priority", "pri", "status")
_SHORT_KEYS_OF_ANY_VALUE = ("area", "list", "under", "needs")


class Lookalike(NamedTuple):
    text: str
    spelling: str


def title_warnings(words: Sequence[str], is_token: IsToken) -> tuple[Notice, ...]:
    found = list(_lookalikes(words, Place.AMONG_WORDS, is_token))
    return (Notice(_WARNING, f"Kept in the title as text. {_advice(found)}"),) if found else ()


def refuse_as_title(words: Sequence[str], is_token: IsToken) -> None:
    """Raises if the words are nothing but lookalikes."""
    found, title = list(_lookalikes(words, Place.ALONE, is_token)), " ".join(words)
    if " ".join(one.text for one in found) == title:
        raise InvalidInput(
            f"That would replace the title. {_advice(found)} "
            f"If you mean it as the title, write `\\{title}`, in quotes in a shell."
        )


def unescaped(words: Iterable[str], is_token: IsToken) -> Iterator[str]:
    """Without each backslash that spares a warning or, coming first, a refusal. Others stay."""
    for position, word in enumerate(words):
        place = Place.AMONG_WORDS if position else Place.ALONE
        is_escaped = word.startswith("\\") and _spelling(word[1:], place, is_token)
        yield word[1:] if is_escaped else word


def filter_warnings(terms: Sequence[Token], is_token: IsToken) -> Iterator[Notice]:
    words = [term.text.strip("()") for term in terms if term.key is None]
    if found := list(_lookalikes(words, Place.FILTER, is_token)):
        yield Notice(_WARNING, f"Searched for as text. {_advice(found)}")
    is_prose = not found and all(term.key is None and ":" not in term.text for term in terms)
    if not is_prose and {"and", "or", "xor"}.intersection(words):
        yield Notice(
            _WARNING,
            "A filter has no “and”, “or” or brackets: a task must pass every term. "
            "List each choice by itself, or leave the others out with a minus.",
        )


def _advice(found: Iterable[Lookalike]) -> str:
    return " ".join(f"For {quoted(one.text)}, use `{one.spelling}`." for one in found)


def _lookalikes(words: Iterable[str], place: Place, is_token: IsToken) -> Iterator[Lookalike]:
    """A date takes the words that belong to it along, as in `wait:fri 2pm`."""
    waiting = deque(words)
    while waiting:
        word = waiting.popleft()
        if spelling := _spelling(word, place, is_token):
            rest = list(islice(waiting, LONGEST_DATE))
            while rest and not is_token(" ".join([spelling, *rest])):
                rest.pop()
            for _ in rest:
                waiting.popleft()
            yield Lookalike(" ".join([word, *rest]), " ".join([spelling, *rest]))


def _spelling(word: str, place: Place, is_token: IsToken) -> str | None:
    """How Life says what the word seems to mean. None for an ordinary word."""
    return _by_habit(word, place) or _by_slip(word, place, is_token)


def _by_habit(word: str, place: Place) -> str | None:
    key, _, value = word.partition(":")
    word = f"{key.lower()}:{value}" if value else word
    for habit in HABITS:
        if place in habit.places and (match := re.fullmatch(habit.pattern, word)):
            return match.expand(habit.spelling)
    return None


def _by_slip(word: str, place: Place, is_token: IsToken) -> str | None:
    """A key that is near is weak evidence, so among words its value has to bear it out."""
    if not (match := re.fullmatch(r"([a-z]{2,}):([^:/].*)", word)):
        return None
    for key in (key for key in (*KEYS, *_THEIR_KEYS) if is_slip(match[1], key)):
        meant = f"{key}:{match[2]}"
        spelling = meant if key in KEYS else _by_habit(meant, place)
        if not spelling:
            continue
        is_borne_out = is_token(spelling) and spelling.split(":")[0] not in _SHORT_KEYS_OF_ANY_VALUE
        if is_borne_out or (place is not Place.AMONG_WORDS and len(match[1]) > 2):
            return spelling
    return None
