"""The few passages of a library that are worth reading for a question."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.meaning.vectors import Embedded, agreement
from bot.study.ask.query import SLIPPERY, Query, Term
from memory.store import Tx
from memory.store.material import cards, passages, search, vectors
from memory.store.material.cards import StoredCard
from memory.store.material.passages import StoredPassage

COMMON = 200  # passages. A word that is in more tells little, and the rest are not listed
POOL = 600  # passages whose sketches are compared even if they share no word: some 150 pages
BY_WORDS, BY_MEANING = 16, 8
_START = 6  # letters by which the forms of a word are found, in any language
_LEAST_START = 4  # and by which a misspelt one is


@dataclass(frozen=True, slots=True)
class Shortlist:
    passages: Sequence[StoredPassage]
    vectors: Mapping[int, bytes]  # by passage, for those that have been embedded
    cards: Sequence[StoredCard]
    rarity: Mapping[Term, float]


def gather(tx: Tx, course_ids: Sequence[int], query: Query, asked: Embedded | None) -> Shortlist:
    """The first course is the likeliest."""
    pool = search.newest(tx, course_ids, POOL)
    holding = {term: _holding(tx, course_ids, term) for term in query.terms}
    rarity = {term: math.log((len(pool) + 1) / (len(ids) + 0.5)) for term, ids in holding.items()}
    if len(common := [term for term, ids in holding.items() if len(ids) == COMMON]) > 1:
        together = search.holding(tx, course_ids, [_word(t) for t in query.subject if holding[t]], COMMON)
        holding |= {term: list({*holding[term], *together}) for term in common}
    worded = defaultdict[int, float](float)
    for term, ids in holding.items():
        for key in ids:
            worded[key] += rarity[term] * term.worth
    near: dict[int, float] = {}
    if asked:
        compared = {*pool, *sorted(worded, key=lambda key: -worded[key])[:COMMON]}
        sketches = vectors.sketches_of(tx, asked.encoder, compared)
        near = {key: agreement(asked.sketches[0], each) for key, each in sketches.items()}
    # Of passages with the same words, the first in the notes is the likeliest to say what they mean.
    ranked = sorted({*worded, *pool[:BY_WORDS]}, key=lambda key: (-worded[key], -near.get(key, 0), key))
    chosen = ranked[:BY_WORDS]
    chosen += sorted(near.keys() - chosen, key=lambda key: (-near[key], key))[:BY_MEANING]
    return Shortlist(
        passages.some(tx, chosen),
        vectors.vectors_of(tx, asked.encoder, chosen) if asked else {},
        cards.written_by_hand(tx, course_ids),
        rarity,
    )


def _holding(tx: Tx, course_ids: Sequence[int], term: Term) -> list[int]:
    found = search.holding(tx, course_ids, [_word(term)], COMMON)
    if found or len(term.word) < SLIPPERY:
        return found
    return search.holding(tx, course_ids, [_word(term, _LEAST_START)], BY_WORDS)


def _word(term: Term, letters: int = _START) -> search.Word:
    start = term.typed[: min(len(term.stem), letters)]
    return search.Word(term.typed, start if len(start) >= _LEAST_START and start.isalpha() else "")
