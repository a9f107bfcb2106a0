import pytest

from life_tui.domain.syntax.hours import EXAMPLE, hours_text, parse_hours
from life_tui.errors import InvalidInput


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (EXAMPLE, "mon-fri 09:00-12:00 13:00-17:30; sat 10:00-12:00"),
        ("Monday – Tuesday 8.30 - 24", "mon-tue 08:30-24:00"),
        ("mon, wed 13-17, 9-12", "mon 09:00-12:00 13:00-17:00; wed 09:00-12:00 13:00-17:00"),
        ("sat-mon 9-10", "mon 09:00-10:00; sat-sun 09:00-10:00"),
        ("mon-tue 9-12; tue 11-14 9-12", "mon 09:00-12:00; tue 09:00-14:00"),
    ],
)
def test_hours_are_read_and_written_back(typed, written):
    assert hours_text(parse_hours(typed)) == written
    assert parse_hours(written) == parse_hours(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "mon", "9-17", "mon 9-5", "mon 9-25", "mon 9:60-12", "mon 9", "soon 9-12", "-fri 9-12"],
)
def test_a_refusal_shows_a_good_example(typed):
    with pytest.raises(InvalidInput, match=EXAMPLE):
        parse_hours(typed)
