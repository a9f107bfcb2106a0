"""A table of actions as a list with checkboxes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from life_tui.capture.english import layout

_WORDS_OF_A_SENTENCE = 6
_LONGEST_ROW = 1000
_GAP = re.compile(r"\t| {2,}")


class _Columns(NamedTuple):
    task: int
    owner: int | None
    due: int | None
    status: int | None


def checkbox(task: str, owner: str = "", due: str = "", *, is_closed: bool = False) -> str:
    """As somebody would write it in a list of actions, so that there is one form to understand."""
    deadline = f" by {due.removeprefix('by ')}" if any(map(str.isalnum, due)) else ""
    return f"- [{'x' if is_closed else ' '}] {f'{owner}: ' if owner else ''}{task}{deadline}"


def as_lists(lines: Iterable[str]) -> Iterator[str]:
    """Of any other table, only whole sentences are kept: mail is often laid out in one."""
    columns = None
    for line in lines:
        cells = _cells(line)
        if len(cells) < 2:
            columns = columns if _is_a_rule(line) else None
            yield line
        elif _is_a_rule(line):
            continue
        elif columns:
            yield _row(cells, columns)
        elif columns := columns_of(line):
            yield ""
        elif line.lstrip().startswith("|"):
            yield from (cell for cell in cells if len(cell.split()) >= _WORDS_OF_A_SENTENCE)
        else:
            yield line


def columns_of(heading: str) -> _Columns | None:
    cells = _cells(heading)
    task, owner, due, status = (
        next((number for number, cell in enumerate(cells) if names.fullmatch(cell)), None)
        for names in (
            layout.TASK_COLUMN,
            layout.OWNER_COLUMN,
            layout.DUE_COLUMN,
            layout.STATUS_COLUMN,
        )
    )
    if task is None or (owner is None and not layout.ACTION_HEADING.fullmatch(cells[task])):
        return None
    return _Columns(task, owner, due, status) if (owner, due, status) != (None,) * 3 else None


def _cells(line: str) -> list[str]:
    row = line.strip()[:_LONGEST_ROW]
    cells = row.removeprefix("|").removesuffix("|").split("|") if "|" in row else _GAP.split(row)
    return [cell.strip(" *") for cell in cells]


def _is_a_rule(line: str) -> bool:
    return "--" in line and not line.strip("|-+:= ")


def _row(cells: Sequence[str], columns: _Columns) -> str:
    task, owner, due, status = (
        cells[number] if number is not None and number < len(cells) else "" for number in columns
    )
    is_nobodys = columns.owner is not None and not any(map(str.isalpha, owner))
    if not task or is_nobodys:
        return ""
    return checkbox(task, owner, due, is_closed=bool(layout.CLOSED.fullmatch(status)))
