"""A lead: an item and where it came from, ready for the policy. It needs no store to exist."""

import re
from typing import NamedTuple

from life_tui.capture.policy import Signals
from life_tui.domain.candidate import Candidate
from life_tui.domain.moments import Moment
from life_tui.errors import Notice

_A_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Lead(NamedTuple):
    title: str
    evidence: str
    source: str
    signals: Signals
    due: Moment | None = None
    occasion: str | None = None
    """The ISO day on which it was said, or else a digest of whatever it was found in.

    The same words on the same occasion are proposed only once, ever.
    """
    counterpart: str | None = None
    is_from_screen: bool = False
    is_said_by_another: bool = False


def is_a_day(occasion: str | None) -> bool:
    return bool(occasion and _A_DAY.fullmatch(occasion))


class CaptureReport(NamedTuple):
    candidates: list[Candidate]
    """Those that this run proposed."""
    warnings: list[Notice]
