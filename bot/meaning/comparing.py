"""How alike texts are in meaning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.meaning.bench import Bench

if TYPE_CHECKING:  # the meaning process loads this module too
    from bot.meaning.service import Meaning


async def cosines(
    meaning: "Meaning", texts: Sequence[str], others: Sequence[str]
) -> list[list[float]] | None:
    """A row for each of `texts`, with a column for each of `others`. None with no encoder."""
    return await meaning.call(_cosines, list[list[float]], texts=texts, others=others) or None


def _cosines(bench: Bench, texts: list[str], others: list[str]) -> list[list[float]]:
    if bench.encoder is None:
        return []
    return list((bench.encoder.embed(texts) @ bench.encoder.embed(others).T).tolist())
