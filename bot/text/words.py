"""What a word is: its plain form, its stem, and the words that it may be a slip for."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.text.languages import FUNCTION_WORDS, Language

CLOSE = 0.8  # a slip of a letter or two, and not another word
_TOKEN = re.compile(r"[^\W_]+[+#]*")
_LONGEST_WORD = 40  # letters. Anything longer has no grammar, and is not worth a place in the cache


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))


def tokens(text: str) -> list[str]:
    """Its words and numbers, folded. C++ and C# stay apart from C."""
    return _TOKEN.findall(fold(text))


def language_of(text: str) -> Language:
    """By its function words. English, where they do not tell."""
    words = tokens(text)
    return max(Language, key=lambda language: sum(word in FUNCTION_WORDS[language] for word in words))


def content_words(text: str, language: Language = Language.ENGLISH) -> list[str]:
    """Its tokens, without those that only hold a sentence together. "Not" is one of those."""
    return [word for word in tokens(text) if word not in FUNCTION_WORDS[language]]


def stem(word: str, language: Language = Language.ENGLISH) -> str:
    """What the forms of a folded word have in common."""
    return _stem(word, language) if len(word) <= _LONGEST_WORD else word


def stems(text: str, language: Language = Language.ENGLISH) -> list[str]:
    """Of its content words, in order."""
    return [stem(word, language) for word in content_words(text, language)]


def slips(typed: str, meant: str, most: int | None = None) -> int:
    """Letters added, dropped, changed or swapped with a neighbour. Counting stops at one past `most`."""
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, meant, score_cutoff=most)


def closest(typed: str, choices: Iterable[str], cutoff: float = CLOSE, most: int = 1) -> list[str]:
    """Those that share at least `cutoff` of their letters with it, in order, the nearest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    found = process.extract(typed, list(choices), scorer=Indel.normalized_similarity, limit=most)
    return [choice for choice, likeness, _ in found if likeness >= cutoff]


def clip(text: str, most: int) -> str:
    """At most so many characters, the ellipsis included. It ends on a whole word, unless that loses half."""
    if len(text) <= most:
        return text
    words = text[:most].rpartition(" ")[0]
    return (words if len(words) > most / 2 else text[: most - 1]).rstrip(" ,:;") + "…"


@lru_cache(maxsize=8192)
def _stem(word: str, language: Language) -> str:
    import snowballstemmer

    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer(language.name.lower()).stemWord(word))
