"""Runs slow work, such as anything on the network, where no key has to wait for it."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

from textual.message_pump import MessagePump

from life_tui.errors import LifeError
from life_tui.store.workspace import Workspace

T = TypeVar("T")


def in_background(
    owner: MessagePump,
    workspace: Workspace,
    job: Callable[[Workspace], T],
    then: Callable[[T | LifeError], object],
) -> Thread:
    """Give `job` a connection of its own, and `then` its result on the main thread.

    Textual's thread workers are waited for at exit, so a server that hangs would hold up quitting.
    """

    def run() -> None:
        result: T | LifeError
        try:
            with workspace.reopened() as own:
                result = job(own)
        except Exception as error:
            from life_tui.store.safekeeping import explain

            result = explain(error)
        owner.call_later(then, result)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread
