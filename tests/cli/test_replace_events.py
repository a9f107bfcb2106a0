import pytest

from tests.calendars import calendar, todo

HOURS = {"Standup": "09", "Review": "14", "Dentist": "16"}
DAY = ("--date", "2031-03-04")


def meeting(name):
    times = f"DTSTART:20310304T{HOURS[name]}0000|DURATION:PT30M"
    return todo(f"SUMMARY:{name}", times, uid=name, kind="VEVENT")


@pytest.fixture
def saved(tmp_path):
    def save(*parts):
        (path := tmp_path / "calendar.ics").write_text(calendar(*parts), newline="")
        return path

    return save


@pytest.fixture
def busy(life, saved):
    life.json("import", saved(meeting("Standup"), meeting("Review"), todo("SUMMARY:A task")))
    return lambda: [one["title"] for one in life.json("agenda", *DAY)["busy"]]


def test_an_import_names_what_has_gone_and_keeps_it(life, saved, busy):
    report = life.text("import", saved(meeting("Standup")))
    assert "“Review”" in report and "--replace-events" in report
    assert life.json("import", saved())["events_absent"] == 2
    assert life.json("import", saved(todo("SUMMARY:B", uid="b")))["events_absent"] == 0
    assert busy() == ["Standup", "Review"]


def test_replacing_is_one_change_that_can_be_rehearsed_and_undone(life, saved, busy):
    arguments = "import", saved(meeting("Standup"), meeting("Dentist")), "--replace-events"
    assert "Would remove 1 event" in life.text(*arguments, "--dry-run")
    assert busy() == ["Standup", "Review"]
    assert life.json(*arguments)["events_removed"] == 1
    assert (busy(), life.titles()) == (["Standup", "Dentist"], ["A task"])
    assert "removed 1 event" in life.text("review")
    life.json("undo")
    assert busy() == ["Standup", "Review"]


def test_blocks_and_other_lists_stay(life, saved, busy, home):
    (home / "config.toml").write_text('[working_hours]\ntue = ["09:00-17:00"]\n')
    life.add("Write ~30m")
    assert life.json("plan", *DAY, "--apply")["applied"]
    life.json("collections", "--create", "Private")
    life.json("import", saved(meeting("Dentist")), "--list", "Private")
    assert life.json("import", saved(), "--replace-events")["events_removed"] == 2
    assert busy() == ["Dentist"]
    assert len(life.json("agenda", *DAY)["existing_blocks"]) == 1


def test_a_damaged_file_removes_nothing(life, saved, busy, tmp_path):
    path, before = saved(meeting("Standup"), meeting("Review")), life.stored()
    path.write_bytes(path.read_bytes()[:-40])
    assert "cut short" in life.refusal("import", path, "--replace-events")
    saved(meeting("Standup"))
    (tmp_path / "review.ics").write_bytes(b"")
    assert "review.ics" in life.refusal("import", tmp_path, "--replace-events")
    assert life.stored() == before


def test_a_list_on_a_server_is_refused(life, saved, radicale):
    life.connect(radicale)
    [account] = life.json("collections")["accounts"]
    life.json("collections", "--create", "Shared", "--account", account["id"])
    life.json("import", saved(meeting("Standup"), meeting("Review")), "--list", "Shared")
    arguments = "import", saved(meeting("Standup")), "--list", "Shared"
    assert "--replace-events" not in life.text(*arguments)
    assert "is on a server" in life.refusal(*arguments, "--replace-events")
    assert len(life.json("agenda", *DAY)["busy"]) == 2
