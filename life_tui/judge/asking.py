"""The interface of a judge, and the one way to ask it: through the cache and the validator."""

import hashlib
import json
from typing import NamedTuple, Protocol

from life_tui.judge.answers import Answer, Provenance, validate
from life_tui.judge.questions import Inquiry
from life_tui.store import judgments
from life_tui.store.database import Store


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str:
        """The pinned version. Telling it takes neither the network nor a model load."""

    def reply(self, inquiry: Inquiry, seconds: float) -> object:
        """Unchecked JSON, `{model, answers: {question id: {type, …}}}`, within that time.

        Raises JudgmentUnavailable if there is none, and JudgmentInvalid if it is not JSON.
        """


class Verdict(NamedTuple):
    judge: str
    model: str
    inquiry: Inquiry
    answers: tuple[Answer, ...]
    """In the order of the questions."""

    def provenance(self, position: int = 0) -> Provenance:
        question, answer = self.inquiry.questions[position], self.answers[position]
        return Provenance(self.judge, self.model, question.name, answer.confidence)


def recall(store: Store, judge: Judge, inquiry: Inquiry) -> Verdict | None:
    """What the judge said when it was last asked just this."""
    kept = judgments.answers(store, _digest(judge, inquiry))
    if kept is None:
        return None
    answers = tuple(Answer(*fields) for fields in json.loads(kept))
    return Verdict(judge.name, judge.model, inquiry, answers)


def ask(store: Store, judge: Judge, inquiry: Inquiry, seconds: float) -> Verdict:
    """Raises a JudgmentError if the judge gives no answer that can be used."""
    if verdict := recall(store, judge, inquiry):
        return verdict
    answers = validate(judge.reply(inquiry, seconds), inquiry, judge.model)
    judgments.keep_answers(store, _digest(judge, inquiry), json.dumps(answers))
    return Verdict(judge.name, judge.model, inquiry, answers)


def _digest(judge: Judge, inquiry: Inquiry) -> str:
    return hashlib.sha256(json.dumps([judge.name, judge.model, inquiry]).encode()).hexdigest()
