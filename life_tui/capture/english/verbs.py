"""Verbs that begin a task."""

from life_tui.capture.english import words

ERRANDS = words("""
    book buy call cancel collect email fetch follow grab order pay phone pick rebook refill renew
    reply reschedule ring rsvp schedule send sign submit text""")
"""A bare imperative is a task only with one of these. Manuals and recipes use the others."""

TASK_VERBS = ERRANDS | words("""
    add adjust amend analyse analyze announce answer apply approve archive arrange ask assemble
    assign attach attend audit back backup bake benchmark bill borrow brief bring build bump
    calculate change charge chase check choose circulate claim clarify clean clear close compare
    compile complete configure confirm contact convert cook coordinate copy correct cover create
    cut deal debug decide declutter defrost delete deliver deploy deposit descale design dig
    disable discuss distribute do document donate download draft draw drive drop edit empty enable
    enrol enroll escalate estimate evaluate export extend feed figure file fill finalise finalize
    find finish fix flag fold format forward gather generate get give hand handle hang help
    hire host implement import inform inspect install interview introduce investigate invite
    invoice iron issue label launch lead learn let list load lock log look mail make measure meet
    mend merge message migrate move mow nudge notify open organise organize outline pack paint
    patch ping plan plant polish post practice practise prep prepare present print process produce
    proofread provide prune publish pull purchase push put raise reach read rebase rebuild
    reconcile record recycle redo refactor refresh refund register reimburse release remind remove
    rename rent reorder repair replace report request rerun research resend reserve reset resolve
    respond restart restock restore return revert review revise rewrite roll rotate run save scan
    scope sell service set settle share ship shop sketch sort speak start study summarise summarize
    swap sweep sync take talk tell test thank tidy top track train transfer translate triage trial
    trim turn unpack update upgrade upload vacuum validate verify visit walk wash water wire work
    wrap write""")

STAND_INS = words("cover deal do get grab handle own pick sort tackle take")
""""I'll take that" takes whatever was asked, whichever verb it was asked with."""

NOT_DOING = words("""
    admit agree allow assume be bear believe bet blame cope die doubt enjoy excuse expect fail feel
    forget forgive guess happen hate hear hope imagine join keep know like live lose love manage
    mean mind miss need never note pass prefer realise realize recall regret relax remember say see
    seem sleep stay stop suppose survive think trust try understand wait want wish wonder worry""")
"""These follow "I'll" or "can you" without making a task."""

FUNCTION_WORDS = words("""
    a about after again all also an and any anything are around as at away back be been before both
    but by can could did does down else ever everything for from had has have he her here him his
    how i if in into is it its just last me more my next no not now of off on one ones or our out
    over round she should so some something soon still stuff that the their them then there these
    they thing things this those through to too up us was we well were what when where which who why
    will with would yet you your""")
"""An action needs at least one word besides these and its verb, or it is about nothing."""

COOKING = words("""
    beat blend boil chop combine dice drain fry grate heat knead melt mix peel pour preheat rinse
    roast season serve simmer slice stir whisk""")

IRREGULAR = dict(
    pair.split(":")
    for pair in words("""
        bought:buy brought:bring built:build chose:choose chosen:choose dealt:deal did:do done:do
        drawn:draw drew:draw driven:drive drove:drive dug:dig fed:feed found:find gave:give
        given:give got:get hung:hang made:make met:meet paid:pay ran:run rang:ring rebuilt:rebuild
        redone:redo resent:resend rewritten:rewrite rewrote:rewrite rung:ring sent:send sold:sell
        spoke:speak spoken:speak swept:sweep taken:take told:tell took:take written:write
        wrote:write""")
)
"""Past forms, each with its verb."""
