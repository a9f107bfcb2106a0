import io
import json
import sys
from pathlib import Path

import pytest

from tests.cli.processes import Terminal

SAMPLES = sorted((Path(__file__).parents[1] / "formats" / "samples").iterdir())


def test_a_dry_run_reports_the_same_and_writes_nothing(life):
    life.add("Mine")
    before = life.stored()
    rehearsed = life.json("import", *SAMPLES, "--dry-run")
    assert life.text("import", *SAMPLES, "--dry-run").startswith("Would import 51 tasks")
    assert life.stored() == before
    assert life.json("import", *SAMPLES) == rehearsed | {"dry_run": False}
    assert any(task["blocked"] for task in rehearsed["tasks"])
    assert life.text("import", *SAMPLES).splitlines() == [
        "Imported 0 tasks",
        "Skipped 51 items that the list holds already",
    ]


def test_every_line_that_could_not_be_used_is_named(life, monkeypatch):
    lines = "".join(f"Task {number} due:2027-02-30\n" for number in range(15))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode("utf-16"))))
    shown = life.text("import", "-")
    assert all(f"standard input:{number}: “due:" in shown for number in range(1, 16))


def test_an_export_is_utf_8_with_its_line_ends_whatever_the_locale(life, monkeypatch):
    life.add("母に電話する")
    content = life.json("export")["content"]
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "ascii"))
    life("export")
    assert stream.buffer.getvalue() == content.encode()
    assert "SUMMARY:母に電話する\r\n" in content


def test_the_json_export_has_the_shape_of_a_list(life):
    task = life.add("One")
    assert json.loads(life.text("export", "--format", "json")) == {"tasks": [task]}
    assert life.json("export", "--format", "JSON")["tasks"] == [task]


@pytest.mark.parametrize("form", ["ics", "json", "todo.txt"])
def test_an_empty_export_imports(life, tmp_path, form):
    (tmp_path / "out").write_text(life.text("export", "--format", form))
    assert life.json("import", tmp_path / "out")["tasks"] == []


def test_a_terminal_sees_how_far_an_import_has_come(life, tmp_path):
    (todo := tmp_path / "todo.txt").write_text("Milk\nBread\n")
    code, seen = Terminal("import", str(todo)).finish()
    assert code == 0 and "1 of 2" in seen and "Imported 2 tasks" in seen
