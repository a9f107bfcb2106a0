"""An invented working week's meetings, for the demo."""

from datetime import datetime, time

from life_tui.domain.day import Span
from life_tui.domain.journal import Kind
from life_tui.domain.moments import DAY, MINUTE
from life_tui.domain.task import LOCAL_COLLECTION
from life_tui.formats.ical.blocks import set_span
from life_tui.formats.ical.item import EVENT, Item
from life_tui.formats.ical.lines import Line
from life_tui.settings.schema import WEEKDAYS
from life_tui.store.workspace import Workspace
from life_tui.store.writer import Cause, gesture

# Every day has some, so that the demo has a day to plan whenever it is run.
WORKING_HOURS = dict.fromkeys(WEEKDAYS, ((9 * 60, 12 * 60 + 30), (13 * 60 + 30, 18 * 60)))

_MEETINGS = {
    0: (("Design review", time(11), 60), ("Call with the recruiter", time(15), 30)),
    1: (("Planning", time(9, 30), 90), ("Dentist", time(16), 45)),
    2: (("Reading group", time(14), 60),),
    3: (("One to one", time(10), 30), ("Demo", time(15, 30), 60)),
}


def fill_calendar(a_week_ago: Workspace) -> None:
    with gesture(a_week_ago, "Imported the week's meetings") as current:
        now = current.now
        for ahead, meetings in _MEETINGS.items():
            for title, clock, minutes in meetings:
                start = now.begins(datetime.combine(now.today + (7 + ahead) * DAY, clock))
                item = Item.new(EVENT, f"demo-{ahead}-{clock:%H%M}", now.instant)
                item.main.add(Line.of("SUMMARY", title))
                set_span(item, Span(start, start + minutes * MINUTE))
                current.create(Cause(Kind.IMPORTED), LOCAL_COLLECTION, item)
