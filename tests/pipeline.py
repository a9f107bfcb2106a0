"""Research artifacts that pass their gates, and trees that stand at a given stage."""

import json
import shutil
from pathlib import Path

from life_tui.domain.research import steps
from life_tui.domain.research.tree import new_document, read_tree

SAMPLES = Path(__file__).parent / "research" / "samples"
AT = "2027-01-12T08:30:00Z"

GOOD = {
    "ISSUE": {"title": "Quick pages", "question": "How?", "acceptance": ["Under 1 MB"]},
    "INWARD": {"claims": ["Photos are large."], "sources": ["site.html"]},
    "OUTWARD": {"claims": ["Browsers choose."], "candidates": ["Resize"]},
    "APPLICABILITY": {"candidates": [{"name": "Resize", "classification": "DIRECTLY_APPLICABLE"}]},
    "INNOVATION": {"conclusion": "ADAPT"},
    "ADVERSARIAL": {"disposition": "SURVIVES", "surviving_candidates": ["Resize"]},
    "SYNTHESIS": {"steps": ["Resize at build time."]},
    "QUALIFY": {"outcome": "PROCEED"},
}


def reopening(return_to):
    return {
        "outcome": "REOPEN_EARLIER_STAGE",
        "return_to": return_to,
        "reason": "The host changed.",
        "new_blocking_fact": "It has no build step.",
        "why_previous_gate_could_not_reasonably_have_caught_it": "It changed yesterday.",
    }


def unknown(kind, question="Why?"):
    return {"type": kind, "question": question}


def advanced(tree, **changes):
    return steps.advance(tree, GOOD[tree.stage] | changes, AT)


def tree_at(stage, tree=None):
    """`COMPLETE` counts as a stage here."""
    tree = tree or read_tree(new_document(7), 7)
    while stage not in (tree.current_stage, tree.status):
        is_detour = (stage, tree.stage) == ("INNOVATION", "APPLICABILITY")
        tree = advanced(tree, **({"route": "INNOVATION_WARRANTED"} if is_detour else {}))
    return tree


def sample(number, **changes):
    text = (SAMPLES / f"issue-{number}" / "task_tree.json").read_text(encoding="utf-8")
    return read_tree(json.loads(text) | changes, number)


def with_samples(root):
    return shutil.copytree(SAMPLES, root, dirs_exist_ok=True)


def put(root, tree, number=None):
    """Write the tree as another tool would, in place and without a lock."""
    number = number or tree.issue
    path = root / f"issue-{number}" / "task_tree.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({**tree.document, "issue": number}), encoding="utf-8")
    return path


def contents(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}
