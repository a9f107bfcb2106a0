from contextlib import suppress
from datetime import UTC
from zoneinfo import ZoneInfo

import icalendar
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_tui.domain.moments import Now
from life_tui.domain.syntax.quickadd import parse_entry
from life_tui.domain.task import KEEP, Edit, Status
from life_tui.errors import InvalidInput
from life_tui.formats.ical import series, zones
from life_tui.formats.ical.advance import advance
from life_tui.formats.ical.item import TASK, Item
from life_tui.formats.ical.patch import apply_edit
from life_tui.formats.ical.read import read_task
from tests.calendars import assert_valid, calendar, logical_lines, todo
from tests.domain.fixed import NOW, jan

# Lines that a parse and rewrite would respell, and lines that Life cannot read at all.
FOREIGN = [
    "summary;language=de:Alter\r\n\t Titel",
    r"DESCRIPTION:x\\Nope",
    "RESOURCES:a,b",
    "PRIORITY:high",
    "Due;X-Kept=1:20270120",
    "CATEGORIES:life-queued,old",
    r"CATEGORIES;LANGUAGE=en:nuts\, bolts",
    "RELATED-TO;RELTYPE=SIBLING:other",
    "X-LONG:" + "é" * 90,
    'X-PLACE;X-TITLE="a:b;c":geo:1,2',
    "no colon here",
    "BEGIN:VALARM\r\nTRIGGER:-PT24H\r\nSUMMARY:Ring\r\nEND:VALARM",
]
MAY_TOUCH = [
    (Edit(), ()),
    (Edit(title="New"), ("summary;", "SUMMARY;", "SUMMARY:New")),
    (Edit(notes="a\nb"), ("DESCRIPTION",)),
    (Edit(priority=1), ("PRIORITY",)),
    (Edit(due=jan(14, 9)), ("Due", "DUE")),
    (Edit(remove_tags=("OLD",)), ("CATEGORIES:",)),
    (Edit(estimated_minutes=5), ("X-LIFE-ESTIMATED-MINUTES",)),
    (Edit(parent_uid="up"), ("RELATED-TO;RELTYPE=PARENT",)),
    (Edit(status=Status.COMPLETED), ("STATUS", "COMPLETED")),
]


def edited(lines, edit):
    item = Item.read(calendar(todo(lines)))
    apply_edit(item, parse_entry(edit, NOW).edit if isinstance(edit, str) else edit, NOW)
    return logical_lines(item.main.serialise())[3:-2]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(FOREIGN), unique=True), st.sampled_from(MAY_TOUCH))
def test_an_edit_leaves_every_other_line_byte_for_byte(lines, case):
    edit, touched = case
    text = calendar(todo(*lines))
    item = Item.read(text)
    apply_edit(item, edit, NOW)
    before, after = (
        [line for line in logical_lines(one) if not line.startswith(touched)]
        for one in (text, item.text)
    )
    assert after == before


@given(st.text(max_size=200), st.sampled_from(["", "\r\nEND:VTODO\r\n", "緑" * 40, "a\\n;,"]))
def test_any_text_stays_text(text, tail):
    item = Item.new(TASK, "one", NOW.instant)
    title = f"<{text}{tail}>"
    apply_edit(item, Edit(title=title, notes=title, add_tags=(title,), project_id=title), NOW)
    assert_valid(item.text)
    task = read_task(Item.read(item.text))
    assert (task.notes, task.project_id, *task.categories) == (task.title,) * 3
    assert task.title == title or not title.isprintable()
    if "\\" not in title:  # icalendar misreads an escaped backslash
        assert icalendar.Calendar.from_ical(item.text).walk("VTODO")[0]["SUMMARY"] == task.title


BEGINNINGS = [
    "",
    "DTSTART:20270110T090000|DUE:20270120T090000",
    "DTSTART;TZID=Asia/Tokyo:20270110T090000|DURATION:PT1H",
    "DTSTART;VALUE=DATE:20270110|DUE;VALUE=DATE:20270111|RRULE:FREQ=WEEKLY;UNTIL=20270601",
    "DTSTART:20270110T090000Z|RRULE:FREQ=DAILY;UNTIL=20270601T090000Z",
    "DTSTART:20270110T090000|RRULE:FREQ=DAILY;UNTIL=20270601T090000",
]
STEPS = [
    *("due:fri", 'due:"fri 11pm"', "due:none", "due:2027-03-31", "start:today", "start:none"),
    *('start:"today 1am"', "start:fri", "every:month", "every:mon,thu", "after:3d", "every:none"),
    "done",
]


@settings(max_examples=200)
@given(
    st.sampled_from(BEGINNINGS),
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=5),
    st.sampled_from([UTC, ZoneInfo("Asia/Tokyo"), ZoneInfo("America/Los_Angeles")]),
)
def test_dates_read_back_as_typed_and_what_is_written_is_valid(lines, steps, zone):
    now, item = Now.at(NOW.instant, zone), Item.read(calendar(todo(lines)))
    if "TZID" in lines:
        zones.define(item.calendar, "Asia/Tokyo", 2027)
    for step in steps:
        item = Item.read(item.text)
        if step == "done":
            if series.repeats(item):
                advance(item, Status.COMPLETED, now)
            continue
        edit, before = parse_entry(step, now).edit, read_task(item)
        with suppress(InvalidInput):
            apply_edit(item, edit, now)
            after = read_task(item)
            for field in ("start", "due"):
                wanted = getattr(before if getattr(edit, field) is KEEP else edit, field)
                if wanted:
                    assert now.ends(getattr(after, field)) == now.ends(wanted)
    assert_valid(item.text)


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("DUE:soon", "due:none", ""),
        ("ESTIMATED-DURATION:PT1H", "~none", ""),
        ('DESCRIPTION;ALTREP="data:old":Old', Edit(notes="New"), "DESCRIPTION:New"),
        ("CATEGORIES:Life-Active,a", "is:active #A", "CATEGORIES:Life-Active,a"),
        ("CATEGORIES:life-active,a,life-queued", "is:someday", "CATEGORIES:a,life-someday"),
        ("CATEGORIES:area-home,a", "area:work -#a", "CATEGORIES:area-work"),
        (
            "DUE;TZID=Asia/Tokyo:20270101T090000",
            "due:2027-01-14T09:00",
            "DUE;TZID=Asia/Tokyo:20270114T170000",
        ),
        (
            "STATUS:COMPLETED|COMPLETED:20270101T000000Z|PERCENT-COMPLETE:100",
            Edit(status=Status.NEEDS_ACTION),
            "STATUS:NEEDS-ACTION",
        ),
    ],
)
def test_an_edit_writes_these_lines(before, edit, after):
    assert "|".join(edited(before, edit)) == after


@pytest.mark.parametrize(
    ("text", "fix"), [("start:sat", "start:none"), ("start:none due:none", "every:none")]
)
def test_dates_that_cannot_go_together_are_refused(text, fix):
    with pytest.raises(InvalidInput, match=fix):
        edited("DUE:20270115|RRULE:FREQ=DAILY", text)
