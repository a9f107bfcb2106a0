"""Whether a clause means what its cue says."""

from life_tui.capture.english import stances, verbs
from life_tui.capture.extract.clauses import Clause
from life_tui.capture.extract.titles import verb_of
from life_tui.capture.policy import Cue, Owner, Stance


def stance_of(clause: Clause, action: str, bare_action: str) -> Stance:
    """`action` is one of the clause's actions in full, and `bare_action` what its title keeps."""
    if clause.stance is not Stance.CONCRETE:
        return clause.stance
    if stances.NEGATED.match(action) or stances.DENYING.search(clause.lead):
        return Stance.NEGATED
    if clause.cue is Cue.COMMAND:
        return Stance.CONCRETE
    if stances.BYGONE.match(action) or stances.REPORTING.search(clause.lead):
        return Stance.PAST
    if _is_supposed(clause.lead, action):
        return Stance.HYPOTHETICAL
    if stances.PASSING.match(bare_action):
        return Stance.PASSING
    return Stance.VAGUE if _is_only_talk(clause, bare_action) else Stance.CONCRETE


def _is_supposed(lead: str, action: str) -> bool:
    is_hedged = stances.HEDGED.search(action) or stances.CONDITIONAL.match(action)
    return bool(is_hedged or stances.SUPPOSING.search(lead))


def _is_only_talk(clause: Clause, action: str) -> bool:
    verb = verb_of(action)
    if verb in verbs.NOT_DOING or verb in verbs.FUNCTION_WORDS - verbs.TASK_VERBS - {"have"}:
        return True
    is_advice = clause.voices.speaker is Owner.USER and stances.FROM_A_MANUAL.search(action)
    return bool(stances.FIGURE_OF_SPEECH.match(action) or (clause.is_bare and is_advice))
