import os
import shutil
from pathlib import Path

import pytest

from life_tui.capture.readers import ocr
from life_tui.errors import DependencyUnavailable, InvalidInput

SCREENSHOTS = Path(__file__).with_name("screenshots")
SCREENSHOT = (SCREENSHOTS / "mail.png").read_bytes()

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="tesseract is not installed"
)


@pytest.mark.parametrize(
    "headers",
    [
        "From: Hugo Marsh   To: me",
        "From: Hugo Marsh To: Sam Rivera\nSubject: Claims",
        "Claims\nHugo Marsh <hugo@example.com>   9:12 AM (2 hours ago)\nto me",
        "Hugo Marsh   Tue 09:12\nTo: Sam Rivera",
    ],
)
def test_an_open_mail_is_its_senders(heard, headers):
    text = f"Inbox (3)  Compose\n{headers}\nPlease send your claim by\nFriday.\nReply   Forward"
    assert heard(f"{text}\nSponsored: Go Premium") == [
        "Hugo Marsh> Please send your claim by Friday."
    ]


def test_a_draft_is_the_users_and_a_newsletter_is_nobodys(heard):
    assert heard("To: Hugo\nSubject: Claim\nI'll post it.", "screen") == ["Me> I'll post it."]
    assert heard("From: Shop  To: me\nOrder your boots.\nUnsubscribe", "screen") == []


def test_a_chat_is_read_through_its_frame(heard):
    text = (
        "╭──────╮\n│ 09:02 dana │ sam: can you renew the │\n"
        "│            │ certificate? │\n│ 09:03 sam │ will do │\n╰──────╯\n[work] 0:chat* 1:vim-"
    )
    assert heard(text) == ["dana> sam: can you renew the certificate?", "sam> will do"]


@pytest.mark.parametrize(
    "board",
    [
        "TO DO\nAPP-1 Add export   Assignee: Sam\nAPP-3 Add import\n"
        "DONE\nAPP-2 Fix menu  Owner: Kit",
        "Board  Filter\nTo do (1)\nAdd export\nAPP-1\nAssignee: Sam\n"
        "Done 1\nFix menu\nAssignee: Kit",
        "Issues  Filter\nKey  Summary  Assignee  Status\nA-1  Add export  Sam  Open\n"
        "A-2  Fix menu  Kit  Done",
    ],
)
def test_the_cards_of_a_board_belong_to_their_assignees(heard, board):
    assert heard(board) == ["[action_list] Sam: Add export", "[finished_list] Kit: Fix menu"]


def test_a_ticket_has_its_details_above_and_below_its_assignee(heard):
    text = "OPS-7 Replace the pump\nIt leaks at night\nAssigned to: Sam\nDue: 12 Oct\nStatus: {}"
    assert heard(text.format("Open")) == ["[action_list] Sam: Replace the pump by 12 Oct"]
    assert heard(text.format("Closed"))[0].startswith("[finished_list]")


@pytest.mark.parametrize(
    "text",
    [
        "sam@box:~/app$ git push\nremote: please open a pull request\nremote: I'll wait",
        "Home   News   Log in\nKeep calm\nTo do\n- [ ] book a mover\nYou need to pack.",
        "Keep your garden tidy\nI'll prune the roses.\nAccept all cookies",
    ],
)
def test_text_with_no_author_is_nobodys(heard, text):
    assert {said.split()[0] for said in heard(text)} == {"[unattributed]"}


def test_a_notes_program_holds_the_users_own_words(heard):
    assert heard("Reminders   Today   All\n[ ] Worm the dog\n+ New Reminder") == [
        "[action_list] Worm the dog"
    ]


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("PIease caII, l'II be avai1able", "Please call, I'll be available"),
        ("couId you? | wiII", "could you? I will"),
        ("userId LinkedIn McIntyre sha1 i18n web1 v1a.txt III AI a1b2",) * 2,
    ],
)
def test_only_certain_slips_are_mended(seen, meant):
    assert ocr.mended(seen) == meant


@needs_tesseract
@pytest.mark.parametrize("name", ["mail.png", "mail.jpg", "mail.tiff", "mail.webp"])
def test_a_screenshot_is_known_by_its_content(heard, name):
    assert heard((SCREENSHOTS / name).read_bytes(), name="picture.txt") == [
        "Hugo Marsh> Hi Sam, please submit your mileage claim by Friday so it makes this pay run."
    ]


@needs_tesseract
def test_a_damaged_screenshot_is_named(read):
    with pytest.raises(InvalidInput, match=r"cut\.png.*could not open"):
        read(SCREENSHOT[:200], name="cut.png")


@needs_tesseract
def test_tesseract_is_stopped_at_the_time_limit(read, monkeypatch):
    monkeypatch.setattr(ocr, "TIME_LIMIT", 0)
    with pytest.raises(InvalidInput, match="Crop"):
        read(SCREENSHOT)


@pytest.mark.parametrize(
    "variable", ["PATH", pytest.param("TESSDATA_PREFIX", marks=needs_tesseract)]
)
def test_a_missing_tesseract_names_the_fix(read, monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(DependencyUnavailable, match="apt install tesseract-ocr"):
        read(SCREENSHOT)
