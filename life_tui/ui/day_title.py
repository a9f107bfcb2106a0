"""The title of a pane that turns from day to day."""

from datetime import date

from textual.content import Content

from life_tui.domain import wording
from life_tui.domain.moments import Now
from life_tui.ui import text

_NEAR = {-1: " · yesterday", 0: " · today", 1: " · tomorrow"}


def day_title(day: date, now: Now, back: str, onward: str) -> Content:
    """A click on either arrow runs the action that is named for it."""
    return text.line(
        text.clickable(text.line(("‹ ", text.MUTED)), back),
        wording.full_moment(day, now) + _NEAR.get(now.days_until(day), ""),
        text.clickable(text.line((" ›", text.MUTED)), onward),
    )
