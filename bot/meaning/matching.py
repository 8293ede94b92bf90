"""How well a text echoes a question, word by word: "fired" answers to "sacked"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.meaning.bench import Bench

if TYPE_CHECKING:  # the meaning process loads this module too
    from bot.meaning.encoder import Encoder, Vectors
    from bot.meaning.service import Meaning

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Echo:
    """Each is about 0 where there is nothing in common, and 1 for the same."""

    whole: float  # of the two as wholes
    tokens: float  # of the question's tokens, each with the nearest that the text has
    words: tuple[float, ...]  # the same for each of its words that was named
    rarities: tuple[float, ...]  # of those words, in the language at large


async def echoes(
    meaning: "Meaning", question: str, words: Sequence[Span], texts: Sequence[tuple[str, Span]]
) -> list[tuple[Echo, Echo]]:
    """For each text, that of the stretch which is named and that of all of it. Empty with no encoder."""
    return await meaning.call(_echoes, list[tuple[Echo, Echo]], question=question, words=words, texts=texts)


def _echoes(
    bench: Bench, question: str, words: list[Span], texts: list[tuple[str, Span]]
) -> list[tuple[Echo, Echo]]:
    if (encoder := bench.encoder) is None:
        return []
    from bot.meaning.encoder import unit

    asked = encoder.tokens(question)
    each_token, as_a_whole = unit(asked), unit(asked.mean(axis=0))
    places = [encoder.rows_of(question, *span) for span in words]
    rarities = tuple(encoder.rarity(question[slice(*span)]) for span in words)
    read = {text: encoder.tokens(text) for text in {text for text, _ in texts}}

    def echo(rows: "Vectors") -> Echo:
        nearest = (each_token @ unit(rows).T).max(axis=1)
        return Echo(
            _above_chance(encoder, as_a_whole @ unit(rows.mean(axis=0))),
            _above_chance(encoder, _part(nearest, slice(1, -1)).mean()),
            tuple(_above_chance(encoder, _part(nearest, place).mean()) for place in places),
            rarities,
        )

    return [(echo(_part(read[text], encoder.rows_of(text, *span))), echo(read[text])) for text, span in texts]


def _part(rows: "Vectors", place: slice) -> "Vectors":
    """All of them, if the part lies past what the encoder reads, or it gives no row for each token."""
    return rows[place] if len(rows[place]) else rows


def _above_chance(encoder: "Encoder", cosine: "Vectors | float") -> float:
    return (float(cosine) - encoder.floor) / (1 - encoder.floor)
