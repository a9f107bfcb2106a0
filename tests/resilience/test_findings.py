"""What fuzzing has found."""


def test_a_stray_end_of_calendar_does_not_spoil_the_stored_task(life, tmp_path):
    path = tmp_path / "bare.ics"
    path.write_text(
        "BEGIN:VTIMEZONE\nTZID:Own\nEND:VCALENDAR\nEND:VTIMEZONE\n"
        "BEGIN:VTODO\nUID:a\nSUMMARY:Call\nDUE;TZID=Own:20270112T090000\nEND:VTODO\n"
    )
    life.json("import", path)
    life.json("edit", "Call", "Write")
    assert "SUMMARY:Write" in life.text("export")
