from hypothesis import given
from hypothesis import strategies as st

from life_tui.domain.journal import DayFacts
from life_tui.domain.policy import MOST_CONTENDERS, choose, contenders, exclusion
from life_tui.domain.task import Strength
from tests.domain.fixed import jan
from tests.domain.test_policy import CAREER, SITUATION, task

FIELDS = st.fixed_dictionaries(
    {
        "due": st.sampled_from([None, jan(1), jan(20), jan(25)]),
        "categories": st.sampled_from([(), CAREER]),
        "estimated_minutes": st.sampled_from([None, 30, 500]),
        "strength": st.sampled_from([Strength.ACTIVE, Strength.ACTIVE, Strength.QUEUED]),
    }
)


@given(
    st.lists(st.tuples(FIELDS, st.floats(0, 2)), max_size=MOST_CONTENDERS),
    st.lists(st.integers(1, 8), max_size=2, unique=True),
)
def test_judging_only_the_contenders_gives_what_judging_every_task_would(rows, picks):
    tasks = [task(key, **fields) for key, (fields, _) in enumerate(rows, 1)]
    facts = SITUATION._replace(facts=DayFacts(picks=tuple(picks)))
    judged = facts._replace(relevance={key: fit for key, (_, fit) in enumerate(rows, 1)})
    shortlist = contenders(tasks, (one.task for one in choose(tasks, facts).choices), facts)
    assert not any(exclusion(one, facts) for one in shortlist)
    assert choose(shortlist, judged).choices == choose(tasks, judged).choices
