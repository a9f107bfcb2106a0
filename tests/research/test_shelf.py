import os
import shutil

import pytest

from life_tui import files
from life_tui.research import folders
from life_tui.research.shelf import Shelf
from tests.pipeline import advanced, contents, put, sample, with_samples


@pytest.fixture
def shelf(tmp_path):
    made = Shelf(with_samples(tmp_path / "research"))
    made.refresh()
    return made


def issue(shelf, number):
    return next(one for one in shelf.issues if one.number == number)


def writing(data):
    return lambda path: path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (writing(b'{"issue": 5, "current_st'), "not valid JSON"),
        (writing(b""), "not valid JSON"),
        (writing(bytes(range(256))), "not valid JSON"),
        (writing(b"[]"), "JSON object"),
        (writing(b"[" * 100_000), "64 levels"),
        (writing(b" " * (10 * files.MB + 1)), "10 MB"),
        (writing(b'{"current_stage": "LUNCH"}'), "not a stage"),
        (writing(b'{"current_stage": "INWARD", "round": "two"}'), "round"),
        (writing(b'{"current_stage": "INWARD", "artifacts": [1]}'), "artifacts"),
        (lambda path: None, "There is no"),
        (os.mkdir, "not a file"),
        (os.mkfifo, "not a file"),
    ],
)
def test_a_bad_file_marks_only_its_issue(shelf, spoil, cause):
    others = shelf.issues
    (shelf.root / "issue-5").mkdir()
    spoil(shelf.root / "issue-5" / "task_tree.json")
    shelf.refresh()
    first, *rest = shelf.issues
    assert (first.number, first.standing, rest) == (5, "damaged", others)
    assert cause in first.damage


def test_the_last_good_state_stays_during_another_tools_write(shelf):
    before = issue(shelf, 46)
    (shelf.root / "issue-46" / "process.lock").write_text("worker 3")
    put(shelf.root, before.tree).write_text('{"iss')
    shelf.refresh()
    during = issue(shelf, 46)
    assert (during.tree, during.standing, during.holder.name) == (before.tree, "active", "worker 3")
    put(shelf.root, advanced(before.tree))
    shelf.refresh()
    assert (issue(shelf, 46).tree.stage, issue(shelf, 46).damage) == ("ADVERSARIAL", None)


def test_a_refresh_reads_only_what_changed_and_writes_nothing(shelf, monkeypatch):
    read, load = [], folders.load
    monkeypatch.setattr(folders, "load", lambda root, n: read.append(n) or load(root, n))
    assert (shelf.refresh(), read) == (False, [])
    put(shelf.root, advanced(sample(41)))
    shutil.rmtree(shelf.root / "issue-12")
    before = contents(shelf.root)
    assert (shelf.refresh(), read, len(shelf.issues)) == (True, [41], 8)
    assert contents(shelf.root) == before
