"""Runs the sentence model: a text becomes a unit vector, and closeness is a dot product."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from life_tui.errors import JudgmentUnavailable
from life_tui.judge.local.model import TOKENIZER, WEIGHTS
from life_tui.settings.installation import how_to_install

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]

DIMENSIONS = 384
_MOST_CHARACTERS = 300


def require_runtime() -> None:
    # onnxruntime reports to its maker as it starts, before its own switch can be reached.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        import tokenizers  # noqa: F401
    except ImportError as error:
        raise JudgmentUnavailable(
            f"The local model needs Life's `semantic` extra. {how_to_install('semantic')}"
        ) from error
    onnxruntime.disable_telemetry_events()


class Encoder:
    def __init__(self, folder: Path) -> None:
        require_runtime()
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a title is too small to share out
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
            self._session = onnxruntime.InferenceSession(
                str(folder / WEIGHTS), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a narrower base for its errors
            raise JudgmentUnavailable(
                f"The model in {folder} is damaged. Run `life model install` again."
            ) from error
        self.encode = lru_cache(maxsize=4096)(self._encode)

    @classmethod
    def works(cls, folder: Path) -> bool:
        """Whether the files load, and tell two words for one thing from a word for another."""
        try:
            sofa, couch, tax = map(cls(folder).encode, ("sofa", "couch", "tax"))
        except Exception:  # another model fails in ways of its own
            return False
        return sofa.shape == (DIMENSIONS,) and bool(sofa @ couch > 0.6 > sofa @ tax)

    def closeness(self, one: str, other: str) -> float:
        return float(self.encode(one) @ self.encode(other))

    def mean(self, texts: Sequence[str]) -> "Vector":
        first, *rest = map(self.encode, texts)
        return unit(sum(rest, first))

    def _encode(self, text: str) -> "Vector":
        # One text at a time: this model is quantised per batch, so its neighbours would shift it.
        import numpy as np

        tokens = self._tokenizer.encode(text[:_MOST_CHARACTERS], padding=None)
        ids = np.array([tokens.ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return unit(self._session.run(None, inputs)[0][0].mean(axis=0))


def unit(vector: "Vector") -> "Vector":
    return vector / math.sqrt(vector @ vector)


@lru_cache(maxsize=1)
def load_encoder(folder: Path) -> Encoder:
    return Encoder(folder)
