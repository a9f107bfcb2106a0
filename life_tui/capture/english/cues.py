"""The words that open a task, in the order in which they are tried: the first that fits wins."""

from life_tui.capture.english import promises, requests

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
