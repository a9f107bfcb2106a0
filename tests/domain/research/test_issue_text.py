import pytest

from life_tui.domain.research.issue_text import gate_artifact


@pytest.mark.parametrize(
    "body",
    [
        "Why is\nit slow?\n\n## Acceptance criteria\n- Under\n  1 MB\n* No script",
        "# Background\nOld.\n### The question\nWhy is it slow?\n"
        "### Done when\n1. Under 1 MB\n2) No script",
        "<!-- a hint\n- [ ] no -->Why is it slow?\n- [ ] Under 1 MB\n- [x] No script\n- [ ]",
        "**Question:**\r\nWhy is it slow?\r\n\r\n"
        "Acceptance:\r\nAll of:\r\n- Under 1 MB\r\n- No script",
        "## Why\nWhy is it slow?\n```\n# question\n```\n"
        "## To do\n- [ ] Under 1 MB\n- [ ] No script",
    ],
)
def test_the_usual_layouts_give_one_artifact(body):
    assert gate_artifact(" Slow ", body) == {
        "title": "Slow",
        "question": "Why is it slow?",
        "acceptance": ["Under 1 MB", "No script"],
    }


def test_nothing_is_made_up():
    assert gate_artifact("Slow", "") == {"title": "Slow", "question": "", "acceptance": []}
    assert gate_artifact("Why slow?", "## Acceptance\nUnder 1 MB")["question"] == "Why slow?"
