"""The signs, in its words, that a sentence answers a question. Each is between 0 and 1."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from bot.study.ask.excerpts import Span, around, spans
from bot.study.ask.query import AKIN, Query, Term, Wanted
from bot.study.ask.shortlist import Shortlist
from bot.text.languages import FUNCTION_WORDS, Language
from bot.text.when.phrasebook import in_english
from bot.text.words import fold, tokens
from memory.store.material.cards import StoredCard
from memory.store.material.passages import StoredPassage

_DEFINES = re.compile(r" (?:is|are|means|refers|ist|sind|es|son|est|sont) |: | [-–—=] ")
_NAMES = re.compile(r"\b(?:call|called|term|known as|heißt|nennt|llama|appelle)\b")
_REASON = re.compile(
    r"\b(because|bc|since|due|so|to|thus|why|porque|debido|para|weil|wegen|da|um|parce|car|pour)\b"
)
_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")
_NUMERAL = re.compile(r"\d+|[ivx]+")

Home = StoredPassage | StoredCard
Held = Mapping[Term, float]  # how well a text holds each term that it holds at all


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    home: Home
    places: Sequence[Span]  # of all the sentences of its home
    at: int
    words: Sequence[Held]  # for each that says something
    held: Held

    @property
    def text(self) -> str:
        return text_of(self.home)[slice(*self.places[self.at])]

    @property
    def excerpt(self) -> Span:
        """One that opens with a word of the question needs nothing before it."""
        return around(text_of(self.home), self.places, self.at, stands_alone=any(self.words[:1]))


def text_of(home: Home) -> str:
    return home.source.quote if isinstance(home, StoredPassage) else f"{home.front}: {home.back}"


class Reader:
    """The sentences of a shortlist, read for one question."""

    def __init__(self, query: Query, shortlist: Shortlist) -> None:
        self.query = query
        self._terms_in = cache(self._match)
        self._grammar = FUNCTION_WORDS[query.language] - {term.word for term in query.terms}
        cards = [card for card in shortlist.cards if any(self._words(text_of(card)))]
        homes: list[Home] = [*shortlist.passages, *cards]
        self._homes = {home: self._read(home) for home in homes}
        self._whole = {
            home: _any([*self._words(home.topic), *(sentence.held for sentence in each)])
            for home, each in self._homes.items()
        }
        self.sentences = [sentence for each in self._homes.values() for sentence in each]
        self.known = _any(self._whole.values())
        self.weights = self._weights(shortlist.rarity)

    def shares(self, sentence: Sentence) -> dict[str, float]:
        """Of the question's weight, that it holds: alone, with the sentence before, and with its passage."""
        before = self._homes[sentence.home][max(0, sentence.at - 1)]
        return {
            "own": self._share([sentence.held]),
            "before": self._share([before.held, sentence.held]),
            "passage": self._share([self._whole[sentence.home]]),
        }

    def missing(self, sentence: Sentence) -> list[Term]:
        """From all of its passage."""
        return [term for term in self.query.subject if term not in self._whole[sentence.home]]

    def signs(self, sentence: Sentence) -> dict[str, float]:
        query, text, shares = self.query, sentence.text, self.shares(sentence)
        missing = self.missing(sentence)
        capitals_tell = query.language is not Language.GERMAN
        topic = tokens(sentence.home.topic)
        return shares | {
            "constant": 1,
            "foreign": query.language is not Language.ENGLISH,
            "terms": _up_to(8, len(query.subject)),
            "known": self._share([self.known]),
            "numeral_missing": any(_NUMERAL.fullmatch(term.word) for term in missing),
            "name_missing": capitals_tell and any(term.start and term.typed[0].isupper() for term in missing),
            "adds": _up_to(4, sum(not word for word in sentence.words)),
            "length": _up_to(200, len(text)),
            "asks": text.endswith("?"),
            "heading": sentence.at == 0 and tokens(text)[-len(topic) :] == topic,
            **self._of_the_kind_wanted(sentence, lacks=1 - shares["own"]),
        }

    def _of_the_kind_wanted(self, sentence: Sentence, lacks: float) -> dict[str, float]:
        text, subject, wants = sentence.text, self.query.subject, self.query.wants
        opening, *rest = _DEFINES.split(text, maxsplit=1)
        defined = self._words(opening) if rest else []
        # "Osmosis is ..." is about the word, and "A study of osmosis in plants is ..." is less so.
        defines = self._share(defined) * sum(map(bool, defined)) / max(1, len(defined))
        _, *named = _NAMES.split(text)
        name = _any(self._words(named[-1])[: len(subject)]) if named else {}
        return {
            "defines": (wants is Wanted.DEFINITION) * defines**2,
            "names": all(term in name for term in subject),
            "reason": wants is Wanted.REASON and bool(_REASON.search(fold(text))),
            "no_number": wants is Wanted.NUMBER and not _has_a_number(text, self.query),
            "defines_another": (wants is Wanted.DEFINITION) * lacks,
            "number_of_another": (wants is Wanted.NUMBER) * lacks,
            "name_of_another": (wants is Wanted.NAME) * lacks,
        }

    def _match(self, word: str) -> Held:
        return {term: worth for term in self.query.terms if (worth := term.match(word, self.query.language))}

    def _words(self, text: str) -> list[Held]:
        initials = self.query.initials
        short = [dict.fromkeys(initials[each], AKIN) for each in _CAPITALS.findall(text) if each in initials]
        return [self._terms_in(word) for word in tokens(text) if word not in self._grammar] + short

    def _read(self, home: Home) -> list[Sentence]:
        places = spans(text := text_of(home))
        words = (self._words(text[start:end]) for start, end in places)
        return [Sentence(home, places, at, each, _any(each)) for at, each in enumerate(words)]

    def _share(self, texts: Iterable[Held]) -> float:
        return sum(self.weights[term] * worth for term, worth in _any(texts).items())

    def _weights(self, rarity: Mapping[Term, float]) -> dict[Term, float]:
        """They add up to 1. A term weighs more if few passages hold it, and few of the sentences in hand."""

        def weight(term: Term) -> float:
            holding = sum(term in each.held for each in self.sentences)
            return (max(0, rarity[term]) + math.log((len(self.sentences) + 2) / (holding + 1))) * term.worth

        weights = {term: weight(term) for term in self.query.terms}
        return {term: each / sum(weights.values()) for term, each in weights.items()}


def _any(texts: Iterable[Held]) -> Held:
    best: dict[Term, float] = {}
    for text in texts:
        for term, worth in text.items():
            best[term] = max(worth, best.get(term, 0))
    return best


def _up_to(most: int, count: int) -> float:
    return min(most, count) / most


def _has_a_number(text: str, query: Query) -> bool:
    """In figures or in words. "One" is an article too often to count."""
    return any(
        word[0].isdigit() and word != "1"
        for word in in_english([*set(tokens(text)) - set(tokens(query.text))])
    )
