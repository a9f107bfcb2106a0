"""The words that open a task, in the order in which they are tried: the first that fits wins."""

import re

from life_tui.capture.english import pattern, promises, requests

OPENINGS = (
    *promises.COMMANDS,
    *promises.DENIALS,
    *requests.OUTRIGHT,
    *requests.HANDED_OVER,
    *requests.OWED,
    *requests.BY_MAIL,
    *requests.ENQUIRIES,
    *promises.COMMITMENTS,
    *requests.TO_THE_ROOM,
    *requests.BY_NAME,
    *requests.LAST_RESORTS,
)

ANY_OPENING = pattern("|".join(re.sub(r"\?P<\w+>", "?:", shape.pattern) for shape, *_ in OPENINGS))
"""Most clauses have none, and one pattern says so sooner than all of them in turn."""
