"""policy.tsv is frozen: a change to it is a change to what every source proposes."""

from itertools import product
from pathlib import Path

from life_tui.capture.policy import Bearing, Cue, Outcome, Owner, Signals, Stance, decide


def test_every_combination_of_signals_has_its_frozen_outcome():
    _, *frozen = Path(__file__).with_name("policy.tsv").read_text().splitlines()
    everything = map(Signals._make, product(Owner, Cue, Stance, Bearing))
    assert ["\t".join(map(str, signals + decide(signals))) for signals in everything] == frozen


def test_no_outcome_writes_a_task():
    proposals = {f"propose_{kind}" for kind in ("new", "update", "enrich", "complete")}
    assert {outcome.value for outcome in Outcome} == {"ignore", *proposals}
