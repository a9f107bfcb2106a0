import pytest

from life_tui.settings.file import save_setting

BOTH = ["Renew the passport", "Call the dentist"]


@pytest.fixture
def capture(life, home, jev):
    jev.decide = lambda id_, _, state: 0.1 if id_.endswith("_2") else 0.4

    def run(*, second_opinion):
        save_setting(home / "config.toml", ("capture", "second_opinion"), second_opinion)
        note = home.parent / "note.txt"
        note.write_text("Remind me to renew the passport.\nNice weather.\nI'll call the dentist.\n")
        answer = life.json("capture", note)
        titles = [one["title"] for one in answer["candidates"]]
        return titles, [warning["code"] for warning in answer["warnings"]]

    return run


def test_by_default_no_captured_text_reaches_the_judge(capture, jev):
    assert (capture(second_opinion=None), jev.requests) == ((BOTH, []), [])


def test_the_judge_sees_only_the_items_and_drops_only_the_unlikely(life, capture, jev):
    assert capture(second_opinion=True) == (BOTH[:1], ["dropped_by_judge"])
    [request] = jev.requests
    assert [item["title"] for item in request.body["state"]["items"].values()] == BOTH
    assert "weather" not in str(request.body)
    assert life.titles("--all") == []


def test_what_was_rejected_or_waits_already_is_not_sent(life, capture, jev):
    capture(second_opinion=None)
    life.json("reject", life.json("suggested")["candidates"][0]["id"])
    assert (capture(second_opinion=True), jev.requests) == (([], []), [])


def test_a_failing_judge_drops_nothing(capture, jev):
    jev.statuses = [503] * 3
    assert capture(second_opinion=True) == (BOTH, ["judgment_unavailable"])


def test_a_refused_answer_drops_nothing(capture, jev):
    jev.bad_answer = "other model"
    assert capture(second_opinion=True) == (BOTH, ["judgment_invalid"])
