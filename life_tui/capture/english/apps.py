"""The words that programs put around what people write: in chats, on boards and on screens."""

from life_tui.capture.english import either, pattern, words

DAYS_BACK = {"today": 0, "yesterday": 1}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
RELATIVE_DAY = either(
    ", ".join([*DAYS_BACK, *WEEKDAYS, "(?:mon|tues|wednes|thurs|fri|satur|sun)day"])
)
AGO = r"(?:(?:\d\d?|an?) ?(?:s|m|h|d|w|sec|min|minute|hr|hour|day|week)s? ago|just now)"
POSTED = either("commented, wrote, replied, said, added a comment, left a comment")

NEW_DAY = pattern(r"^day changed (?:to )?")
EVENT = pattern(
    either(r"""
    (?:has )?(?:joined|left)(?: (?:the|this) (?:channel|group|chat|meeting|call|server)| #\S+),
    has (?:joined|left|quit)(?=\.?$| [(\[]), joined using,
    is now known as, pinned a message, (?:is|are) typing,
    (?:changed|set) (?:the|this) (?:channel |group(?:'s)? )?(?:subject|topic|name|icon|description),
    created (?:the )?group, (?:started|stopped) (?:a call|recording|transcription),
    are end-to-end encrypted""")
)
"""Found in a line that the chat program wrote about somebody."""
CHAT_NOISE = pattern(
    either(r"""
    <?(?:media|image|video|audio|sticker|gif|document) omitted>?, <attached: .+>, null,
    .+ \(file attached\), (?:this message was|you) deleted(?: this message)?\.?,
    missed (?:voice|video) call, \d+ repl(?:y|ies)\b.*, last reply .+, .*view thread, new messages,
    (?::[\w+-]+: ?\d* ?)+, \d+ \w+ reactions?\.?, (?:like|heart|laugh) \d+,
    \{(?:attachments|reactions|embed)\}, \(?edited\)?,
    \[(?:photo|sticker|video|file|voice message|in reply to .+)\], replied to a thread:.*,
    (?:reacted|replying) to ".*, transcribed by .+, (?:\*\*\*|-!-|-->|<--|---) .+""")
)
EDITED = pattern(r" (?:\(edited\)|<this message was edited>)$")
SOUND = pattern(
    r"[\[(](?:inaudible|crosstalk|laugh\w*|music|applause|silence|pause|cough\w*|sighs?|noise)"
    r"[\d: ]{0,10}[\])] ?"
)

TELLTALE = pattern(
    either(r"""
    (?:type|write|send) a (?:new )?message.*, message [#@].*, text message, imessage, delivered,
    (?:read|seen|delivered) (?:at )?\d\d?:\d\d.*, messages, reply all, (?:inbox|basket) \(\d+\).*,
    file +edit +\w+.*, (?:\w+ +){1,2}file +edit\b.*, .*\baccept (?:all )?cookies\b.*, view thread,
    .*\b(?:battery|5g|4g|lte|wi-?fi) +\d+ ?%.*, skip to (?:main )?content, last edited .+,
    .*\badd to (?:cart|basket)\b.*, .*\bremind me later, \+ (?:new|add) .{1,20}, .*\d+ members""")
)
"""A whole line that nobody would write."""
ADVERT = pattern(
    r"(?:ad|advertisement|sponsored|promoted)\b(?: ?[:·•-]|$)|get the app|upgrade (?:to|now|for)\b"
    r"|try .{1,30} free\b|sign up for our|(?:renew|buy|order|shop|subscribe) now\b"
)
CONTROLS = words("""
    file edit view insert format tools window help go mailbox home back next search filter sort
    share settings inbox compose reply all forward archive delete starred snoozed sent items drafts
    junk spam trash new mail move sweep flag activity chat chats calendar calls teams dms threads
    status slack discord whatsapp outlook gmail telegram signal board list timeline backlog
    projects issues pull requests actions comment comments like repost resolve subscribe follow
    report more learn save cancel close send attach menu log sign in out up feed jobs network
    day week month scheduled queues reports merge remove print download export notifications
    profile apps files news sport weather restart later skip aa""")
"""Words on menus, tabs and buttons."""
MESSENGER = pattern(
    r"\b(?:slack|discord|whatsapp|teams|telegram|signal|messenger|i?messages?|chats?|delivered)\b"
)
NOTEBOOK = pattern(
    r"\W*(?:notes|notepad|reminders|sticky notes|stickies|obsidian|todoist|keep|onenote|notion"
    r"|(?:my )?tasks|(?:microsoft )?to[- ]?do(?: list)?)(?::|$|  | [-–—|·>] | file )"
    r"|.*(?:(?:todo|notes|tasks)\.(?:md|txt|org)\b|[-–—] (?:notepad|obsidian|onenote|notes)$)"
)
"""Opens the title of a window in which the user keeps their own notes."""
TO_LINE = pattern(r"to(?::|(?= (?:\w+, )*me(?:,|[ ▾▼v]*$))) (?P<to>\w.{0,200}?)(?: [▾▼v])?")

COLUMN = pattern(
    r"(?P<name>to ?do|backlog|open|ready|up next|doing|in (?:progress|review)|review|blocked|qa"
    r"|done|completed?|closed|resolved|shipped|released|cancell?ed|archived?) *\(?\d{0,3}\)?"
)
ASSIGNEE = pattern(
    r"\b(?:assignees?:?|assigned(?: to:?|:)|owner:) +(?P<name>@?[\w.'-]+(?: (?-i:[A-Z])[\w.'-]*)?)"
)
UNASSIGNED = pattern("unassigned|none|no|nobody|-")
STATUS = pattern(r"\bstatus:? +(?P<name>[\w']+)")
DUE = pattern(r"\bdue(?: date)?:? +(?P<day>\S+(?: \S+){0,2})")
CARD_FIELD = pattern(r"\w+(?: \w+)?: \w+(?: \w+)?$|(?:status|priority|reporter|due|created)\b")
CARD_KEY = pattern(r"^(?:(?-i:[A-Z]{2,10})-\d+|(?:ticket|issue) #?\d+|#\d+)[:. ]*| #\d+$")

MISREADINGS = (
    (pattern(r"(?<!\S)[l1|](?='(?:ll|II|11|m|ve|d)\b)"), "I"),
    (pattern(r"(?<!\S)[l|](?= (?:wi[lI1]{2}|can|need|have|am|must|should|still|owe)\b)"), "I"),
    (pattern(r"(?-i:(?<=\w')(?:II|11|Il|lI))\b"), "ll"),
)
"""What OCR makes of the word "I" and of "'ll"."""
