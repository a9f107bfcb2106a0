"""`life dictate` writes what the user plainly said, once, and proposes nothing."""

import pytest

SAID = "Remind me to call the vet tomorrow. Lovely weather. I'll send Dana the budget on Friday."
MAIL = "From: Dana <d@example.org>\nTo: s@example.org\nSubject: Hi\n\nRemind me to buy milk.\n"


@pytest.fixture
def memo(tmp_path):
    def save(text):
        path = tmp_path / "memo.txt"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return save


@pytest.fixture
def dictate(life, memo):
    def run(text):
        answer = life.json("dictate", memo(text), "--strength", "queued")
        assert life.json("suggested")["candidates"] == []
        return answer["tasks"]

    return run


def test_commands_and_dated_commitments_are_written_with_their_evidence(dictate):
    vet, budget = dictate(SAID)
    assert (vet["title"], vet["due"], vet["strength"]) == ("Call the vet", "2027-01-13", "queued")
    assert (budget["title"], budget["due"]) == ("Send Dana the budget", "2027-01-15")
    assert "Remind me to call the vet tomorrow" in vet["notes"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Add a task to renew the passport", ["Renew the passport"]),
        ("um, remind me to buy salt and pepper", ["Buy salt and pepper"]),
        ("Remind me to call the bank and book the ferry.", ["Call the bank", "Book the ferry"]),
        ("Dana: remind me to buy tea\nMe: remind me to buy milk", ["Buy milk"]),
        ("Remind me to buy milk.\r\n".encode("utf-16"), ["Buy milk"]),
    ],
)
def test_what_is_admitted(dictate, text, titles):
    assert [task["title"] for task in dictate(text)] == titles


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dana: how was the weekend?\nMe: lovely, thanks. I'll see you tomorrow!",
        "I'll be there on Friday. I'll think about it tomorrow.",
        "I'll send the budget.",
        "Maybe I'll send the budget on Friday.",
        "I'll send the budget on Friday if Lee agrees.",
        "I won't send the budget on Friday.",
        "Dana: I'll send the budget on Friday.\nMe: great",
        "Dana: can you send me the budget by Friday?\nMe: sure",
        'She said "remind me to buy milk" and left.',
        "Remind me to buy milk. Actually, never mind.",
        "Remind me to do that.",
        "Remind me what your name is?",
    ],
)
def test_anything_less_writes_nothing(life, dictate, text):
    assert (dictate(text), life.titles("--all")) == ([], [])


def test_the_same_conversation_writes_once_even_when_its_tasks_are_done(life, dictate):
    for task in dictate(SAID):
        life.json("done", task["id"])
    assert dictate(SAID.upper()) == []


def test_it_writes_once_however_long_ago_it_was_first_sent(life, memo, dictate, monkeypatch):
    [task] = dictate("Remind me to buy milk.")
    life.json("done", task["id"])
    monkeypatch.setenv("LIFE_NOW", "2027-06-01T08:30Z")
    answer = life.json("dictate", memo("Remind me to buy milk."), "--strength", "queued")
    assert answer["tasks"] == []
    assert ["12 Jan" in one["reason"] for one in answer["skipped"]] == [True]
    assert len(dictate("# 2027-06-01\nRemind me to buy milk.")) == 1


def test_one_undo_takes_a_dictation_back(life, dictate):
    assert len(dictate(SAID)) == 2
    life.json("undo")
    assert life.titles("--all") == []


@pytest.mark.parametrize(
    ("content", "what"), [(MAIL, "is mail"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "from a screen")]
)
def test_mail_and_screens_are_refused(life, memo, content, what):
    assert what in life.refusal("dictate", memo(content), "--strength", "active")
    assert (life.titles("--all"), life.json("suggested")["candidates"]) == ([], [])


def test_the_text_of_a_screen_is_refused(life, memo):
    screen = "File  Edit  View  Window  Help\nInbox (3)   Compose   Search\nRemind me to buy milk\n"
    assert "from a screen" in life.refusal("dictate", memo(screen), "--strength", "active")


def test_it_does_not_choose_a_strength(life, memo):
    assert "--strength" in life.refusal("dictate", memo(SAID), code=3)
    assert life.json("dictate", memo("Lovely weather today."))["tasks"] == []
