from life_tui.domain.policy import UNKNOWN_WORDS
from tests.queries.calendar_support import event, load

EVENT = """BEGIN:VCALENDAR
BEGIN:VEVENT
UID:standup
SUMMARY:Standup
DTSTART:20270112T090000Z
DTEND:20270112T091500Z
END:VEVENT
END:VCALENDAR
"""


def offered(life, *arguments):
    return [choice["task"]["title"] for choice in life.json("next", *arguments)["choices"]]


def test_the_answer_has_the_shape_of_the_contract(life):
    task = life.add("Call Dana due:yesterday")
    long = life.add("Write the book ~2h")
    answer = life.json("next", "--window", "90m", "--energy", "medium")
    assert answer["choices"] == [
        {
            "task": task,
            "factual_reasons": ["Overdue by 1 day"],
            "semantic_reasons": [],
            "unknowns": ["estimated_minutes", "energy"],
        }
    ]
    assert answer["window"] == {"minutes": 90, "source": "given"}
    assert answer["career_floor"] == {"applies": True, "met": False}
    assert (answer["ranking"], answer["judgment_provenance"]) == ("deterministic", None)
    assert (answer["energy"], answer["eligible"]) == ("medium", 1)
    assert "excluded" not in answer
    assert life.json("next", "--explain")["excluded"] == [
        {"id": long["id"], "rule": "window", "reason": "It takes 2h, and you have 60m"}
    ]


def test_facts_unknowns_and_assumptions_stand_apart(life):
    ids = [life.add(text)["id"][:12] for text in ("Call Dana !1 energy:low", "Paint is:queued")]
    assert life.text("next", "--explain").splitlines() == [
        "Next  60m (assumed) · medium energy (assumed)",
        "",
        f"1 Call Dana  {ids[0]}",
        "  Facts     Priority 1",
        "            Needs low energy",
        f"  Unknown   {UNKNOWN_WORDS['estimated_minutes']}",
        "",
        "Left out",
        f"  {ids[1]}  Paint  It is queued, not active",
        "",
        "1 eligible · 1 left out · career floor not met yet",
        "Ordered by rules alone: no goals are set.",
    ]
    assert "assumed" not in life.text("next", "--window", "1.5h", "--energy", "LOW")


def test_an_empty_answer_points_to_unsorted(life):
    life.json("import", life.todos("UID:a|SUMMARY:Old"))
    assert "Unsorted holds 1 task" in life.text("next")


def test_a_meeting_shrinks_the_window_and_is_named(life, tmp_path):
    (tmp_path / "day.ics").write_text(EVENT)
    assert life.json("import", tmp_path / "day.ics")["events_imported"] == 1
    assert life.json("next", "--window", "2h")["window"] == {"minutes": 30, "source": "calendar"}
    assert "Standup" in life.text("next")


def test_area_picks_and_exceptions(life):
    for text in ("A !1", "B area:home", "C is:queued"):
        life.add(text)
    assert offered(life, "--area", "home") == ["B"]
    life.json("pick", "B")
    life.json("exception", "allow", "C")
    assert offered(life) == ["B", "A", "C"]
    life.json("pick", "B", "--back")
    assert offered(life)[0] == "A"


def test_only_a_completed_career_outcome_meets_the_floor(life):
    life.add("Apply area:career")
    assert "--result completed --career" in life.text("done", "Apply")
    assert life.json("outcome", "Apply", "--result", "partial", "--career")["warnings"]
    life.json("outcome", "Apply", "--result", "completed")
    assert life.json("next")["career_floor"]["met"] is False
    life.json("outcome", "Apply", "--result", "completed", "--career")
    assert life.json("next")["career_floor"]["met"] is True


def test_the_floor_is_waived_for_the_day_that_was_named(life):
    life.json("exception", "floor", "--date", "tomorrow")
    assert life.json("next")["career_floor"]["applies"] is True
    life.json("exception", "floor")
    assert life.json("next")["career_floor"]["applies"] is False


def test_a_meeting_under_way_and_a_deadline_that_is_left_out_are_told_of(life, workspace):
    load(workspace, event("DTSTART:20270112T080000Z", "DURATION:PT2H", title="Workshop"))
    fine = life.add("Pay the fine due:today is:queued")
    life.add("Paint is:queued")
    assert life.text("next").splitlines()[1:3] == [
        "In a meeting until 11:00: “Workshop”",
        "1 queued task is due today: life list 'due<=today -is:active'",
    ]
    assert life.json("list", "due<=today -is:active")["tasks"] == [fine]
    answer = life.json("next")
    assert answer["window"] == {"minutes": 60, "source": "assumed"}
    assert answer["meeting_under_way"]["end"] == "2027-01-12T10:00:00Z"
    assert answer["due_but_not_active"] == {"overdue": 0, "today": 1}
