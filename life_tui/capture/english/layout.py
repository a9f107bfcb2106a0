"""The words that give a document its structure."""

from life_tui.capture.english import either, pattern

_ACTIONS = either("""
    to[- ]?do'?s?(?: list)?, actions?, action (?:items?|points?|list), next (?:steps?|actions?),
    tasks?, task list, follow[- ]?ups?, reminders?, errands, chores, things to do, homework""")
_FINISHED = either("done, completed?, finished, closed, yesterday, went well, accomplished")
_REFERENCE = either("""
    how to .+, .*recipe.*, ingredients, method, directions, instructions, steps, usage, agenda,
    installation, set-?up, getting started, quick ?start, examples?, tips.*,
    ideas?, someday(?:/maybe)?, maybe, wish ?list, bucket list""")
_OTHER_LABELS = either("""
    notes?, note to self, nb, ps, fyi, re, fwd, subject, from, to, cc, date, time, when, where, who,
    location, title, topic, attendees, present, apologies, decided, decisions?, summary, status,
    updates?, goals?, questions?, blockers?, risks?, important, urgent, warning, error, info, quote,
    remember, deadline, due, plan, ai, fixme, also, edit, work, home, personal, groceries, shopping,
    today, tonight, tomorrow, morning, afternoon, evening,
    (?:mon|tues|wednes|thurs|fri|satur|sun)day""")

ACTION_HEADING = pattern(
    rf"(?:(?:my|our|open|agreed|today's) )?{_ACTIONS}"
    r"(?: (?:for )?(?:me|today|tomorrow|this week(?:end)?))?"
)
FINISHED_HEADING = pattern(_FINISHED)
REFERENCE_HEADING = pattern(_REFERENCE)
LABEL = pattern(f"{_ACTIONS}|{_FINISHED}|{_REFERENCE}|{_OTHER_LABELS}")
"""What stands before a colon without being a speaker."""

MINUTED_SPEECH = pattern(r"(?P<name>(?-i:[A-Z][\w-]{1,30}(?: [A-Z][\w-]{1,30})?)): (?=i\b)")
STRUCK_OUT = pattern(r"^~~|(?-i:^DONE\b)|(?:\(done\)|[-–—] done|[✓✔✅])\.?$")
UNFINISHED = pattern(r"\b(?:the|an|to|of|and|or|my|your|our|by|i'll|please)$")
"""The end of a line that must go on in the next."""
