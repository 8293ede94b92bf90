"""What a question is about, and what kind of answer it wants."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise
from os.path import commonprefix

from bot.text.languages import FUNCTION_WORDS, Language
from bot.text.words import fold, language_of, slips, stem, tokens

MAX_TERMS = 14
MAX_CHARACTERS = 1000
AKIN = 0.75  # what a word is worth that is neither the term nor a form of it, but nearly
_ROOT = 5  # letters that such a word shares with the term
SLIPPERY = 7  # letters. A shorter word is a slip away from too many others

# They say what kind of answer is wanted, and a passage that gives it seldom holds them.
_FRAMING_WORDS = """actually basically brief briefly calculate called come compare concept confused
    define definition describe difference different even exactly example examples explain formula function
    get give happen happened happens hey hi help idea kind know like lol mean meaning means meant name need
    notes please pls point purpose really role say simple simply stuff tell term thanks thing things
    type types u understand use used versus vs want way word words work works
    diferencia explica funcion llama nombre significa sirve tipo
    art aufgabe bedeutet erklare funktion heisst name nennt unterschied versteht
    explique fonction sert signifie"""
_FRAMING = frozenset(_FRAMING_WORDS.split())
_COMPARES = re.compile(r"\b(dif+eren\w+|compare|vs|versus|unterschied)\b")
_SIDES = re.compile(r"\b(?:and|vs|versus|from|with|und|y|et)\b", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(?:the|an?) $", re.IGNORECASE)
_TYPED = re.compile(r"[^\W_]+[+#]*")
_QUOTES, _APOSTROPHES = tuple('"“”„«»`_'), tuple("'’")


class Wanted(Enum):
    """What a question's grammar asks for, by the words that show it. The first that fits."""

    NUMBER = (
        r"\b(when(?! (do|should|to|is|are)\b)|how (many|much|long|old)|(what|which) (year|date|percentage)"
        r"|cuando|cuant[oa]s?|que (ano|fecha|porcentaje)|wann|wie (viele?|lange|alt)|welchem jahr"
        r"|quand|combien)\b"
    )
    REASON = r"\b(why|how come|reasons?|caus(es|ed)|por que|warum|wieso|weshalb|pourquoi)\b"
    NAME = r"\b(who|where|quien|donde|wer|wo)\b"
    DEFINITION = (
        r"\b(what ?s|what (is|are|was|were)|define|explain|que (es|son)|was (ist|sind)|qu est ce)\b"
        r"|\b(mean|significa|bedeutet|signifie)\b|^\S+( \S+)?$"
    )
    ANYTHING = ""


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    typed: str
    start: int  # characters into the question
    word: str  # folded
    stem: str
    frames: bool

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def worth(self) -> float:
        """Of the weight that its rarity would give it."""
        return 0.2 if self.frames else 1

    def match(self, word: str, language: Language) -> float:
        """1 for a form of it. A slip, a compound or a word of the same root is worth less."""
        if word == self.word or (word[:2] == self.word[:2] and stem(word, language) == self.stem):
            return 1
        shorter = min(len(word), len(self.word))
        if shorter < _ROOT or not word.isalpha():
            return 0
        shared = len(commonprefix((word, self.word)))  # noqa: RUF071 - they are no paths
        compound = language is Language.GERMAN and (self.stem in word or word in self.word)
        return AKIN * (shared >= max(_ROOT, 0.7 * shorter) or compound or self.is_slip_for(word))

    def is_slip_for(self, word: str) -> bool:
        return len(word) >= SLIPPERY and word[0] == self.word[0] and slips(self.word, word, 1) == 1


@dataclass(frozen=True)
class Query:
    text: str

    @classmethod
    def of(cls, typed: str) -> "Query":
        """Of a long message, the end: that is where the question is."""
        return cls(unicodedata.normalize("NFC", typed[-MAX_CHARACTERS:]).strip())

    @cached_property
    def language(self) -> Language:
        return language_of(self.text)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """In "what is a function", the framing word is the subject."""
        typed = {fold(each[0]): each for each in _TYPED.finditer(self.text) if self._says_something(each)}
        framing = set() if _FRAMING.issuperset(typed) else _FRAMING
        words = {stem(word, self.language): word for word in typed}
        terms = (Term(typed[w][0], typed[w].start(), w, root, w in framing) for root, w in words.items())
        return tuple(terms)[:MAX_TERMS]

    @cached_property
    def subject(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if not term.frames) or self.terms

    @cached_property
    def wants(self) -> Wanted:
        return next(each for each in Wanted if re.search(each.value, " ".join(tokens(self.text))))

    @cached_property
    def compound(self) -> tuple[Term, Term] | None:
        """Two nouns in a row, in English. The second says what the thing is: when is the guide dog fed?"""
        pairs = pairwise(sorted(self.subject, key=lambda term: term.start)[:-1])  # the last may be a verb
        joined = (pair for pair in pairs if pair[1].start - pair[0].end == 1)
        return next((pair for pair in joined if _ARTICLE.search(self.text, 0, pair[0].start)), None)

    @cached_property
    def initials(self) -> Mapping[str, tuple[Term, ...]]:
        """Notes may well write CI for a confidence interval."""
        terms = self.subject
        runs = (terms[at : at + size] for size in (2, 3) for at in range(len(terms) - size + 1))
        return {"".join(term.word[0] for term in run).upper(): run for run in runs}

    @cached_property
    def sides(self) -> tuple["Query", ...]:
        """The things that it compares, if it does."""
        parts = _SIDES.split(self.text) if _COMPARES.search(fold(self.text)) else []
        named = (" ".join(t.typed for t in Query(part).terms if not t.frames) for part in parts)
        return tuple(map(Query, filter(None, named))) if len(parts) == 2 else ()

    def with_words(self, instead: Mapping[str, str]) -> "Query":
        return Query(_TYPED.sub(lambda word: instead.get(word[0], word[0]), self.text))

    def is_all_in(self, text: str) -> bool:
        words = tokens(text)
        return all(any(term.match(word, self.language) for word in words) for term in self.subject)

    def _says_something(self, typed: re.Match[str]) -> bool:
        """A function word does when it is a name: the US, a t test, World War I, "while"."""
        word, before, after = typed[0], self.text[: typed.start()], self.text[typed.end() :]
        grammar = FUNCTION_WORDS[self.language]
        if fold(word) not in grammar or (before.endswith(_QUOTES) and after.startswith(_QUOTES)):
            return True
        if len(word) > 1:
            return word.isupper() and not self.text.isupper()
        if fold(word) in "aeiouy":  # words in their own right
            follows = tokens(before)[-1:]
            return bool(follows) and follows[0] not in grammar and (word.isupper() or not tokens(after))
        return not (before.endswith(_APOSTROPHES) or after.startswith(_APOSTROPHES))
