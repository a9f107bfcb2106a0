"""News of tasks: that one has been done, or that its date has changed."""

from typing import NamedTuple

from life_tui.capture.conversation import Calendar
from life_tui.capture.english import cues, news, stances
from life_tui.capture.extract import titles
from life_tui.capture.extract.cast import Voices
from life_tui.capture.extract.deadlines import take_deadline
from life_tui.capture.policy import Owner, Stance
from life_tui.domain.moments import Moment


class Report(NamedTuple):
    words: str
    """The task as an imperative, or only what it is about."""
    owner: Owner
    stance: Stance = Stance.DONE
    due: Moment | None = None


def reports(sentence: str, voices: Voices, calendar: Calendar) -> list[Report]:
    found: list[Report] = []
    for piece in cues.CLAUSE_START.split(sentence):
        if stances.SUPPOSING.search(piece):
            break
        words = titles.mid_sentence(cues.FILLER.sub("", piece, count=1))
        if report := _moved(words, calendar):
            found.append(report)
        elif not sentence.endswith("?") and (report := _done(piece, words, voices)):
            found.append(report)
    return found


def _moved(words: str, calendar: Calendar) -> Report | None:
    for shape in news.MOVED:
        if (match := shape.match(words)) and (
            due := take_deadline(f"by {match['when']}", calendar)[0]
        ):
            return Report(match["thing"], Owner.USER, Stance.RESCHEDULED, due)
    return None


def _done(piece: str, words: str, voices: Voices) -> Report | None:
    got, thanks = news.RECEIVED
    if match := thanks.match(piece):
        return Report(titles.imperative(match["rest"]), voices.addressee)
    if match := got.match(words):
        return Report(match["thing"], Owner.USER)
    if (match := news.DID.match(words)) and titles.is_past(match["rest"]):
        return Report(titles.imperative(match["rest"]), voices.speaker)
    if match := news.IS_DONE.match(words):
        return Report(match["thing"], Owner.USER)
    return None
