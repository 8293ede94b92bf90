"""How much of a key an answer conveys, by the encoder. It runs in the meaning process."""

from statistics import fmean
from typing import TYPE_CHECKING

from bot.judging.statement import Statement, stems_of

if TYPE_CHECKING:
    from bot.meaning.encoder import Encoder, Vectors

_WEIGHTS = (2, 1, 1, 1)  # rounded from a logistic fit to the tuning part of benchmarks/typed.py
_UNRELATED, _REWORDED = 0.15, 0.55  # cosines of a few words with a few others


def likeness(
    encoder: "Encoder", texts: tuple[str, str, str], wanted: Statement, given: Statement, share: float
) -> float:
    """From 0 to 1. `texts` are the question, key and answer; `share` of the wanted words were given."""
    question, key, answer = encoder.embed(texts)
    # Any answer on the subject is like the key. What counts is how both go beyond the question.
    beyond = float(_apart_from(key, question) @ _apart_from(answer, question))
    # Detail that follows the answer proper should not dilute it.
    alike, conveyed = max(
        (
            _word_for_word(encoder, wanted, words)
            for words in dict.fromkeys((given, given[: len(wanted) + 1]))
        ),
        key=sum,
    )
    on_the_subject = float(question @ answer)
    return fmean((beyond, alike, share + (1 - share) * conveyed, on_the_subject), _WEIGHTS)


def _word_for_word(encoder: "Encoder", wanted: Statement, given: Statement) -> tuple[float, float]:
    """How alike they are, and how far the answer's own words make up for those that it lacks."""
    unsaid = tuple(word for word in wanted if word.stem not in stems_of(given))
    own = tuple(word for word in given if word.stem not in stems_of(wanted))
    reworded = (cosine(encoder, unsaid, own) - _UNRELATED) / (_REWORDED - _UNRELATED)
    return cosine(encoder, wanted, given), min(1, max(0, reworded))


def cosine(encoder: "Encoder", some: Statement, others: Statement) -> float:
    if not (some and others):
        return 0
    one, other = encoder.embed([" ".join(word.written for word in each).lower() for each in (some, others)])
    return float(one @ other)


def _apart_from(vector: "Vectors", other: "Vectors") -> "Vectors":
    rest: Vectors = vector - (vector @ other) * other
    return rest / (float(rest @ rest) ** 0.5 or 1)
