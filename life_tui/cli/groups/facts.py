"""What only the user can say: `life pick`, `block`, `unblock`, `outcome` and `exception`."""

from argparse import Namespace

from life_tui.cli.parser import Parser
from life_tui.cli.receipts import applying, report
from life_tui.cli.result import Result
from life_tui.cli.session import Session
from life_tui.commands import facts
from life_tui.domain.journal import Outcome
from life_tui.domain.syntax.dates import parse_moment, parse_past_day
from life_tui.domain.syntax.values import parse_minutes


def declare(life: Parser) -> None:
    command = life.command("pick", _pick, "pick a task for today")
    command.add_ref_words()
    command.add_flag("--back", "put it back")

    command = life.command("block", _block, "record what stands in a task's way")
    command.add_ref_words()
    command.add_argument("--reason", required=True, metavar="TEXT", help="what it waits for")

    life.command("unblock", applying(facts.release), "release a task's blockers").add_ref_words()

    command = life.command("outcome", _outcome, "report how a block of work went")
    command.add_ref_words(several=False)
    results = [outcome.value for outcome in Outcome]
    command.add_argument(
        "--result", required=True, type=str.lower, choices=results, help="how it ended"
    )
    command.add_flag("--career", "it qualifies for the career floor")
    command.add_argument("--minutes", type=parse_minutes, metavar="TIME", help="how long it took")
    command.add_argument("--date", metavar="D", help="the day of the work; fri is the last Friday")

    exception = life.command("exception", None, "bend the policy for one day")
    command = exception.command("floor", _waive_floor, "waive the career floor")
    command.add_argument("--date", metavar="D", help="today if none; fri is the coming Friday")
    summary = "let next consider a queued or someday task today"
    exception.command("allow", applying(facts.allow), summary).add_ref_words()


def _pick(options: Namespace, session: Session) -> Result:
    workspace, chosen = session.workspace, session.find_all(options.ref)
    return report(workspace, facts.pick(workspace, chosen, picked=not options.back))


def _block(options: Namespace, session: Session) -> Result:
    workspace, chosen = session.workspace, session.find_all(options.ref)
    return report(workspace, facts.block(workspace, chosen, options.reason))


def _outcome(options: Namespace, session: Session) -> Result:
    workspace, task = session.workspace, session.find(" ".join(options.ref))
    outcome, day = Outcome(options.result), None
    if options.date is not None:
        day = parse_past_day(options.date, workspace.now(), workspace.settings.date_order)
    receipt = facts.report_outcome(
        workspace, task, outcome, career=options.career, minutes=options.minutes, day=day
    )
    return report(workspace, receipt)


def _waive_floor(options: Namespace, session: Session) -> Result:
    workspace, day = session.workspace, None
    if options.date is not None:
        now = workspace.now()
        day = now.day_of(parse_moment(options.date, now, workspace.settings.date_order))
    return report(workspace, facts.waive_floor(workspace, day))
