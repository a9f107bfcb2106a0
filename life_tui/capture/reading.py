"""Runs documents through a reader and the extractor, and gathers their leads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from life_tui import files
from life_tui.capture import readers
from life_tui.capture.conversation import Calendar, Conversation, Document, Format
from life_tui.capture.extract.item import Item
from life_tui.capture.extract.items import extract
from life_tui.capture.lead import Lead
from life_tui.crashes import report_crash
from life_tui.domain.moments import Now
from life_tui.domain.task import digest
from life_tui.domain.wording import printable
from life_tui.errors import LifeError, Notice
from life_tui.settings.schema import Settings

DOCUMENT_LIMIT = 50 * files.MB

_LONGEST_SOURCE = 200


class Reading:
    """One run's reading. What fails is noted, and never holds up the rest."""

    def __init__(
        self,
        settings: Settings,
        now: Now,
        document_format: str | None = None,
        source: str | None = None,
    ) -> None:
        self._me, self._calendar = settings.me, Calendar(now, settings.date_order)
        self._format, self._source = document_format, source
        self.failures: list[LifeError] = []
        self.conversations = 0

    @property
    def warnings(self) -> list[Notice]:
        return [Notice("unreadable_file", str(failure)) for failure in self.failures]

    @contextmanager
    def apart(self, name: object) -> Iterator[None]:
        """A failure inside costs only the thing that is named."""
        try:
            yield
        except LifeError as error:
            self.failures.append(error)
        except Exception as error:
            self.failures.append(LifeError(f"Cannot read {name}. {report_crash(error)}"))

    def of_file(self, path: Path) -> list[Lead]:
        return self.of_data(files.read_file(path, DOCUMENT_LIMIT), path)

    def of_data(self, data: bytes, path: Path | None = None) -> list[Lead]:
        document, leads = Document(data, path, self._format), []
        # Piped text has no occasion: the same reminder, typed next month, is a new one.
        content = digest(data.decode("latin-1")) if path else None
        for conversation in readers.read(document, self._calendar):
            if conversation.fault:
                self.failures.append(LifeError(conversation.fault))
                continue
            with self.apart(document.name):
                items = extract(conversation, self._me, self._calendar)
                leads += [self._lead(item, conversation, path, content) for item in items]
                self.conversations += 1
        return leads

    def _lead(
        self, item: Item, conversation: Conversation, path: Path | None, content: str | None
    ) -> Lead:
        who = f" with {item.counterpart}" if item.counterpart else ""
        where = " · ".join(filter(None, [self._source, path.name if path else None])) or "piped in"
        source = printable(f"{conversation.medium}{who} · {where}")[:_LONGEST_SOURCE]
        # A screen's "Today" is another day tomorrow, so its dates tell nothing.
        is_screen = conversation.format is Format.SCREEN
        occasion = item.day.isoformat() if item.day and not is_screen else content
        title, evidence, signals = item.title, item.evidence, item.signals
        lead = Lead(title, evidence, source, signals, item.due, occasion, item.counterpart)
        return lead._replace(is_from_screen=is_screen, is_said_by_another=item.is_said_by_another)
