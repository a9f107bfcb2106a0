"""Makes a list on this machine."""

from life_tui.domain.accounts import Collection
from life_tui.domain.task import digest
from life_tui.errors import InvalidInput
from life_tui.store import collections
from life_tui.store.workspace import Workspace


def create_list(workspace: Workspace, name: str) -> Collection:
    """The list of that name, made if there is none yet."""
    name = " ".join(name.split())
    if not name:
        raise InvalidInput("A list needs a name, such as Home.")
    with workspace.store.transaction():
        for known in collections.every(workspace.store):
            if known.name.casefold() == name.casefold():
                return known
        collection = Collection(f"col_{digest(name.casefold())}", name)
        collections.put(workspace.store, collection)
    return collection
