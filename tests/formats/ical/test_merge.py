import pytest

from life_tui.formats.ical.merge import Side, merge, same_meaning
from tests.calendars import calendar, logical_lines, todo

ALARM = "BEGIN:VALARM|TRIGGER:-PT5M|END:VALARM"


def merged(*sides, prefer=Side.THEIRS):
    item, clashes = merge(*(calendar(todo(side)) for side in sides), prefer)
    return "|".join(logical_lines(item.main.serialise())[3:-2]), clashes


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "result"),
    [
        ("SUMMARY:a", "SUMMARY:b", "SUMMARY:a|X-NEW:1", "SUMMARY:b|X-NEW:1"),
        ("SUMMARY:a", "SUMMARY:b", "SUMMARY:b", "SUMMARY:b"),
        ("PRIORITY:1", "", f"PRIORITY:1|{ALARM}", ALARM),
        ("PRIORITY:0", "PRIORITY:3", "PRIORITY:0", "PRIORITY:3"),
        ("", "DESCRIPTION:a", "DESCRIPTION:", "DESCRIPTION:a"),
        ("CATEGORIES:a,b", "CATEGORIES:b,c", "CATEGORIES:a,b,d", "CATEGORIES:b,d,c"),
        ("", "EXDATE:20270101", "EXDATE:20270102", "EXDATE:20270102|EXDATE:20270101"),
        ("", "COMPLETED:20270101", "COMPLETED:20270102", "COMPLETED:20270102"),
    ],
)
def test_changes_that_do_not_collide_are_all_kept(base, mine, theirs, result):
    assert merged(base, mine, theirs) == (result, ())


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "clash"),
    [
        ("SUMMARY:a", "SUMMARY:b", "SUMMARY:c", "title"),
        ("DUE:20270101", "", "DUE:20270102", "due date"),
        ("", "CATEGORIES:life-active", "CATEGORIES:life-queued", "strength"),
        ("", "RELATED-TO:a", "RELATED-TO:b", "parent"),
        ("", "DTSTART:20270105", "DUE:20270101", "dates"),
        ("DTSTART:20270105", "RRULE:FREQ=DAILY|DTSTART:20270105", "", "dates"),
    ],
)
def test_a_clash_is_named_and_the_preferred_side_wins(base, mine, theirs, clash):
    assert merged(base, mine, theirs) == (theirs, (clash,))
    assert merged(base, mine, theirs, prefer=Side.MINE) == (mine, (clash,))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("SUMMARY:a,b|DUE:20270101", r"due;VALUE=DATE:20270101|SUMMARY:a\,b|SEQUENCE:4", True),
        ("RRULE:FREQ=WEEKLY;BYDAY=MO,TH", "RRULE:BYDAY=TH,MO;INTERVAL=1;FREQ=WEEKLY", True),
        ("CATEGORIES:a,b", "CATEGORIES:b|CATEGORIES:a|PRIORITY:0", True),
        ("SUMMARY:a", "SUMMARY:A", False),
        ("", ALARM, False),
    ],
)
def test_a_servers_respelling_is_no_change(one, other, same):
    assert same_meaning(calendar(todo(one)), calendar(todo(other))) is same
