"""The table of actions with the user's keys: which action a key means, and how a key is shown."""

from collections.abc import Iterable, Mapping

from textual import events
from textual.content import Content

from life_tui.settings.actions import ACTIONS, Scope, keys_for
from life_tui.ui import text

_SHOWN_AS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "comma": ",",
}


class Keymap:
    def __init__(self, remapped: Mapping[str, str]) -> None:
        self._keys = {action.id: keys_for(action, remapped) for action in ACTIONS.values()}
        self._actions = {
            (ACTIONS[id_].scope, key): id_ for id_, keys in self._keys.items() for key in keys
        }

    def action_for(self, event: events.Key, scopes: Iterable[Scope]) -> str | None:
        names = [event.key, *event.aliases]
        if event.is_printable and event.character and not event.key.startswith(("alt", "ctrl")):
            names.append(event.character)
        found = (self._actions.get((scope, name)) for scope in scopes for name in names)
        return next(filter(None, found), None)

    def keys(self, action: str) -> list[str]:
        return [_SHOWN_AS.get(key, key).replace("ctrl+", "^") for key in self._keys[action]]

    def key(self, action: str) -> str:
        """The key to name in a sentence. An action without one is in the palette."""
        return next(iter(self.keys(action) or self.keys("palette")), "")

    def hint(self, action: str, words: str) -> Content:
        """`a add`, which can be clicked too."""
        return text.clickable(
            text.line((self.key(action), text.KEY), (f" {words}", text.MUTED)), action
        )

    @staticmethod
    def fixed_hints(**words: str) -> list[Content]:
        """Hints for keys that belong to a text field, and so cannot be remapped."""
        return [text.line((key, text.KEY), (f" {what}", text.MUTED)) for key, what in words.items()]
