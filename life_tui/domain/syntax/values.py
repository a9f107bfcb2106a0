"""Durations, energy levels, strengths and priorities as people type them."""

import re

from life_tui.domain.task import CHOOSABLE_STRENGTHS, Energy, Strength
from life_tui.domain.wording import quoted
from life_tui.errors import InvalidInput

LONGEST_ESTIMATE = 1000 * 60

_DURATION = (
    r"(?:(?P<hours>\d{1,6}(?:[.,]\d{1,2})?|\.\d{1,2}) ?h(?:rs?|ours?)? ?)?"
    r"(?:(?P<minutes>\d{1,6}) ?(?:m(?:ins?|inutes?)?)?)?"
)


def parse_minutes(text: str) -> int:
    if match := re.fullmatch(_DURATION, text.strip().lower().removeprefix("~")):
        hours = float((match["hours"] or "0").replace(",", "."))
        total = round(hours * 60) + int(match["minutes"] or 0)
        if 0 < total <= LONGEST_ESTIMATE:
            return total
    raise InvalidInput(
        f"{quoted(text)} is not a duration from 1m to 1000h. Write it like 45m, 2h or 1h30m."
    )


def parse_energy(text: str) -> Energy:
    word = text.strip().lower()
    for energy in Energy:
        if word in (energy, energy[:3]):
            return energy
    raise InvalidInput(f"{quoted(text)} is not an energy level. Use low, medium or high.")


def parse_strength(text: str) -> Strength:
    for strength in CHOOSABLE_STRENGTHS:
        if text.strip().lower() == strength:
            return strength
    raise InvalidInput(f"{quoted(text)} is not a strength. Use active, queued or someday.")


def parse_priority(text: str) -> int:
    if re.fullmatch("[1-9]", text.strip()):
        return int(text)
    raise InvalidInput(f"{quoted(text)} is not a priority. Use !1 (highest) to !9 (lowest).")
