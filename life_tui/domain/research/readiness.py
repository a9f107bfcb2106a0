"""Whether SYNTHESIS may begin. It is always worked out afresh, and never read from the tree."""

from typing import NamedTuple

from life_tui.domain.research import stages
from life_tui.domain.research.artifacts import decision, has_entry
from life_tui.domain.research.stages import Stage
from life_tui.domain.research.tree import Attempt, Tree, Unknown, listed_unknowns
from life_tui.domain.wording import count


class Condition(NamedTuple):
    name: str
    missing: str | None


def checklist(tree: Tree) -> list[Condition]:
    review = tree.artifacts.get(Stage.ADVERSARIAL, {})
    disposition = decision(Stage.ADVERSARIAL, review)
    mitigations = review.get("required_mitigations")
    is_mitigated = has_entry([mitigations] if isinstance(mitigations, str) else mitigations)
    unknowns = open_unknowns(tree)

    def unless(holds: object, missing: str) -> str | None:
        return None if holds else missing

    return [
        Condition(
            "A surviving disposition",
            unless(
                disposition in stages.SURVIVING, f"the disposition is {disposition or 'not in'}"
            ),
        ),
        Condition(
            "Newer than any refinement or reopening",
            unless(_is_review_fresh(tree), "ADVERSARIAL has not run since the work went back")
            if review
            else "ADVERSARIAL has not run",
        ),
        Condition(
            "A surviving candidate",
            unless(
                has_entry(review.get("surviving_candidates")), "surviving_candidates lists none"
            ),
        ),
        Condition(
            "Mitigations, if they are a condition",
            unless(
                is_mitigated or disposition != stages.WITH_MITIGATIONS,
                f"{stages.WITH_MITIGATIONS} needs required_mitigations",
            ),
        ),
        Condition(
            "No blocking unknown",
            unless(
                not unknowns,
                f"{count(len(unknowns), 'blocking unknown')} open: "
                + " ".join(unknown.question for unknown in unknowns),
            ),
        ),
    ]


def missing_for_synthesis(tree: Tree) -> list[str]:
    return [condition.missing for condition in checklist(tree) if condition.missing]


def _is_review_fresh(tree: Tree) -> bool:
    """Every way back starts a round, but other tools forget to, so the history is read as well."""
    if tree.round_of(Stage.ADVERSARIAL) != tree.round or tree.stage.is_before(Stage.SYNTHESIS):
        return False
    since = tree.latest(Stage.ADVERSARIAL)
    later = [] if since is None else tree.accepted(since + 1)
    stayed = (Stage.SYNTHESIS, Stage.QUALIFY)
    return all(one.stage in stayed and not reopened(tree, one) for one in later)


def reopened(tree: Tree, attempt: Attempt) -> bool:
    """Whether that entry of the history is a QUALIFY that sent the work back."""
    if attempt.stage != Stage.QUALIFY or attempt.failed:
        return False
    if outcome := attempt.says("outcome"):
        return outcome == stages.REOPEN
    if attempt is tree.history[tree.latest(Stage.QUALIFY) or 0]:
        return decision(Stage.QUALIFY, tree.artifacts.get(Stage.QUALIFY, {})) == stages.REOPEN
    keys = attempt.entry.get("artifact_keys")
    return isinstance(keys, list) and "return_to" in keys


def open_unknowns(tree: Tree) -> list[Unknown]:
    """Other tools never clear the list, so what is answered is worked out from the history."""
    return [one for one in listed_unknowns(tree.document) if not _is_answered(tree, one)]


def _is_answered(tree: Tree, unknown: Unknown) -> bool:
    relisted = listed_unknowns(tree.artifacts.get(unknown.stage, {}))
    if any(again.gist == unknown.gist for again in relisted):
        return False
    exact_at = tree.own.get("unknowns_exact_at")
    if isinstance(exact_at, int) and tree.own.get("round") == tree.round:
        return any(attempt.stage == unknown.stage for attempt in tree.accepted(exact_at))
    # It was raised by a refinement: by this round's if that needs its stage, else by an earlier.
    first_round = tree.round if unknown.stage in (tree.targeted or [unknown.stage]) else 2
    is_over = tree.targeted is None and not tree.stage.is_before(Stage.SYNTHESIS)
    return tree.round_of(unknown.stage) >= max(2, 2 if is_over else first_round)
