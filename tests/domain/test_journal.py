import pytest

from life_tui.domain.journal import Event, Evidence, Kind, day_facts
from tests.domain.fixed import NOW

QUALIFYING = {"outcome": "completed", "qualifies_career_floor": True}


def event(kind, key=1, **fields):
    return Event("evt_1", NOW.instant, NOW.today, kind, key, **fields)


@pytest.mark.parametrize(
    ("report", "met"),
    [
        (event(Kind.OUTCOME, after=QUALIFYING), True),
        (event(Kind.OUTCOME, after=QUALIFYING, evidence=Evidence.OBSERVED), False),
        (event(Kind.OUTCOME, after=QUALIFYING | {"outcome": "partial"}), False),
        (event(Kind.OUTCOME, after=QUALIFYING | {"qualifies_career_floor": False}), False),
        (event(Kind.OUTCOME, after={"outcome": "completed"}), False),
        (event(Kind.COMPLETED, after=QUALIFYING), False),
    ],
)
def test_only_a_completed_qualifying_user_report_meets_the_floor(report, met):
    assert day_facts([report]).floor_met is met


def test_a_task_picked_again_goes_to_the_end():
    steps = [(Kind.PICKED, 1), (Kind.PICKED, 2), (Kind.UNPICKED, 1), (Kind.PICKED, 1)]
    assert day_facts(event(*step) for step in steps).picks == (2, 1)
