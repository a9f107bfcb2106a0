"""Whether a clause means what its cue says."""

from life_tui.capture.english import stances, times, verbs
from life_tui.capture.extract.clauses import Clause
from life_tui.capture.extract.titles import verb_of, without_aside
from life_tui.capture.policy import Cue, Owner, Stance

_NOT_A_DEED = (verbs.NOT_DOING | verbs.FUNCTION_WORDS | {"go"}) - verbs.TASK_VERBS


def stance_of(clause: Clause, action: str, bare_action: str, *, is_live: bool) -> Stance:
    """`action` is one of the clause's actions in full, and `bare_action` what its title keeps."""
    if clause.stance is Stance.NEGATED:
        return clause.stance
    if stances.NEGATED.match(action) or stances.DENYING.search(clause.lead):
        return Stance.NEGATED
    if clause.cue is Cue.COMMAND:
        return Stance.CONCRETE
    if stances.BYGONE.match(action) or stances.REPORTING.search(clause.lead):
        return Stance.PAST
    if is_live and (stances.PASSING.match(bare_action) or stances.ON_THE_SPOT.match(action)):
        return Stance.PASSING
    if _is_only_talk(clause, action, bare_action, is_live):
        return Stance.VAGUE
    return Stance.HYPOTHETICAL if _is_supposed(clause.lead, action) else clause.stance


def _is_supposed(lead: str, action: str) -> bool:
    action = action if stances.ONLY_IF.search(action) else without_aside(action)
    is_hedged = stances.HEDGED.search(action) or stances.CONDITIONAL.match(action)
    return bool(is_hedged or stances.SUPPOSING.search(lead))


def _is_only_talk(clause: Clause, action: str, bare_action: str, is_live: bool) -> bool:
    verb = verb_of(bare_action)
    if verb in _NOT_A_DEED or stances.FIGURE_OF_SPEECH.match(bare_action):
        return True
    is_unusual = verb not in verbs.TASK_VERBS and not stances.DEFINITE.search(bare_action)
    if is_live and is_unusual and not times.SOON.search(f"{clause.lead} {action}"):
        return True
    if clause.cue is Cue.REQUEST and stances.BOILERPLATE.search(f"{clause.lead} {action}"):
        return True
    is_own_note = clause.is_bare and clause.voices.speaker is Owner.USER
    return is_own_note and bool(stances.FROM_A_MANUAL.search(bare_action))
