"""Vectors small enough to store, and to compare in the bot's own process.

A vector has a signed byte for each dimension, which moves a cosine by about 0.003. Its sketch has only
the signs: enough to tell, among thousands, which few are worth reading.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import TYPE_CHECKING

from bot.meaning.bench import Bench

if TYPE_CHECKING:  # the meaning process loads this module too
    from bot.meaning.service import Meaning

_SCALE = 127


@dataclass(frozen=True, slots=True)
class Embedded:
    encoder: str
    floor: float  # its cosine for texts that have nothing in common
    vectors: tuple[bytes, ...]
    sketches: tuple[bytes, ...]

    def likeness(self, one: bytes, other: bytes) -> float:
        """About 0 for unrelated texts and 1 for the same, whatever the encoder."""
        cosine: float = sum(map(mul, array("b", one), array("b", other))) / _SCALE**2
        return (cosine - self.floor) / (1 - self.floor)


async def embed(meaning: "Meaning", texts: Sequence[str]) -> Embedded | None:
    """None with no encoder."""
    made = await meaning.call(_embed, list[tuple[str, float, list[str], list[str]]], texts=texts)
    for encoder, floor, vectors, sketches in made:
        return Embedded(
            encoder, floor, tuple(map(bytes.fromhex, vectors)), tuple(map(bytes.fromhex, sketches))
        )
    return None


def apart(joined: bytes, size: int) -> list[bytes]:
    return [joined[start : start + size] for start in range(0, len(joined), size)]


def agreement(sketch: bytes, joined: bytes) -> float:
    """The share of its signs that the nearest of the joined sketches has too. By chance it is a half."""
    signs = int.from_bytes(sketch)
    unlike = ((signs ^ int.from_bytes(each)).bit_count() for each in apart(joined, len(sketch)))
    return 1 - min(unlike, default=4 * len(sketch)) / (8 * len(sketch))


def _embed(bench: Bench, texts: list[str]) -> list[tuple[str, float, list[str], list[str]]]:
    if bench.encoder is None or bench.encoder_id is None:
        return []
    import numpy as np

    rows = bench.encoder.embed(texts)
    vectors = [np.rint(row * _SCALE).astype(np.int8).tobytes().hex() for row in rows]
    sketches = [np.packbits(row > 0).tobytes().hex() for row in rows]
    return [(bench.encoder_id, bench.encoder.floor, vectors, sketches)]
