"""Sentences to unit vectors. Only the meaning process imports this."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

Vectors = NDArray[np.float32]

MAX_TOKENS = 256
_MAX_CHARACTERS = 8 * MAX_TOKENS  # more would only be tokenised and thrown away


class Encoder:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        given = Tokenizer.from_file(str(tokenizer))
        given.padding, given.truncation = None, Truncation(max_length=MAX_TOKENS)
        self._tokenizer = given.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other processors are for presses and runs
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.width = len(self._embed_one("width"))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row for each text. The dot product of two rows is their cosine."""
        return np.array([self._embed_one(text) for text in texts], np.float32).reshape(-1, self.width)

    def _embed_one(self, text: str) -> Vectors:
        # Not in batches: a quantised model scales a batch as a whole, so a vector would depend on others.
        ids = np.array([self._tokenizer.encode(text[:_MAX_CHARACTERS]).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        mean = tokens.mean(axis=0) if tokens.ndim == 2 else tokens
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
