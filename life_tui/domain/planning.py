"""Proposes blocks for a day, and checks blocks that the user has moved by the same limits."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from life_tui.domain import policy, wording
from life_tui.domain.day import MINUTE, Block, Day, Span, without
from life_tui.domain.moments import Now
from life_tui.domain.policy import Situation
from life_tui.domain.task import Task

STEP = 5 * MINUTE
GRACE = 15 * MINUTE
"""How far in the past a block may begin, so that time spent reading a plan does not void it."""


class Unplaced(NamedTuple):
    task: Task
    reason: str


class Plan(NamedTuple):
    blocks: list[Block]
    unplaced: list[Unplaced]


def ready_in_order(tasks: Iterable[Task], situation: Situation, day_ends: datetime) -> list[Task]:
    """By the policy's own rules and keys. A task that starts later that day is ready for it."""
    now = situation.now
    ready = [
        task
        for task in tasks
        if not (task.start and now.begins(task.start) >= day_ends)
        and policy.exclusion(task._replace(start=None) if task.start else task, situation) is None
    ]
    return sorted(ready, key=lambda task: policy.rank(task, situation))


def propose(day: Day, tasks: Sequence[Task], now: Now) -> Plan:
    """Take the tasks in order, each into the first gap that holds it, until the budget is spent."""
    capacity = day.capacity()
    if capacity is None or day.date < now.today:
        reason = "The day's capacity is unknown" if capacity is None else "The day has passed"
        return Plan([], [Unplaced(task, reason) for task in tasks])
    blocks: list[Block] = []
    left = capacity.left
    # A second pass, since making room for a deadline can open a gap that the first found closed.
    for _ in range(2):
        placed = {block.task for block in blocks}
        for task in tasks:
            minutes = task.estimated_minutes
            if not minutes or minutes > left or task in placed:
                continue
            if more := _with_task(day, blocks, task, now):
                blocks, left = more, left - minutes
    keys = {block.task.key for block in blocks if block.task}
    unplaced = [Unplaced(task, _why_not(task, left)) for task in tasks if task.key not in keys]
    return Plan(sorted(blocks, key=lambda block: block.span), unplaced)


def _with_task(day: Day, blocks: list[Block], task: Task, now: Now) -> list[Block] | None:
    """If the first gap would make it late, it and others with deadlines go before the rest."""
    simply = _packed(day.gaps(blocks), [task], now)
    if simply and not _is_late(simply[0], now):
        return [*blocks, *simply]
    if _deadline(task, now) is not None:
        every = [*(block.task for block in blocks if block.task), task]
        far = now.ends(day.date)
        anew = _packed(
            day.gaps(), sorted(every, key=lambda t: min(_deadline(t, now) or far, far)), now
        )
        if anew and _lateness(anew, now) <= _lateness(blocks, now):
            return anew
    return simply and [*blocks, *simply]


def _packed(gaps: list[Span], tasks: Iterable[Task], now: Now) -> list[Block] | None:
    blocks = []
    for task in tasks:
        length = (task.estimated_minutes or 0) * MINUTE
        earliest = _on_step(max(now.instant, now.begins(task.start) if task.start else now.instant))
        span = next(_places(gaps, length, earliest), None)
        if span is None:
            return None
        blocks.append(Block(span, task.title, task))
        gaps = without(gaps, [span])
    return blocks


def _places(gaps: Iterable[Span], length: timedelta, earliest: datetime) -> Iterator[Span]:
    spans = ((gap, max(gap.start, earliest)) for gap in gaps)
    return (Span(start, start + length) for gap, start in spans if start + length <= gap.end)


def _on_step(instant: datetime) -> datetime:
    return instant + (instant.replace(minute=0, second=0) - instant) % STEP


def _deadline(task: Task, now: Now) -> datetime | None:
    """One that can still be met."""
    return now.ends(task.due) if task.due and not now.is_past(task.due) else None


def _is_late(block: Block, now: Now) -> bool:
    deadline = block.task and _deadline(block.task, now)
    return bool(deadline and block.span.end > deadline)


def _lateness(blocks: Iterable[Block], now: Now) -> int:
    return sum(_is_late(block, now) for block in blocks)


def _why_not(task: Task, left: int) -> str:
    if task.estimated_minutes is None:
        return "It has no estimate"
    takes = f"It takes {wording.minutes(task.estimated_minutes)}"
    if task.estimated_minutes > left:
        return f"{takes}, and {wording.minutes(max(0, left))} is left outside the reserve"
    return f"{takes}, and no gap is that long"


def fault(day: Day, proposed: Sequence[Block], now: Now) -> str | None:
    """Why these blocks cannot be added to the day, if they cannot."""
    if (capacity := day.capacity(proposed)) is None:
        return "The day's capacity is unknown"
    for number, block in enumerate(proposed):
        is_free = any(gap.holds(block.span) for gap in day.gaps(proposed[:number]))
        if not is_free or block.span.start < now.instant - GRACE:
            return f"{block.span.in_words(now)} is not free for {wording.quoted(block.title)}"
    if proposed and capacity.left < 0:
        return f"That would take {wording.minutes(-capacity.left)} from the reserve"
    return None


def moved(day: Day, others: Sequence[Block], block: Block, by: timedelta, now: Now) -> Block | None:
    """The block that much later or earlier, or else just past whatever is in the way."""
    length, wanted = block.span.end - block.span.start, block.span.start + by
    gaps = [gap.clipped_to(Span(_on_step(now.instant), gap.end)) for gap in day.gaps(others)]
    starts = [max(g.start, min(wanted, g.end - length)) for g in gaps if g.end - g.start >= length]
    onward = [start for start in starts if (start - block.span.start) / by > 0]
    start = min(onward, key=lambda start: abs(start - block.span.start), default=None)
    return block._replace(span=Span(start, start + length)) if start else None
