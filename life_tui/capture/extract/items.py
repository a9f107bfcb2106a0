"""Finds the items of a conversation: first who speaks to whom, then what they say is to be done."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from life_tui.capture.conversation import Calendar, Conversation, Setting, Utterance
from life_tui.capture.english import cues, layout, phrasing, verbs
from life_tui.capture.extract import titles
from life_tui.capture.extract.cast import Cast
from life_tui.capture.extract.clauses import Clause, listed_clause, sentences, spoken_clauses
from life_tui.capture.extract.deadlines import take_deadline
from life_tui.capture.extract.item import Item
from life_tui.capture.extract.news import Report, reports
from life_tui.capture.extract.stance import stance_of
from life_tui.capture.extract.thread import Thread
from life_tui.capture.policy import Cue, Owner, Signals, Stance
from life_tui.domain.moments import Moment

_STEPS_THAT_MAKE_A_MANUAL = 2
_SENTENCES_IN_MIND = 2


def extract(conversation: Conversation, my_names: Sequence[str], calendar: Calendar) -> list[Item]:
    """Everybody's items, meant or not. Which of them matter is for the policy to say."""
    listener = _Listener(Cast(conversation.utterances, my_names), calendar)
    for utterance in conversation.utterances:
        if utterance.setting in (Setting.PROSE, Setting.ACTION_LIST):
            listener.hear(utterance)
        elif utterance.setting is Setting.FINISHED_LIST:
            listener.tick_off(utterance)
    return listener.thread.items


class _Listener:
    def __init__(self, cast: Cast, calendar: Calendar) -> None:
        self.thread = Thread()
        self._cast = cast
        self._today = self._calendar = calendar
        self._just_said: deque[str] = deque(maxlen=_SENTENCES_IN_MIND)

    def hear(self, utterance: Utterance) -> None:
        self._cast.enter(utterance)
        self.thread.enter(utterance.speaker)
        self._calendar = self._today.on(utterance.day)
        steps = 0
        for number, sentence in enumerate(sentences(utterance.text)):
            if self.thread.expects_a_reply():
                due, _ = take_deadline(titles.without_aside(sentence), self._calendar)
                self.thread.hear(sentence, self._cast.voices().speaker, due)
            is_listed = number == 0 and utterance.setting is Setting.ACTION_LIST
            clauses = self._clauses(sentence, is_listed)
            for clause in clauses:
                if steps >= _STEPS_THAT_MAKE_A_MANUAL and clause.cue is Cue.REQUEST:
                    clause = clause._replace(owner=Owner.NOBODY)
                self._note(clause, sentence, utterance)
            for report in reports(sentence, self._cast.voices(), self._calendar):
                self._report(report, sentence, utterance)
            steps += not clauses and not utterance.speaker and _is_a_step(sentence)
            self._just_said.appendleft(sentence)

    def tick_off(self, utterance: Utterance) -> None:
        self._cast.enter(utterance)
        for entry in islice(sentences(utterance.text), 1):
            clause = listed_clause(layout.STRUCK_OUT.sub("", entry).strip("~: "), self._cast)
            self._report(Report(titles.imperative(clause.action), clause.owner), entry, utterance)

    def _report(self, report: Report, sentence: str, utterance: Utterance) -> None:
        title = titles.as_title(titles.trimmed(titles.without_aside(report.words)))
        if titles.topic_words(f"do {title}") and not titles.points_back(title):
            signals = Signals(report.owner, Cue.REPORT, report.stance)
            counterpart = self._cast.voices().counterpart
            self.thread.add(Item(title, sentence, signals, report.due, utterance.day, counterpart))

    def _clauses(self, sentence: str, is_listed: bool) -> list[Clause]:
        marker = cues.MARKER.search(sentence)
        if not marker and not is_listed:
            return spoken_clauses(sentence, self._cast)
        entry = sentence[marker.end() :] if marker else sentence
        return [listed_clause(entry, self._cast)] if entry else []

    def _note(self, clause: Clause, sentence: str, utterance: Utterance) -> None:
        is_command = clause.cue is Cue.COMMAND
        for action in [clause.action] if is_command else titles.split_actions(clause.action):
            core = action if is_command else titles.without_aside(action)
            due, words = take_deadline(core, self._calendar)
            words = titles.trimmed(words)
            item = Item(
                words,
                sentence,
                Signals(clause.owner, clause.cue, stance_of(clause, action, words)),
                due or self._deadline_around(clause.lead, action.removeprefix(core)),
                utterance.day,
                clause.voices.counterpart,
            )
            if item.signals.stance is not Stance.CONCRETE or not self.thread.take_up(item):
                self.thread.add(self._titled(item, clause))

    def _deadline_around(self, lead: str, aside: str) -> Moment | None:
        """As in "Tomorrow I'll…" and "…, I need it by Friday"."""
        for words in filter(None, (lead, aside)):
            due, rest = take_deadline(words, self._calendar)
            if due and (cues.FILLER.fullmatch(rest) or phrasing.DATES_THE_TASK.search(words)):
                return due
        return None

    def _titled(self, item: Item, clause: Clause) -> Item:
        words, signals = item.title, item.signals
        if titles.points_back(words) and (topic := self._topic(clause.lead)):
            words = phrasing.POINTER.sub(lambda _: topic, words, count=1)
        words = titles.as_the_users(words, clause.voices.speaker is Owner.USER, item.counterpart)
        if signals.stance is Stance.CONCRETE and _says_too_little(words, signals.cue):
            signals = signals._replace(stance=Stance.VAGUE)
        return item._replace(title=titles.as_title(words), signals=signals)

    def _topic(self, lead: str) -> str | None:
        found = next(filter(None, map(phrasing.TOPIC.search, [lead, *self._just_said])), None)
        return titles.mid_sentence(found["topic"]) if found else None


def _is_a_step(sentence: str) -> bool:
    return titles.verb_of(sentence) in verbs.TASK_VERBS | verbs.COOKING


def _says_too_little(words: str, cue: Cue) -> bool:
    if cue is Cue.COMMAND:
        return not any(map(str.isalpha, words))
    return titles.points_back(words) or not titles.topic_words(words)
