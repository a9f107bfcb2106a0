"""Reading files as people save them, within a size limit, and writing them whole."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from life_tui.errors import DependencyUnavailable, InvalidInput, PastLimit

MB = 1_000_000
DEEPEST_NESTING = 64
"""The limit for JSON, MIME and iCalendar alike."""

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(path: Path, limit: int) -> bytes:
    try:
        with open_within(path, limit) as stream:
            return read_stream(stream, limit, str(path))
    except OSError as error:
        raise unreadable(path, error) from error


def open_within(path: Path, limit: int) -> IO[bytes]:
    """A file that is larger than `limit` is refused before any of it is read."""
    if path.stat().st_size > limit:
        raise too_large(str(path), limit)
    return path.open("rb")


def read_stream(stream: IO[bytes], limit: int, name: str) -> bytes:
    return b"".join(chunks_within(stream, limit, name))


def chunks_within(stream: IO[bytes], limit: int, name: str) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read(MB):
        if (size := size + len(chunk)) > limit:
            raise too_large(name, limit)
        yield chunk


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """Readers, and a crash, see the old content or the new. An existing file keeps its mode."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            if kept := (path.stat().st_mode if path.exists() else mode):
                draft.chmod(kept)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, text: str) -> None:
    """Write one of Life's own files whole. A new one, and any folder for it, is private."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, text.encode(errors="surrogateescape"), mode=0o600)
    except OSError as error:
        raise DependencyUnavailable(
            f"Cannot write {path}: {error.strerror}. Check the permissions and the free space."
        ) from error


def unreadable(path: Path, error: OSError) -> InvalidInput:
    return InvalidInput(
        f"Cannot read {path}: {error.strerror}. Check the name and the permissions."
    )


def too_large(name: str, limit: int) -> PastLimit:
    return PastLimit(f"{name} is over the limit of {limit // MB} MB. Split it into parts.")


def wide_encoding(data: bytes) -> str | None:
    """The name of the UTF-16 or UTF-32 encoding that `data` is in, if it is in one."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) * 2 > len(odd) and 0 not in even:
        return "utf-16-le"
    if even.count(0) * 2 > len(even) and 0 not in odd:
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a mark, or else from Windows-1252."""
    if encoding := wide_encoding(data):
        return data.decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, so that one stray byte does not garble a file that is otherwise UTF-8.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
