"""The tabs, by the id of the action that opens each. One is imported when it is first opened."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from life_tui.ui.desk import Desk
    from life_tui.ui.tab import Tab

TITLES = {"today": "Today", "plan": "Plan", "research": "Research"}


def make_tab(name: str, desk: "Desk") -> "Tab":
    match name:
        case "plan":
            from life_tui.ui.plan.screen import PlanScreen

            return PlanScreen(desk)
        case "research":
            from life_tui.ui.research.screen import ResearchScreen

            return ResearchScreen(desk)
        case _:
            from life_tui.ui.today.screen import TodayScreen

            return TodayScreen(desk)
