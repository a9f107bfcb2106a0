"""Finds the clauses of a sentence that give somebody something to do."""

import re
from typing import NamedTuple

from life_tui.capture.english import cues, people, phrasing, times, verbs
from life_tui.capture.english.openings import Person
from life_tui.capture.extract import vocatives
from life_tui.capture.extract.cast import Cast, Voices
from life_tui.capture.extract.titles import imperative, mid_sentence, verb_of
from life_tui.capture.policy import Cue, Owner, Stance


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


def spoken_clauses(sentence: str, cast: Cast) -> list[Clause]:
    if vocatives.hear_salutation(sentence, cast):
        return []
    if people.EACH_OF_YOU.search(sentence):
        cast.call_each()
    sentence = vocatives.around_the_name(sentence, cast)
    sentence = vocatives.before_the_last_name(phrasing.QUOTED_SPEECH.sub("", sentence), cast)
    is_tagged = bool(phrasing.TAG.search(sentence))
    clauses: list[Clause] = []
    lead, may_be_bare = "", True
    for piece in _pieces(sentence, cast):
        words = vocatives.after_the_address(piece, cast, is_mid_clause=bool(clauses))
        if clauses and phrasing.REPORTS_BACK.match(words):
            break
        lead += " " + piece.removesuffix(words)
        if words and (
            clause := _cued(words, cast, lead)
            or (may_be_bare and _bare(words, lead, cast, is_tagged))
        ):
            clauses.append(clause._replace(lead=f"{lead} {clause.lead}".strip()))
            lead, may_be_bare = "", False
            continue
        lead += words
        may_be_bare = not clauses and (not words or bool(phrasing.SETS_THE_SCENE.match(words)))
        if clauses:
            clauses[-1] = clauses[-1]._replace(action=f"{clauses[-1].action} {piece}")
    return clauses


def listed_clause(entry: str, cast: Cast, owner: Owner) -> Clause:
    """An entry of an action list needs no cue. It is `owner`'s unless it names somebody."""
    entry = phrasing.DUE_TOKEN.sub("due ", phrasing.TOKEN.sub("", entry)).strip()
    for last in people.ASSIGNEE.finditer(entry):
        if names := vocatives.names_in(last["names"], cast):
            owner, entry = cast.owner_among(names), entry.replace(last[0], "")
    entry = people.BRACKETED.sub(r"\g<names>: ", entry)
    first = people.LEADING_NAMES.match(entry)
    if first and (names := vocatives.names_in(first["names"], cast)) and _assigns(first):
        owner, entry = cast.owner_among(names), entry[first.end() :].strip()
        clause = _cued(entry, cast)
        entry = clause.action if clause else imperative(people.TOLD.sub("", entry))
    elif (clause := _cued(entry, cast)) and clause.owner is not Owner.NOBODY:
        is_denied = clause.stance is Stance.NEGATED
        return clause if is_denied else clause._replace(cue=Cue.COMMAND, stance=Stance.CONCRETE)
    return Clause(owner, cast.voices(), Cue.COMMAND, entry)


def _assigns(first: re.Match[str]) -> bool:
    is_set_off = first["pause"] not in (None, "", ".", "?", "!")
    is_told = people.TOLD.match(first.string[first.end() :])
    return (
        is_set_off
        or first["names"].startswith("@")
        or bool(is_told and people.THE_ROOM.fullmatch(first["names"]))
    )


def _pieces(sentence: str, cast: Cast) -> list[str]:
    """A sentence is not cut between the names of `Ana and Bo will…`."""
    pieces: list[str] = []
    for piece in phrasing.CLAUSE_START.split(sentence):
        before = vocatives.without_filler(pieces[-1]) if pieces and piece[:4] == "and " else ""
        if re.fullmatch(people.NAME, before) and cast.could_name(before):
            pieces[-1] += f" {piece}"
        elif piece:
            pieces.append(piece)
    return pieces


def _cued(words: str, cast: Cast, lead: str = "") -> Clause | None:
    if not cues.ANY_OPENING.match(words := mid_sentence(words)):
        return None
    for shape, sense, template in cues.OPENINGS:
        if not (match := shape.match(words)):
            continue
        action = imperative(template.format_map(match.groupdict("")))
        if sense.is_weak and verb_of(action) not in verbs.TASK_VERBS:
            continue
        if sense.needs_a_date and not times.SOON.search(f"{lead} {words}"):
            continue
        voices = cast.voices()
        if owner := _owner(sense.person, match, voices, cast):
            cue_words = words[: match.start("rest")] if sense.cue is Cue.COMMAND else ""
            return Clause(owner, voices, sense.cue, action, cue_words, sense.stance)
    return None


def _owner(person: Person, match: re.Match[str], voices: Voices, cast: Cast) -> Owner | None:
    match person:
        case Person.NAMED:
            names = vocatives.names_in(match["names"], cast)
            return cast.owner_among(names) if names and names != ["you"] else None
        case Person.SPEAKER:
            return voices.speaker
        case Person.ADDRESSEE:
            return voices.addressee
        case Person.READER if cast.is_in_a_mail and voices.speaker is Owner.OTHER:
            return voices.addressee
        case _:
            return Owner.NOBODY


def _bare(words: str, lead: str, cast: Cast, is_tagged: bool) -> Clause | None:
    words = phrasing.PREAMBLE.sub("", words, count=1)
    verb, voices = verb_of(words), cast.voices()
    if verb not in verbs.TASK_VERBS or phrasing.NOUN_NOT_VERB.match(words):
        return None
    is_addressed = is_tagged or any(map(cast.knows, lead.split()))
    is_jotted = not words.endswith((".", "?", "!", ",")) and verb not in verbs.OF_MANUALS
    is_told = (voices.speaker is Owner.OTHER or is_jotted) and phrasing.HAS_AN_OBJECT.match(words)
    if not (is_addressed or is_told or verb in verbs.ERRANDS):
        return None
    action = imperative(words)
    return Clause(voices.addressee, voices, Cue.REQUEST, action, is_bare=not is_addressed)
