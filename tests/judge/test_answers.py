import pytest

from life_tui.errors import JudgmentInvalid
from life_tui.judge.answers import validate
from life_tui.judge.questions import Captured, goal_links, own_tasks, reference_match

MODEL = "jev-1.13.0"


def checked(inquiry, *answers, model=MODEL):
    ids = (question.id for question in inquiry.questions)
    return validate(
        {"model": model, "answers": dict(zip(ids, answers, strict=True))}, inquiry, model
    )


def choice(chances):
    first = next(iter(chances))
    return {"type": "choice", "choice": first, "confidence": 0.5, "probabilities": chances}


@pytest.mark.parametrize(
    ("options", "total", "is_valid"),
    [(2, 0.99, True), (2, 0.98, False), (20, 0.9, True), (20, 0.89, False), (30, 0.89, False)],
)
def test_the_sum_may_be_off_by_what_rounding_explains(options, total, is_valid):
    inquiry = reference_match("x", "task", {f"itm_{n}": "x" for n in range(options - 1)})
    answer = choice(dict.fromkeys(inquiry.questions[0].options, 0) | {"itm_0": total})
    if is_valid:
        assert checked(inquiry, answer)[0].winner == "itm_0"
    else:
        with pytest.raises(JudgmentInvalid, match="add up"):
            checked(inquiry, answer)


@pytest.mark.parametrize("value", [1.01, -0.1, True, None, "1", float("inf"), float("nan")])
def test_a_noul_is_a_probability(value):
    with pytest.raises(JudgmentInvalid, match="from 0 to 1"):
        checked(own_tasks([Captured("a", "b")], []), {"type": "noul", "noul": value})


def test_a_score_stays_on_its_rubric():
    inquiry, link = goal_links(["a"], ["b"]), choice({"goal_1": 1, "no_goal": 0})
    score = {"type": "score", "confidence": 1, "probabilities": {"0": 0, "1": 0, "2": 1}}
    assert checked(inquiry, link, score | {"score": 2})[1].value == 2
    with pytest.raises(JudgmentInvalid, match="from 0 to 2"):
        checked(inquiry, link, score | {"score": 2.1})


def test_a_moving_alias_is_refused_even_if_it_was_asked_for():
    with pytest.raises(JudgmentInvalid, match="pinned"):
        checked(
            own_tasks([Captured("a", "b")], []), {"type": "noul", "noul": 1}, model="jev-latest"
        )
