"""Which sentences of the notes answer a question, if any do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.courses.illustrating import CARD, PASSAGE
from bot.study.ask.words import SPECIALIST, key_words, missing, share, subject_words
from bot.text.naming import folded
from memory.store.material.cards import StoredCard
from memory.store.material.items import Source
from memory.store.material.passages import StoredPassage

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^\Wa-z])|\n")
_DEFINES = re.compile(r"\b(is|are|means|refers|called|defined|ist|sind|heißt|est|sont|es|son)\b|: | [-–—] ")
_WANTS_NO_DEFINITION = re.compile(r"\b(when|where|why|how (many|much)|examples?)\b", re.IGNORECASE)
_COMPARES = re.compile(r"\b(differen\w+|compare|vs|versus|unterschied)\b", re.IGNORECASE)
_SIDES = re.compile(r"\b(?:and|vs|versus|from|with|und)\b", re.IGNORECASE)
COVERED = 0.65  # two words of two, two of three, three of four
TERM = 60  # characters of a card's front
EXCERPT = 320  # characters; a short sentence is shown with the one that follows


@dataclass(frozen=True, slots=True)
class Finding:
    kind: int  # PASSAGE or CARD
    id: int
    topic_id: int
    topic: str
    source: Source  # its quote is what is shown
    start: int = 0  # characters into the passage

    @property
    def end(self) -> int:
        return self.start + len(self.source.quote)

    @classmethod
    def in_passage(cls, passage: StoredPassage, quote: str, start: int | None = None) -> "Finding":
        start = max(0, passage.source.quote.find(quote[:20])) if start is None else start
        source = replace(passage.source, quote=quote)
        return cls(PASSAGE, passage.id, passage.topic_id, passage.topic, source, start)

    @classmethod
    def on_card(cls, card: StoredCard) -> "Finding":
        quote = card.source.quote
        excerpt = (
            quote if quote and not missing(key_words(card.front), quote) else f"{card.front}: {card.back}"
        )
        return cls(CARD, card.id, card.topic_id, card.topic, replace(card.source, quote=excerpt))


def definitions(question: str, words: Sequence[str], deck: Sequence[StoredCard]) -> list[Finding]:
    """The card of the term that is asked about, or one for each of the terms that are compared."""
    if _WANTS_NO_DEFINITION.search(question):
        return []
    sides = [key_words(side) for side in _SIDES.split(question)] if _COMPARES.search(question) else [words]
    terms = [(card, key_words(card.front.partition(" (")[0])) for card in deck if len(card.front) <= TERM]
    found = [
        next((card for card, term in terms if _are_the_same(subject_words(side), term)), None)
        for side in filter(None, sides)
    ]
    return [Finding.on_card(card) for card in found if card] if all(found) else []


def unknown(words: Sequence[str], found: Sequence[StoredPassage]) -> list[str]:
    """A search ranks rare words high, so one that is in no passage found is not in the notes."""
    return missing(subject_words(words), " ".join(f"{each.topic} {each.source.quote}" for each in found))


def findings(words: Sequence[str], found: Sequence[StoredPassage]) -> list[Finding]:
    """Best first: more of the words close together, then a sentence that says what they are."""
    absent = unknown(words, found)
    # Notes on price and demand do not cover the price elasticity of demand.
    if any(len(word) >= SPECIALIST and not word.endswith(("ed", "ing", "ly")) for word in absent):
        return []
    ranked = []
    for order, passage in enumerate(found):
        sentences = _SENTENCE_END.split(passage.source.quote)
        best = max(range(len(sentences)), key=lambda at: _merit(words, sentences[at]))
        around = " ".join(sentences[max(0, best - 1) : best + 2])
        if share(subject_words(words), f"{passage.topic} {around}") >= COVERED:
            excerpt = " ".join(sentences[best : best + 2])
            shown = excerpt if len(excerpt) <= EXCERPT else sentences[best]
            ranked.append((_merit(words, sentences[best]), -order, Finding.in_passage(passage, shown)))
    return [finding for *_, finding in sorted(ranked, key=lambda each: each[:2], reverse=True)]


def _are_the_same(asked: Sequence[str], term: Sequence[str]) -> bool:
    return [word.removesuffix("s") for word in asked] == [word.removesuffix("s") for word in term]


def _merit(words: Sequence[str], sentence: str) -> tuple[bool, float, bool, float, float]:
    subject, *predicate = _DEFINES.split(sentence, maxsplit=1)
    # "Osmosis is ..." is about the word, and "A study of osmosis in plants is ..." is less so.
    about = share(key_words(subject), " ".join(words)) if predicate else 0
    terms = subject_words(words)
    as_asked = " ".join(terms).removesuffix("s") in folded(sentence)  # a promoter, and not "promotes"
    return not sentence.endswith("?"), share(terms, sentence), as_asked, about, share(words, sentence)
