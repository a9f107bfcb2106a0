"""Finds the items of a conversation: first who speaks to whom, then what they say is to be done."""

from collections import deque
from itertools import chain, islice, pairwise

from life_tui.capture.conversation import Calendar, Conversation, Format, Setting, Utterance
from life_tui.capture.deadlines import date_in_a_reply, deadline_around, take_deadline
from life_tui.capture.english import layout, phrasing, replies, stances, verbs
from life_tui.capture.extract import titles, topics
from life_tui.capture.extract.cast import Cast, Voices
from life_tui.capture.extract.clauses import Clause, listed_clause, spoken_clauses
from life_tui.capture.extract.item import Item
from life_tui.capture.extract.lists import Lists
from life_tui.capture.extract.news import Report, reports
from life_tui.capture.extract.sentences import plain, sentences
from life_tui.capture.extract.stance import stance_of
from life_tui.capture.extract.thread import Remark, Thread
from life_tui.capture.policy import Cue, Owner, Signals, Stance
from life_tui.domain.moments import Moment
from life_tui.settings.schema import Me

_STEPS_THAT_MAKE_A_MANUAL = 2
_SENTENCES_IN_MIND = 4
_STEPS = verbs.TASK_VERBS | verbs.OF_MANUALS


def extract(conversation: Conversation, me: Me, calendar: Calendar) -> list[Item]:
    """Everybody's items, meant or not. Which of them matter is for the policy to say."""
    if conversation.is_bulk:
        return []
    listener = _Listener(conversation, me, calendar)
    for utterance in conversation.utterances:
        if utterance.setting is not Setting.REFERENCE:
            listener.hear(utterance)
    return listener.thread.items


class _Listener:
    def __init__(self, conversation: Conversation, me: Me, calendar: Calendar) -> None:
        self.thread = Thread()
        self._conversation = conversation
        self._cast = Cast(conversation, me)
        self._lists = Lists(self._cast, conversation)
        self._today = self._calendar = calendar
        self._said = Utterance("")
        self._steps = 0
        self._just_said: deque[str] = deque(maxlen=_SENTENCES_IN_MIND)

    def hear(self, utterance: Utterance) -> None:
        self._cast.enter(utterance)
        self.thread.enter(utterance.speaker)
        self._lists.enter(utterance)
        if utterance.day != self._said.day:
            self._calendar = self._today.on(utterance.day)
        self._said = utterance
        if utterance.setting is Setting.FINISHED_LIST:
            for entry in islice(sentences(utterance.text), 1):
                self._tick_off(self._remark(entry))
            return
        for sentence, following in pairwise(chain(sentences(utterance.text), [""])):
            remark = self._remark(sentence)
            clauses = self._lists.clauses(remark.words)
            if clauses is None:
                clauses = spoken_clauses(remark.words, self._cast)
            if self._steps >= _STEPS_THAT_MAKE_A_MANUAL and not utterance.speaker:
                clauses = [clause for clause in clauses if clause.cue is not Cue.REQUEST]
            self._follow(remark, clauses, following)
            self._steps += 0 if clauses or utterance.speaker else _steps_in(sentence)
            self._just_said.appendleft(remark.words)

    def _remark(self, sentence: str) -> Remark:
        is_quoted = self._said.setting is Setting.QUOTED
        return Remark(sentence, plain(sentence), self._cast.voices().speaker, is_quoted)

    def _follow(self, remark: Remark, clauses: list[Clause], following: str) -> None:
        is_a_yes = False
        if self.thread.expects_a_reply():
            due = date_in_a_reply(remark.words, self._calendar)
            clauses = [] if due and replies.AMENDMENT.match(remark.words) else clauses
            is_a_yes = self.thread.hear(remark, due, has_a_task=bool(clauses))
        if not clauses and not is_a_yes and replies.TAKING_CHARGE.search(remark.words):
            clauses = [Clause(remark.speaker, self._cast.voices(), Cue.COMMITMENT, "deal with it")]
        for report in reports(remark.words, self._cast.voices(), self._calendar):
            self._report(report, remark)
        for clause in clauses:
            is_command = clause.cue is Cue.COMMAND
            for action in [clause.action] if is_command else titles.split_actions(clause.action):
                self._note(clause, action, remark, following)

    def _note(self, clause: Clause, action: str, remark: Remark, following: str) -> None:
        core = action if clause.cue is Cue.COMMAND else titles.without_aside(action)
        due, words = take_deadline(core, self._calendar)
        due = due or deadline_around(clause.lead, action.removeprefix(core), self._calendar)
        words = titles.trimmed(words)
        is_live = self._conversation.format is not Format.MAIL
        signals = Signals(
            clause.owner, clause.cue, stance_of(clause, action, words, is_live=is_live)
        )
        item = self._item(words, remark, signals, due, clause.voices)
        if signals.stance is Stance.NEGATED:
            self.thread.drop(words, Stance.WITHDRAWN)
        if signals.stance is not Stance.CONCRETE or not self.thread.take_up(item, remark):
            self.thread.add(self._titled(item, clause, following), remark)

    def _titled(self, item: Item, clause: Clause, following: str) -> Item:
        if item.signals.stance is not Stance.VAGUE and _wants_a_topic(item.title, clause.cue):
            item = self._completed(item, clause, following)
        if item.signals.stance is not Stance.NEGATED and _says_too_little(item):
            item = item._replace(signals=item.signals._replace(stance=Stance.VAGUE))
        return item._replace(title=_title(item.title, clause.voices))

    def _completed(self, item: Item, clause: Clause, following: str) -> Item:
        """With the thing that its "it" stands for, from the nearest place that names one."""
        if phrasing.AFTERTHOUGHT.match(plain(following)) and (topic := topics.topic_of(following)):
            item = item._replace(evidence=f"{item.evidence} {following}")
        else:
            topic = topics.topic_of(clause.lead) or self._earlier_topic(item, clause)
        return item._replace(title=titles.with_object(item.title, topic)) if topic else item

    def _earlier_topic(self, item: Item, clause: Clause) -> str | None:
        """In talk, a verb with no object at all is mostly about nothing: "I'll check"."""
        is_mail = self._conversation.format is Format.MAIL
        refers_back = titles.pointer_in(item.title) or titles.is_open_ended(item.title)
        if not (is_mail or refers_back or item.due):
            return None
        subject = topics.subject_as_topic(self._conversation.subject)
        topic = topics.first_topic(self._just_said) or subject
        is_asked_by_mail = is_mail and clause.voices.speaker is Owner.OTHER
        return topic or ("my mail" if is_asked_by_mail and _says_too_little(item) else None)

    def _tick_off(self, remark: Remark) -> None:
        entry = layout.STRUCK_OUT.sub("", remark.words).strip("~: ")
        clause = listed_clause(entry, self._cast, remark.speaker)
        self._report(Report(titles.imperative(clause.action), clause.owner), remark)

    def _report(self, report: Report, remark: Remark) -> None:
        words = titles.trimmed(titles.without_aside(report.words))
        if report.stance is not Stance.RESCHEDULED:
            self.thread.drop(words, Stance.PAST)
        elif self.thread.move(words, report.due, remark):
            return
        if titles.key_words(words) and not titles.pointer_in(words):
            signals = Signals(report.owner, Cue.REPORT, report.stance)
            voices = self._cast.voices()
            item = self._item(_title(words, voices), remark, signals, report.due, voices)
            self.thread.add(item, remark)

    def _item(
        self, title: str, remark: Remark, signals: Signals, due: Moment | None, voices: Voices
    ) -> Item:
        day, is_anothers = self._said.day, voices.speaker is Owner.OTHER
        return Item(title, remark.sentence, signals, due, day, voices.counterpart, is_anothers)


def _title(words: str, voices: Voices) -> str:
    is_the_users = voices.speaker is Owner.USER
    return titles.as_title(titles.as_the_users(words, is_the_users, voices.counterpart))


def _wants_a_topic(words: str, cue: Cue) -> bool:
    if cue is Cue.COMMAND:
        return titles.pointer_in(words) is not None
    return titles.lacks_an_object(words) or titles.is_open_ended(words)


def _says_too_little(item: Item) -> bool:
    if item.signals.cue is Cue.COMMAND:
        return not any(map(str.isalpha, item.title))
    is_arranged = item.counterpart and (item.due or item.signals.cue is Cue.REQUEST)
    if is_arranged and phrasing.CONTACTING.match(item.title):
        return False
    return titles.lacks_an_object(item.title)


def _steps_in(sentence: str) -> int:
    if stances.HOW_TO.match(sentence):
        return _STEPS_THAT_MAKE_A_MANUAL
    return sentence.endswith(".") and titles.verb_of(sentence) in _STEPS
