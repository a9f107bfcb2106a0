"""An org file as Markdown."""

import re
from collections.abc import Sequence

_TELLTALE = re.compile(r"#\+\w+|\*+ (?:TODO|DONE|NEXT) |\*\*+ \w|:PROPERTIES:")
_HEADLINE = re.compile(r"(?P<stars>\*+) +(?:(?P<state>[A-Z]{4,9}) +)?(?:\[#\w\] +)?(?P<title>.*)")
_TAGS = re.compile(r" :[\w@:]{1,100}:$")
_PLANNING = re.compile(r"(?:DEADLINE|SCHEDULED|CLOSED|CLOCK):|:\w+:|#\+|# ")
_DEADLINE = re.compile(r"DEADLINE: <(\d{4}-\d\d-\d\d)(?: [^\d\s>]{1,9})?( \d\d:\d\d)?")
_OWN_DATE = re.compile(r"#\+(?:date|title):(.*)", re.IGNORECASE)
_LINK = re.compile(r"\[\[[^\[\]]{1,2000}\]\[([^\[\]]{1,200})\]\]")
_BOXES = {
    **dict.fromkeys(["TODO", "NEXT", "STARTED", "DOING"], "- [ ] "),
    "DONE": "- [x] ",
    **dict.fromkeys(["CANCELLED", "CANCELED", "WAITING", "WAIT", "HOLD", "SOMEDAY"], "- [-] "),
}


def is_org(lines: Sequence[str]) -> bool:
    return any(map(_TELLTALE.match, lines))


def as_markdown(lines: Sequence[str]) -> list[str]:
    written = [""]
    for line in (_LINK.sub(r"\1", line) for line in lines):
        words = line.strip()
        if headline := _HEADLINE.fullmatch(line):
            written.append(_headline(headline))
        elif words.lower().startswith(("#+begin_", "#+end_")):
            written.append("```")
        elif dated := _OWN_DATE.match(words):
            written.append(f"# {dated[1].strip(' <>[]')}")
        elif not _PLANNING.match(words):
            written.append(line)
        elif deadline := _DEADLINE.search(words):
            written[-1] = f"{written[-1][:1000]} by {''.join(deadline.groups(''))}"
    return written[1:]


def _headline(headline: re.Match[str]) -> str:
    title = _TAGS.sub("", headline["title"].rstrip()).rstrip()
    if box := _BOXES.get(headline["state"]):
        return box + title
    return " ".join(filter(None, ["#" * len(headline["stars"]), headline["state"], title]))
