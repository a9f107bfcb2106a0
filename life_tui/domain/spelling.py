"""Unicode has several ways to spell one text."""

import re
import unicodedata
from typing import Literal


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """A piece at a time, since `unicodedata` takes quadratic time on a long run of accents."""
    if len(text) <= 200:
        return unicodedata.normalize(form, text)
    return re.sub(r".?[^\0-\x7f]{1,200}", lambda piece: unicodedata.normalize(form, piece[0]), text)
