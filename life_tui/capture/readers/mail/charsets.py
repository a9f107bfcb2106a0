"""Text from bytes whose declared charset may be missing, unknown or wrong."""

import codecs
from contextlib import suppress

from life_tui import files

_OFTEN_UNTRUE = ("ascii", "utf-8", "iso8859-1", "cp1252")
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


def decode(data: bytes, charset: str | None) -> str:
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(charset or "ascii").name
        if codec not in _OFTEN_UNTRUE + _NOT_CHARSETS and not _is_really_utf8(data):
            text = data.decode(_SUPERSETS.get(codec, codec), errors="replace")
            return text.encode(errors="replace").decode()  # UTF-7 can spell half a surrogate pair
    return files.decode(data)


def _is_really_utf8(data: bytes) -> bool:
    """Other charsets almost never happen to be valid UTF-8, but editors re-save files as it."""
    return not data.isascii() and "\ufffd" not in data.decode(errors="replace")
