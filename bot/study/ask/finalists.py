"""The few sentences that are read closely, each with all the signs that it answers the question."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import mul

from bot.meaning.matching import Echo, echoes
from bot.meaning.service import Meaning
from bot.meaning.vectors import Embedded, apart, embed
from bot.study.ask.excerpts import Span
from bot.study.ask.query import Query
from bot.study.ask.shortlist import Shortlist, gather
from bot.study.ask.signs import Reader, Sentence, text_of
from bot.turn import Services
from memory.store.material.passages import StoredPassage

FINALISTS = 10  # each costs the encoder about 10 ms
_RARE, _FAINT = 0.8, 0.3
_AT_FIRST_SIGHT = {"own": 1, "before": 0.5, "passage": 0.3, "likeness": 1.5}


@dataclass(frozen=True, slots=True)
class Finalist:
    sentence: Sentence
    signs: Mapping[str, float]


async def finalists(services: Services, course_ids: Sequence[int], query: Query) -> list[Finalist]:
    if not query.terms:
        return []
    asked = await embed(services.meaning, [query.text])
    shortlist = await services.store.read(lambda tx: gather(tx, course_ids, query, asked))
    return await _among(services.meaning, query, shortlist, asked)


async def _among(
    meaning: Meaning, query: Query, shortlist: Shortlist, asked: Embedded | None
) -> list[Finalist]:
    """They are embedded afresh, so no answer has to wait for the vectors that are made in the background."""
    reader = await asyncio.to_thread(Reader, query, shortlist)
    chosen = await asyncio.to_thread(_at_first_sight, reader, shortlist, asked)
    found = [Finalist(sentence, reader.signs(sentence)) for sentence in chosen]
    words = [(term.start, term.end) for term in query.subject]
    heard = await echoes(meaning, query.text, words, list(map(_in_context, chosen))) if asked else []
    return _with_meaning(reader, found, heard) if heard else found


def _at_first_sight(reader: Reader, shortlist: Shortlist, asked: Embedded | None) -> list[Sentence]:
    stored = {key: apart(each, len(asked.vectors[0])) for key, each in shortlist.vectors.items() if asked}

    def promise(sentence: Sentence) -> float:
        seen = reader.shares(sentence)
        vectors = stored.get(sentence.home.id, ()) if isinstance(sentence.home, StoredPassage) else ()
        if asked and len(vectors) == len(sentence.places):
            seen["likeness"] = asked.likeness(asked.vectors[0], vectors[sentence.at])
        else:
            seen["likeness"] = 0.2 + 0.4 * seen["own"]  # what is usual with those words
        return sum(_AT_FIRST_SIGHT[name] * value for name, value in seen.items())

    return sorted(reader.sentences, key=promise, reverse=True)[:FINALISTS]


def _in_context(sentence: Sentence) -> tuple[str, Span]:
    """Its excerpt under its topic's name, and its place there."""
    lead, (start, end) = f"{sentence.home.topic}: ", sentence.excerpt
    begins, ends = (len(lead) + each - start for each in sentence.places[sentence.at])
    return lead + text_of(sentence.home)[start:end], (begins, ends)


def _with_meaning(
    reader: Reader, found: Sequence[Finalist], heard: Sequence[tuple[Echo, Echo]]
) -> list[Finalist]:
    weights = [reader.weights[term] for term in reader.query.subject]
    likeness = {each.sentence: own.whole for each, (own, _) in zip(found, heard, strict=True)}

    def signs(finalist: Finalist, own: Echo, excerpt: Echo) -> dict[str, float]:
        home, foreign = finalist.sentence.home, finalist.signs["foreign"]
        missing = reader.missing(finalist.sentence)
        of_terms = list(zip(reader.query.subject, excerpt.words, excerpt.rarities, strict=True))
        unanswered = (rarity * (1 - echo) for term, echo, rarity in of_terms if term in missing)
        strange = (term for term, echo, rarity in of_terms if rarity >= _RARE and echo < _FAINT)
        return {
            **finalist.signs,
            "like": max(like for sentence, like in likeness.items() if sentence.home is home),
            "less_like": max(likeness.values()) - own.whole,
            "excerpt_like": excerpt.whole,
            # An everyday word may be the student's own way to put it. A rare one is what they ask about.
            "rare_missing": (1 - foreign) * max(unanswered, default=0),
            "unheard_of": not foreign and any(term not in reader.known for term in strange),
            "echo": own.tokens,
            "least_echo": min(own.words),
            "terms_echo": sum(map(mul, weights, excerpt.words)) / sum(weights),
            # The default encoder knows little but English, so in another language words count for more.
            "foreign_like": foreign * own.whole,
            "foreign_own": foreign * finalist.signs["own"],
        }

    return [Finalist(each.sentence, signs(each, *echo)) for each, echo in zip(found, heard, strict=True)]
