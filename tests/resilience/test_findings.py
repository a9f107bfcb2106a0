"""What fuzzing has found."""

import pytest


def test_a_stray_end_of_calendar_does_not_spoil_the_stored_task(life, tmp_path):
    path = tmp_path / "bare.ics"
    path.write_text(
        "BEGIN:VTIMEZONE\nTZID:Own\nEND:VCALENDAR\nEND:VTIMEZONE\n"
        "BEGIN:VTODO\nUID:a\nSUMMARY:Call\nDUE;TZID=Own:20270112T090000\nEND:VTODO\n"
    )
    life.json("import", path)
    life.json("edit", "Call", "Write")
    assert "SUMMARY:Write" in life.text("export")


@pytest.mark.parametrize("text", [b"Dentist", b"CREATE TABLE tokens"])
def test_garbled_text_in_the_store_is_damage_and_not_a_fault_in_life(life, store, text):
    life.add("Dentist")
    store.write_bytes(store.read_bytes().replace(text, text[:-7] + b"\xff(\xff(\xff(\xff"))
    assert "is damaged: some of its text is garbled" in life.refusal("list", code=5)
