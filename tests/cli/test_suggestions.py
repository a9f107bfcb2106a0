import io

import pytest

from life_tui.commands import accept, suggestions
from life_tui.domain.task import Strength
from life_tui.queries.suggested import suggested

NOTE = "Remind me to renew the passport tomorrow."


@pytest.fixture
def candidate(life, tmp_path):
    (tmp_path / "note.txt").write_text(NOTE)
    (proposed,) = life.json("capture", tmp_path / "note.txt")["candidates"]
    return proposed


def test_capture_proposes_and_adds_no_task(life, candidate):
    assert life.json("suggested")["candidates"] == [candidate]
    assert candidate["id"].startswith("cnd_") and "note.txt" in candidate["source"]
    assert candidate["evidence"] in NOTE and "passport" in candidate["title"]
    assert (candidate["kind"], candidate["task_id"]) == ("create", None)
    assert (candidate["due"], candidate["expires_at"]) == ("2027-01-13", "2027-01-14T08:30:00Z")
    assert "expires in 48h" in life.text("suggested")
    assert life.titles("--all") == []


@pytest.mark.parametrize("arguments", [[], ["-"], ["-", "--format", "notes"]])
def test_capture_reads_standard_input(life, monkeypatch, arguments):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(NOTE.encode())))
    assert "Made 1 suggestion" in life.text("capture", *arguments)


def test_reject_and_restore(life, candidate):
    short_id = life.text("suggested").split()[0]
    assert life.json("reject", short_id)["candidate"]["state"] == "rejected"
    assert life.json("suggested")["candidates"] == []
    assert "already rejected" in life.refusal("reject", short_id, code=4)
    assert short_id in life.text("suggested", "--restorable")
    assert life.json("restore", candidate["id"])["candidate"] == candidate


def test_what_expired_unseen_is_mentioned(life, candidate, monkeypatch):
    monkeypatch.setenv("LIFE_NOW", "2027-01-15T08:30:00Z")
    assert life.json("suggested")["candidates"] == []
    assert "1 expired unseen" in life.text("suggested")


def test_no_command_accepts(life, candidate):
    assert "No command accepts" in life.refusal("accept", candidate["id"])
    for command in ("done", "start", "reopen", "pick"):
        life.refusal(command, candidate["id"], code=3)
    assert life.titles("--all") == []


def test_redo_does_not_accept_again(life, candidate, workspace):
    (pending,) = suggested(workspace).pending
    suggestions.mark_seen(workspace, pending.id)
    accept.accept(workspace, pending.id, accept.as_proposed(pending.proposal, Strength.ACTIVE))
    life.json("undo")
    assert "would accept" in life.refusal("redo")
    assert life.titles("--all") == []
    assert life.json("suggested")["candidates"] == [candidate]
