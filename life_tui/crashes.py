"""Writes the details of a fault in Life to the log, so that the user sees one line."""

import traceback
from datetime import UTC, datetime

from life_tui import __version__
from life_tui.errors import LifeError
from life_tui.settings.environment import find_paths


def report_crash(error: BaseException) -> LifeError:
    """Log the traceback, without local variables, which could hold a password."""
    log = find_paths().log
    heading = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} Life {__version__}\n"
    try:
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.touch(mode=0o600)
        with log.open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(heading + "".join(traceback.format_exception(error)) + "\n")
        where = f"The details are in {log}; please report them."
    except OSError as failure:
        where = f"The details could not be written to {log}: {failure.strerror}."
    return LifeError(f"Life ran into a fault of its own ({type(error).__name__}). {where}")
