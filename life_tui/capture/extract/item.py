"""An item: something that a conversation says somebody is to do."""

from datetime import date
from typing import NamedTuple

from life_tui.capture.policy import Signals
from life_tui.domain.moments import Moment


class Item(NamedTuple):
    title: str
    evidence: str
    signals: Signals
    due: Moment | None = None
    day: date | None = None
    """When it was said, if the document tells."""
    counterpart: str | None = None
    """Who asked the user for it, or was promised it."""
    is_said_by_another: bool = False
