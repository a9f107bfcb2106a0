"""A table of actions that a spreadsheet saved as CSV, as one between bars."""

import csv
from collections.abc import Iterable, Sequence

from life_tui.capture.readers import tables
from life_tui.errors import InvalidInput

SUFFIXES = (".csv", ".tsv")

_LINES_ABOVE_HEADING = 10
_LONGEST_HEADING = 5000


def as_table(lines: Sequence[str], name: str) -> Sequence[str]:
    """The separator is the one by which a line names the columns. Without one, nothing changes."""
    for at, line in enumerate(lines[:_LINES_ABOVE_HEADING]):
        for separator in ",;\t":
            if any(map(tables.columns_of, _rows([line[:_LONGEST_HEADING]], separator, name))):
                return _rows(lines[at:], separator, name)
    return lines


def _rows(lines: Iterable[str], separator: str, name: str) -> list[str]:
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        return [f"|{'|'.join(map(_plain, row))}|" for row in rows if len(row) > 1]
    except csv.Error as error:
        raise InvalidInput(f"Cannot read {name}: {error}. Look for an unclosed quote.") from None


def _plain(cell: str) -> str:
    return " ".join(cell.replace("|", "/").split())
