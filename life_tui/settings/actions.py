"""The one table of named actions. Bindings, help, the palette and the docs all come from it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Scope(StrEnum):
    EVERYWHERE = "Everywhere"
    LIST = "In a list"
    TASK = "On a task, in Tasks or in Next"
    SUGGESTED = "In Suggested"
    PLAN = "In Plan"
    RESEARCH = "In Research"
    JOURNAL = "In Journal"
    JOURNAL_LINE = "On a line of the journal"


class Action(NamedTuple):
    id: str
    keys: str
    """Textual's key names, separated by commas. Empty for an action that only the palette has."""
    label: str
    scope: Scope


def _actions(scope: Scope, *rows: tuple[str, str, str]) -> dict[str, Action]:
    return {row[0]: Action(*row, scope) for row in rows}


ACTIONS = {
    **_actions(
        Scope.EVERYWHERE,
        ("add", "a", "Add a task"),
        ("next_pane", "tab", "Next pane"),
        ("previous_pane", "shift+tab", "Previous pane"),
        ("today", "1", "Go to Today's tasks"),
        ("plan", "2", "Go to Plan"),
        ("research", "3", "Go to Research"),
        ("journal", "4", "Go to the Journal"),
        ("suggested", "i", "Go to Suggested"),
        ("window", "w", "Set the time you have"),
        ("energy", "E", "Set the energy you have"),
        ("area", "@", "Limit Next to one area"),
        ("why_not", "W", "Why tasks were left out of Next"),
        ("goals", "T", "Set the goals that Next weighs"),
        ("install_model", "M", "Download the local model (24 MB)"),
        ("waive_floor", "", "Waive the career floor for today"),
        ("dismiss_alarm", "Z", "Dismiss the alarm that is named"),
        ("dismiss_alarms", "", "Dismiss every alarm"),
        ("answer", "F", "Answer the question that waits"),
        ("filter", "/", "Filter the tasks"),
        ("go_to", ";", "Go to a task by a loose phrase"),
        ("saved_filters", "f", "Use, save or forget a filter"),
        ("previous_view", "[", "Previous view"),
        ("next_view", "]", "Next view"),
        ("undo", "u,ctrl+z", "Undo"),
        ("redo", "ctrl+y", "Redo"),
        ("sync", "r", "Sync now"),
        ("attention", "C", "Conflicts and sync problems"),
        ("connect", "", "Connect to a CalDAV server"),
        ("lists", "", "Choose lists"),
        ("move_local", "", "Move local tasks to the server"),
        ("disconnect", "", "Disconnect an account"),
        ("theme", "", "Change the theme"),
        ("help", "?", "Help"),
        ("palette", "ctrl+p", "Command palette"),
        ("quit", "q", "Quit"),
    ),
    **_actions(
        Scope.LIST,
        ("down", "j,down", "Down"),
        ("up", "k,up", "Up"),
        ("page_down", "pagedown,ctrl+d", "Page down"),
        ("page_up", "pageup,ctrl+u", "Page up"),
        ("first", "g,home", "First"),
        ("last", "G,end", "Last"),
        ("mark", "v", "Mark for a bulk change"),
        ("mark_all", "V", "Mark all that are listed"),
        ("fold", "z", "Fold or unfold subtasks"),
        ("clear", "escape", "Clear the marks, then the filter"),
    ),
    **_actions(
        Scope.TASK,
        ("done", "space", "Done, or reopen"),
        ("start", "s", "Start or stop"),
        ("edit", "e", "Edit in a form"),
        ("modify", "m", "Change with quick-add tokens"),
        ("notes", "N", "Edit the notes in $EDITOR"),
        ("details", "enter", "Show all the details"),
        ("active", "A", "Make active"),
        ("queued", "L", "Make queued (later)"),
        ("someday", "S", "Make someday"),
        ("postpone", "p", "Postpone"),
        ("block", "b", "Block or release"),
        ("needs", "d", "Add or drop a dependency"),
        ("subtask", "o", "Add a subtask"),
        ("pick", "t", "Pick for today, or put back"),
        ("allow", "!", "Allow in Next today, as an exception"),
        ("outcome", "O", "Report a work block's outcome"),
        ("to_research", "R", "Go to its research"),
        ("raise_priority", "+,=", "Raise the priority"),
        ("lower_priority", "-", "Lower the priority"),
        ("skip", ">", "Skip one occurrence"),
        ("cancel", "x", "Cancel"),
        ("delete", "D", "Delete"),
    ),
    **_actions(
        Scope.SUGGESTED,
        ("accept", "y", "Accept as active"),
        ("accept_queued", "L", "Accept as queued"),
        ("accept_someday", "S", "Accept as someday"),
        ("accept_edited", "e", "Edit, then accept"),
        ("reject", "n", "Reject"),
        ("restore", "R", "Restore expired or rejected"),
        ("dismiss_expired", "x", "Dismiss “expired unseen”"),
    ),
    **_actions(
        Scope.PLAN,
        ("routine", "n", "The morning routine's next step"),
        ("estimate", "~", "Give an estimate"),
        ("propose", "P", "Propose blocks"),
        ("place", "B", "Schedule a block for this task"),
        ("unplaced", "U", "Why tasks were not placed"),
        ("earlier", "K", "Move a block or a pick up"),
        ("later", "J", "Move a block or a pick down"),
        ("longer", ")", "Make a block longer"),
        ("shorter", "(", "Make a block shorter"),
        ("drop", "X", "Drop a block"),
        ("apply", "y", "Apply the proposed blocks"),
        ("next_day", "l,right", "The next day"),
        ("previous_day", "h,left", "The previous day"),
        ("this_day", "0,.", "Back to today"),
        ("working_hours", "H", "Set the working hours"),
    ),
    **_actions(
        Scope.RESEARCH,
        ("read_issue", "enter", "Read the issue, and scroll in it"),
        ("next_stage", "l,right", "The next stage's artifact"),
        ("previous_stage", "h,left", "The previous stage's artifact"),
        ("earlier_round", "b", "An earlier round's artifact"),
        ("raw", "J", "Raw JSON, or back"),
        ("copy_capsule", "y", "Copy the capsule"),
        ("research_folder", "o", "Choose the research folder"),
    ),
    **_actions(
        Scope.JOURNAL,
        ("day_before", "h,left", "The day before"),
        ("day_after", "l,right", "The day after"),
        ("back_to_today", ".,0", "Back to today"),
    ),
    **_actions(
        Scope.JOURNAL_LINE,
        ("correct", "c", "Correct a report"),
        ("to_task", "enter", "Go to its task"),
    ),
}

_ALWAYS_ACTIVE = {Scope.EVERYWHERE, Scope.LIST}
_ACTIVE_TOGETHER = [
    {Scope.TASK, Scope.JOURNAL},
    {Scope.JOURNAL_LINE, Scope.JOURNAL},
    {Scope.TASK, Scope.PLAN},
]


def keys_for(action: Action, remapped: Mapping[str, str]) -> list[str]:
    return [key for key in remapped.get(action.id, action.keys).split(",") if key]


def find_clash(remapped: Mapping[str, str]) -> tuple[str, Action, Action] | None:
    """A key that two actions would answer to at once, with those actions."""
    holders: dict[str, list[Action]] = {}
    for action in ACTIONS.values():
        for key in keys_for(action, remapped):
            for other in holders.setdefault(key, []):
                scopes = {action.scope, other.scope}
                if len(scopes) == 1 or scopes & _ALWAYS_ACTIVE or scopes in _ACTIVE_TOGETHER:
                    return key, other, action
            holders[key].append(action)
    return None
