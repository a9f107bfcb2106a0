"""The words for the keys on the bottom line, by action, the most useful first."""

DRAFT = {
    "apply": "apply",
    "later": "later",
    "earlier": "earlier",
    "longer": "longer",
    "shorter": "shorter",
    "drop": "drop",
    "clear": "discard",
}
DAY = {
    "routine": "morning",
    "propose": "propose",
    "next_day": "next day",
    "next_pane": "picks",
    "working_hours": "hours",
    "undo": "undo",
}
BLOCK = {
    "start": "start",
    "done": "done",
    "outcome": "outcome",
    "later": "later",
    "earlier": "earlier",
    "drop": "drop",
    "longer": "longer",
    "shorter": "shorter",
}
PICK = {
    "propose": "propose",
    "earlier": "up",
    "later": "down",
    "place": "schedule",
    "estimate": "estimate",
    "pick": "put back",
    "start": "start",
    "done": "done",
}
ROUTINE = {
    "pick": "pick",
    "routine": "next step",
    "estimate": "estimate",
    "place": "schedule",
    "postpone": "postpone",
    "queued": "queue",
    "done": "done",
    "mark_all": "mark all",
}
SORTING = {
    "active": "active",
    "queued": "queued",
    "someday": "someday",
    "routine": "next step",
    "mark_all": "mark all",
}
