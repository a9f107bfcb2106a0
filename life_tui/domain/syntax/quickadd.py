"""Quick-add text, such as `Finish the outline due:thu ~60m #writing !2 is:active`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from life_tui.domain.moments import Now
from life_tui.domain.syntax import repeats, values
from life_tui.domain.syntax.dates import parse_moment
from life_tui.domain.syntax.tokens import Token, tokenize
from life_tui.domain.task import KEEP, STRENGTH_CATEGORIES, Edit, Keep
from life_tui.errors import InvalidInput

KEYS = (
    "due",
    "start",
    "energy",
    "area",
    "project",
    "list",
    "is",
    "every",
    "after",
    "under",
    "needs",
)

_ONE_VALUE: dict[str | None, tuple[str, Callable[[str], object]]] = {
    "~": ("estimated_minutes", values.parse_minutes),
    "!": ("priority", values.parse_priority),
    "energy": ("energy", values.parse_energy),
    "project": ("project_id", str),
    "every": ("recurrence", repeats.parse_every),
    "after": ("recurrence", repeats.parse_after),
}


class Entry(NamedTuple):
    """What the text asks for. The names of lists and of other tasks are not looked up yet."""

    edit: Edit = Edit()
    collection: str | None = None
    under: str | Keep | None = KEEP
    needs: tuple[str, ...] = ()
    no_longer_needs: tuple[str, ...] = ()
    needs_nothing: bool = False


def parse_entry(text: str, now: Now, date_order: str | None = None) -> Entry:
    entry = Entry()
    words: list[str] = []
    for token in tokenize(text, KEYS):
        if token.key is None:
            words.append(token.value)
        elif token.operator != ":":
            words.append(token.text)
        elif token.negated and token.key not in ("#", "needs"):
            raise InvalidInput(
                f"{token.text} cannot take a minus: only a tag and needs: can. "
                "To clear a field, write none, as in due:none or ~none."
            )
        elif token.key in ("list", "under", "needs"):
            entry = _with_link(entry, token)
        else:
            changes = _fields(token, entry.edit, now, date_order)
            entry = entry._replace(edit=entry.edit._replace(**changes))
    return entry._replace(edit=entry.edit._replace(title=" ".join(words) or KEEP))


def _fields(token: Token, edit: Edit, now: Now, date_order: str | None) -> dict[str, Any]:
    if token.key in _ONE_VALUE:
        field, parse = _ONE_VALUE[token.key]
        return {field: None if token.clears else parse(token.value)}
    if token.key in ("due", "start"):
        return {token.key: None if token.clears else parse_moment(token.value, now, date_order)}
    if token.key == "is":
        return {"strength": values.parse_strength(token.value)}
    if token.key == "area":
        earlier = () if edit.areas is KEEP else edit.areas
        return {"areas": () if token.clears else (*earlier, token.value)}
    if token.negated:
        return {"remove_tags": (*edit.remove_tags, token.value)}
    if strength := STRENGTH_CATEGORIES.get(token.value.casefold()):
        return {"strength": strength}
    return {"add_tags": (*edit.add_tags, token.value)}


def _with_link(entry: Entry, token: Token) -> Entry:
    if token.key == "list":
        return entry._replace(collection=token.value)
    if token.key == "under":
        return entry._replace(under=None if token.clears else token.value)
    if token.clears:
        return entry._replace(needs_nothing=True)
    if token.negated:
        return entry._replace(no_longer_needs=(*entry.no_longer_needs, token.value))
    return entry._replace(needs=(*entry.needs, token.value))
