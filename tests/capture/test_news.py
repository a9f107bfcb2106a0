"""What says that an open task is done."""

import pytest

from tests.support import add


@pytest.mark.parametrize(
    "text",
    [
        "I renewed the passport yesterday",
        "Renewed the passport yesterday afternoon.",
        "I renewed the passport earlier this week.",
        "I renewed the passport a couple of days ago.",
        "I renewed the passport 10 minutes ago; it was quick.",
        "I renewed the passport on 5 January.",
        "I renewed the passport online today at 3pm.",
        "Two days ago I renewed the passport.",
        "Last week I successfully renewed the passport.",
        "Last month was busy, but I renewed the passport today.",
        "I finally managed to renew the passport.",
        "I got my passport renewed yesterday.",
        "Dana: Thanks for renewing the passport yesterday.",
    ],
)
def test_when_and_how_it_was_done_do_not_hide_the_task(sam, proposed, text):
    add(sam, "Renew passport")
    assert [(one.kind, one.title) for one in proposed(text)] == [("complete", "Renew passport")]


@pytest.mark.parametrize(
    "text",
    [
        "I renewed the passport last year.",
        "Ten years ago, I renewed the passport.",
        "I renewed the passport photo yesterday.",
        "I didn't renew the passport yesterday.",
        "I never managed to renew the passport.",
        "I nearly got the passport renewed yesterday.",
        "Have you got the passport renewed?",
        "Dana: I renewed my passport yesterday.",
    ],
)
def test_another_deed_or_one_long_ago_completes_nothing(sam, proposed, text):
    add(sam, "Renew passport")
    assert proposed(text) == []


@pytest.mark.parametrize(
    ("task", "other", "text"),
    [
        ("Send the online form", "Send the form", "I sent the online form today."),
        ("File taxes for last year", "File taxes", "I filed the taxes for last year yesterday."),
    ],
)
def test_such_words_still_count_in_the_name_of_a_thing(sam, proposed, task, other, text):
    add(sam, task), add(sam, other)
    assert [one.title for one in proposed(text)] == [task]
