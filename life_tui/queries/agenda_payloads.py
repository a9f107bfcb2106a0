"""The JSON of a day's agenda, and of a plan for it."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from life_tui.domain.day import Block, Day
from life_tui.domain.moments import to_iso
from life_tui.domain.planning import Plan
from life_tui.queries.payloads import task_payloads
from life_tui.store.workspace import Workspace


def agenda_payload(workspace: Workspace, day: Day) -> dict[str, Any]:
    capacity = day.capacity()
    names = ("free", "reserve", "schedulable", "planned", "left")
    return {
        "date": day.date.isoformat(),
        "busy": [_timed(one.start, one.end, title=one.title) for one in day.busy],
        "capacity": {f"{name}_minutes": capacity and getattr(capacity, name) for name in names[:3]},
        **{f"{name}_minutes": capacity and getattr(capacity, name) for name in names[3:]},
        "banners": [one.title for one in day.asides if one.all_day and not one.declined],
        "existing_blocks": _block_payloads(workspace, day.blocks),
    }


def plan_payload(workspace: Workspace, day: Day, plan: Plan) -> dict[str, Any]:
    unplaced = task_payloads(workspace, (one.task for one in plan.unplaced))
    return agenda_payload(workspace, day) | {
        "blocks": _block_payloads(workspace, plan.blocks),
        "unplaced": [
            {"task": task, "reason": one.reason}
            for task, one in zip(unplaced, plan.unplaced, strict=True)
        ],
        "due_unplaced": [one.task.id for one in plan.pressing],
    }


def _block_payloads(workspace: Workspace, blocks: Sequence[Block]) -> list[dict[str, Any]]:
    linked = task_payloads(workspace, (block.task for block in blocks if block.task))
    by_id = {task["id"]: task for task in linked}
    return [_timed(*block.span, task=block.task and by_id[block.task.id]) for block in blocks]


def _timed(start: date, end: date, **more: object) -> dict[str, Any]:
    return {"start": to_iso(start), "end": to_iso(end), **more}
