"""CalDAV accounts, and the collections that hold items on them or on this machine."""

from datetime import datetime
from typing import NamedTuple


class Account(NamedTuple):
    """Says where the password is to be found, and never holds it."""

    url: str
    user: str
    password_command: str | None = None
    password_variable: str | None = None
    in_keyring: bool = False
    ca_file: str | None = None
    allow_plain_http: bool = False
    id: str = ""
    home: str = ""
    """The URL under which the server lists the user's collections."""
    scheme: str | None = None
    """`basic` or `digest`, once the server has said which it wants."""
    takes_new_lists: bool = True
    """Whether a collection that appears on the server later is synced too."""

    @property
    def name(self) -> str:
        host = self.url.partition("://")[2].partition("/")[0]
        return f"{self.user}@{host}"


GONE = "It is gone from the server. Life keeps its copy."
DELETED_HERE, DELETED_THERE = "deleted here", "deleted on the server"
"""The two clashes that are about a whole item, where the others name a field."""


class Problem(NamedTuple):
    """Why a collection could not be read or written when that was last tried."""

    message: str
    is_passing: bool
    """Whether waiting may be enough, as when the network is down."""

    @property
    def is_gone(self) -> bool:
        return self.message == GONE


class Collection(NamedTuple):
    id: str
    name: str
    account: str | None = None
    """None for a list on this machine."""
    url: str | None = None
    read_only: bool = False
    takes_tasks: bool = True
    takes_events: bool = True
    selected: bool = True
    is_default: bool = False
    pulled_at: datetime | None = None
    """When the copy was last known to be whole."""
    problem: Problem | None = None

    @property
    def fault(self) -> str:
        return self.problem.message if self.problem else ""

    @property
    def takes_new_tasks(self) -> bool:
        return self.selected and self.takes_tasks and not self.read_only
