"""Proposes blocks for a day, and checks blocks that the user has moved by the same limits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from life_tui.domain import policy, wording
from life_tui.domain.day import MINUTE, Block, Day, Span, without
from life_tui.domain.moments import Moment, Now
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


def is_planned(task: Task, day: Day, next_block_ends: Mapping[str, Moment], now: Now) -> bool:
    """A block after the due day does not count while this day could still be in time."""
    if any(block.task and block.task.uid == task.uid for block in day.blocks):
        return True
    if (ends := next_block_ends.get(task.uid)) is None:
        return False
    due_day = task.due and now.local(task.due).date()
    return not (due_day and day.date <= due_day and now.ends(due_day) < now.begins(ends))


def propose(day: Day, tasks: Sequence[Task], now: Now) -> Plan:
    """Take the tasks in order, each into the first gap that holds it, until the budget is spent."""
    capacity = day.capacity()
    if capacity is None or day.date < now.today:
        reason = "The day's capacity is unknown" if capacity is None else "The day has passed"
        return Plan([], [Unplaced(task, reason) for task in tasks])
    blocks: list[Block] = []
    left, waiting = capacity.left, list(tasks)
    # Making room for a deadline can open a gap that an earlier task found closed.
    while True:
        passed_over = []
        for task in waiting:
            minutes = task.estimated_minutes
            if minutes and minutes <= left and (more := _with_task(day, blocks, task, now)):
                blocks, left = more, left - minutes
            else:
                passed_over.append(task)
        if len(passed_over) == len(waiting):
            break
        waiting = passed_over
    unplaced = [Unplaced(task, _why_not(task, left, day, now)) for task in waiting]
    return Plan(sorted(blocks, key=lambda block: block.span), unplaced)


def _with_task(day: Day, blocks: list[Block], task: Task, now: Now) -> list[Block] | None:
    """If the first gap would make it late, it and others with deadlines go before the rest."""
    simply = _packed(day.gaps(blocks), [task], now)
    if simply and not _is_late(simply[0], now):
        return [*blocks, *simply]
    if _deadline(task, now) is not None:
        lost, day_ends = _late(blocks, now), now.ends(day.date)

        def urgency(one: Task) -> datetime:
            return day_ends if one in lost else min(_deadline(one, now) or day_ends, day_ends)

        every = [*(block.task for block in blocks if block.task), task]
        anew = _packed(day.gaps(), sorted(every, key=urgency), now)
        if anew and _late(anew, now) <= lost:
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
    return instant + (instant.replace(minute=0, second=0, microsecond=0) - instant) % STEP


def _deadline(task: Task, now: Now) -> datetime | None:
    """One that can still be met."""
    return now.ends(task.due) if task.due and not now.is_past(task.due) else None


def _is_late(block: Block, now: Now) -> bool:
    deadline = block.task and _deadline(block.task, now)
    return bool(deadline and block.span.end > deadline)


def _late(blocks: Iterable[Block], now: Now) -> set[Task | None]:
    return {block.task for block in blocks if _is_late(block, now)}


def _why_not(task: Task, left: int, day: Day, now: Now) -> str:
    if not task.estimated_minutes:
        return "It has no estimate"
    takes = f"It takes {wording.minutes(task.estimated_minutes)}"
    if task.estimated_minutes > left:
        return f"{takes}, and {wording.minutes(max(0, left))} is left outside the reserve"
    if task.start and now.begins(task.start) > max(now.instant, now.begins(day.date)):
        return f"{takes}, and no gap after {now.local(task.start):%H:%M} is that long"
    return f"{takes}, and no gap is that long"


def fault(day: Day, proposed: Sequence[Block], now: Now, overdraft: int = 0) -> str | None:
    """Why these blocks cannot be added to the day, if they cannot."""
    if (capacity := day.capacity(proposed)) is None:
        return "The day's capacity is unknown"
    for number, block in enumerate(proposed):
        is_free = any(gap.holds(block.span) for gap in day.gaps(proposed[:number]))
        if not is_free or block.span.start < now.instant - GRACE:
            return f"{block.span.in_words(now)} is not free for {wording.quoted(block.title)}"
    if proposed and capacity.left < -overdraft:
        return f"That would take {wording.minutes(-capacity.left)} from the reserve"
    return None


def reshaping_fault(day: Day, block: Block, span: Span, now: Now) -> str | None:
    """Why one of the day's blocks cannot have that span. It may keep what it has already."""
    if span.minutes < 1:
        return "A block must last at least a minute"
    if block.span.holds(span):
        return None
    if span.start == block.span.start and span.start < now.instant < span.end:
        span = Span(now.instant, span.end)
    # A new meeting, or time passing, can leave blocks in the reserve. They can still be moved.
    overdraft = max(0, -capacity.left) if (capacity := day.capacity()) else 0
    rest = day._replace(blocks=[one for one in day.blocks if one.key != block.key])
    return fault(rest, [block._replace(span=span)], now, overdraft)


def moved(day: Day, others: Sequence[Block], block: Block, by: timedelta, now: Now) -> Block | None:
    """The block that much later or earlier, or else just past whatever is in the way."""
    length, wanted = block.span.end - block.span.start, block.span.start + by
    gaps = [gap.clipped_to(Span(_on_step(now.instant), gap.end)) for gap in day.gaps(others)]
    starts = [max(g.start, min(wanted, g.end - length)) for g in gaps if g.end - g.start >= length]
    onward = [start for start in starts if (start - block.span.start) / by > 0]
    start = min(onward, key=lambda start: abs(start - block.span.start), default=None)
    return block._replace(span=Span(start, start + length)) if start else None
