"""Cuts text into sentences, and a sentence into the clauses that give somebody something to do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from life_tui.capture.english import cues, phrasing, verbs
from life_tui.capture.english.cues import Opening, Person
from life_tui.capture.extract.cast import Cast, Voices
from life_tui.capture.extract.titles import imperative, mid_sentence, verb_of
from life_tui.capture.policy import Cue, Owner, Stance

LONGEST_SENTENCE = 400

_STRETCH = re.compile(rf"\S.{{0,{LONGEST_SENTENCE - 1}}}(?= |$)|\S{{{LONGEST_SENTENCE}}}")
_LEADING_NAME = re.compile(rf"(?P<name>{cues.NAME})(?: ?(?P<pause>[,:?!.]|[-–—] |$)| )")


class Clause(NamedTuple):
    owner: Owner
    voices: Voices
    cue: Cue
    action: str
    """From the verb to the end of the clause."""
    lead: str = ""
    """The words before the cue, which may hedge or date it."""
    stance: Stance = Stance.CONCRETE
    is_bare: bool = False
    """An imperative with no cue but its verb."""


def sentences(text: str) -> Iterator[str]:
    """None is longer than `LONGEST_SENTENCE`, so no later pattern can take long."""
    for sentence in phrasing.SENTENCE_END.split(" ".join(text.split())):
        yield from _STRETCH.findall(sentence)


def spoken_clauses(sentence: str, cast: Cast) -> list[Clause]:
    sentence = phrasing.QUOTED_SPEECH.sub("", phrasing.HESITATION.sub("", sentence))
    *pieces, last = cues.CLAUSE_START.split(sentence)
    if pieces and pieces[-1].endswith(",") and _is_called_last(name := last.rstrip("?.!"), cast):
        cast.call(name)
    else:
        pieces.append(last)
    clauses: list[Clause] = []
    lead, may_be_bare = "", True
    for piece in pieces:
        words = _after_the_address(piece, cast, is_mid_clause=bool(clauses))
        lead += " " + piece.removesuffix(words)
        if words and (clause := _cued(words, cast) or (may_be_bare and _bare(words, lead, cast))):
            clauses.append(clause._replace(lead=f"{lead} {clause.lead}".strip()))
            lead, may_be_bare = "", False
            continue
        lead += words
        may_be_bare = may_be_bare and not words
        if clauses:
            clauses[-1] = clauses[-1]._replace(action=f"{clauses[-1].action} {piece}")
    return clauses


def listed_clause(entry: str, cast: Cast) -> Clause:
    """An entry of an action list needs no cue. It is its writer's unless it names somebody."""
    voices = cast.voices()
    owner = voices.speaker
    if (last := cues.ASSIGNEE.search(entry)) and cast.could_name(last["name"]):
        owner, entry = cast.owner_called(last["name"]), entry.replace(last[0], "")
    first = _LEADING_NAME.match(entry)
    if first and _assigns(first, cast):
        owner, entry = cast.owner_called(first["name"]), entry[first.end() :].strip()
        entry = imperative(cues.TOLD.sub("", entry))
    elif (clause := _cued(entry, cast)) and clause.owner is not Owner.NOBODY:
        return clause._replace(cue=Cue.COMMAND)
    return Clause(owner, voices, Cue.COMMAND, entry)


def _assigns(first: re.Match[str], cast: Cast) -> bool:
    name = first["name"]
    if first["pause"] in (":", "- ", "– ", "— "):
        return cast.could_name(name) or cast.owner_called(name) is not Owner.OTHER
    return name.startswith("@")


def _is_called_last(name: str, cast: Cast) -> bool:
    return bool(re.fullmatch(cues.NAME, name)) and cast.could_name(name)


def _after_the_address(piece: str, cast: Cast, is_mid_clause: bool) -> str:
    """The piece without its opening "ok so" or "hey Sam,". The cast is told of the name."""
    words = _without_filler(piece)
    first = _LEADING_NAME.match(words)
    if not first or not _addresses(first, cast, is_mid_clause):
        return words
    cast.call(first["name"], greets=bool(cues.GREETING.match(piece)))
    return _without_filler(words[first.end() :])


def _addresses(first: re.Match[str], cast: Cast, is_mid_clause: bool) -> bool:
    name, rest = first["name"], first.string[first.end() :]
    if first["pause"] is None:
        is_asked = cues.ASKING.match(rest) or verb_of(rest) in verbs.ERRANDS
        return (
            cast.knows(name)
            and (name.startswith("@") or bool(is_asked))
            and not cues.TOLD.match(rest)
        )
    if cues.THE_ROOM.fullmatch(name):
        return True
    could_be_listed = is_mid_clause and first["pause"] != ","
    return cast.knows(name) or (cast.could_name(name) and not could_be_listed)


def _without_filler(words: str) -> str:
    return cues.FILLER.sub("", words, count=1)


def _cued(words: str, cast: Cast) -> Clause | None:
    words = mid_sentence(words)
    for opening in cues.OPENINGS:
        if not (match := opening.pattern.match(words)):
            continue
        action = imperative(opening.action.format_map(match.groupdict()))
        if _is_meant(opening, match, action, cast):
            voices = cast.voices()
            cue_words = words[: match.start("rest")] if opening.cue is Cue.COMMAND else ""
            owner = _owner(opening.person, match, voices, cast)
            return Clause(owner, voices, opening.cue, action, cue_words, opening.stance)
    return None


def _is_meant(opening: Opening, match: re.Match[str], action: str, cast: Cast) -> bool:
    """The weakest cues need a known verb: "Will" is also a name, and "to" a preposition."""
    has_task_verb = verb_of(action) in verbs.TASK_VERBS
    if opening.person is Person.NAMED:
        return has_task_verb and cast.could_name(match["name"])
    return has_task_verb or not cues.WEAK.match(match.string)


def _owner(person: Person, match: re.Match[str], voices: Voices, cast: Cast) -> Owner:
    if person is Person.NAMED:
        return cast.owner_called(match["name"])
    owners = {Person.SPEAKER: voices.speaker, Person.ADDRESSEE: voices.addressee}
    return owners.get(person, Owner.NOBODY)


def _bare(words: str, lead: str, cast: Cast) -> Clause | None:
    is_addressed = bool(_without_filler(lead))
    if verb_of(words) not in (verbs.TASK_VERBS if is_addressed else verbs.ERRANDS):
        return None
    if cues.NOUN_NOT_VERB.match(words):
        return None
    voices = cast.voices()
    return Clause(voices.addressee, voices, Cue.REQUEST, words, is_bare=not is_addressed)
