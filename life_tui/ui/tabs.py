"""The tabs, by the id of the action that opens each. One is imported when it is first opened."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from life_tui.ui.desk import Desk
    from life_tui.ui.tab import Tab

TITLES = {"today": "Today", "plan": "Plan", "research": "Research", "journal": "Journal"}


def make_tab(name: str, desk: "Desk") -> "Tab":
    match name:
        case "plan":
            from life_tui.ui.plan.screen import PlanScreen

            return PlanScreen(desk)
        case "research":
            from life_tui.ui.research.screen import ResearchScreen

            return ResearchScreen(desk)
        case "journal":
            from life_tui.ui.journal.screen import JournalScreen

            return JournalScreen(desk)
        case _:
            from life_tui.ui.today.screen import TodayScreen

            return TodayScreen(desk)
