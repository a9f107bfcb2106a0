"""The actions that mean the same on every tab."""

from functools import partial

from life_tui.commands import facts, undo
from life_tui.domain.task import Strength
from life_tui.errors import LifeError
from life_tui.settings.actions import ACTIONS, Scope
from life_tui.ui import text
from life_tui.ui.dialogs.help import help_lines
from life_tui.ui.dialogs.picker import Option, Picker
from life_tui.ui.dialogs.question import Question, Reply
from life_tui.ui.dialogs.quick_add import QuickAdd
from life_tui.ui.dialogs.reader import Reader
from life_tui.ui.tab import Tab

# Moving the cursor needs no palette, and a suggestion is decided on only in its own pane.
_NOT_IN_PALETTE = {
    *("down", "up", "page_down", "page_up", "first", "last", "palette"),
    *("accept", "accept_queued", "accept_someday", "accept_edited", "reject"),
}


class GeneralActions:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._app, self._desk = tab, tab.app, tab.desk

    def do_quit(self) -> None:
        self._app.exit()

    async def do_add(self) -> None:
        default = self._desk.workspace.settings.default_strength
        strength = Strength(default) if default else self._tab.strength_for_new_tasks()
        await self._app.push_screen(QuickAdd(self._tab, strength))

    def do_waive_floor(self) -> None:
        self._tab.report(facts.waive_floor(self._desk.workspace))

    async def do_undo(self) -> None:
        try:
            self._tab.report(undo.undo(self._desk.workspace), undo_with="redo")
        except undo.ChangedSince as error:
            replies = [Reply("s", "skip it, so that undo reaches what came before", self._skip)]
            await self._app.push_screen(Question(self._tab, "Undo", str(error), replies))

    def _skip(self) -> None:
        self._tab.report(undo.skip_undo(self._desk.workspace))

    def do_redo(self) -> None:
        self._tab.report(undo.redo(self._desk.workspace))

    async def do_help(self) -> None:
        lines = partial(help_lines, self._desk.keymap, self._tab.scopes())
        await self._app.push_screen(Reader("Help", lines))

    async def do_palette(self) -> None:
        scopes = [*sorted(self._tab.scopes(), key=lambda s: s is Scope.LIST), Scope.SUGGESTED]
        options = [
            Option(action.label, " ".join(self._desk.keymap.keys(action.id)), action.id)
            for scope in dict.fromkeys(scopes)
            for action in ACTIONS.values()
            if action.scope is scope and action.id not in _NOT_IN_PALETTE
        ]
        await self._app.push_screen(Picker(self._tab, "Commands", options, self._tab.perform))

    async def do_theme(self) -> None:
        app, before = self._app, self._app.theme
        names = sorted(app.available_themes, key=lambda name: (not name.startswith("life"), name))
        options = [
            Option(name, "dark" if app.available_themes[name].dark else "light", name)
            for name in names
        ]

        def preview(name: str | None) -> None:
            app.theme = name or before

        picker = Picker(self._tab, "Theme", options, self._keep_theme, preview=preview, at=before)
        await app.push_screen(picker)

    def _keep_theme(self, name: str) -> None:
        self._app.theme = name
        try:
            self._desk.save_setting(["theme"], name)
        except LifeError as error:
            self._tab.say(f"The theme will last only until you quit. {error}", text.WARNING)
