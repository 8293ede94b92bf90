"""Whether an answer is the key itself, give or take a slip. Vocabulary is judged by this alone."""

import re
import unicodedata

from bot.judging.opposites import opposed
from bot.judging.verdict import Clash, Grade, Verdict, best
from bot.text.words import content_words, fold, language_of, slips

LETTERS_FOR_A_SLIP = 5
TERM_WORDS = 3
_SYMBOL_LETTERS = 2
_GENDERED = frozenset(
    ["der", "die", "das", "ein", "eine", "le", "la", "les", "un", "une", "el", "los", "las", "una"]
)
_ARTICLES = _GENDERED | {"a", "an", "the", "to", "l"}
_TOKEN = re.compile(r"(?<![\w])-?\d+(?:[.,]\d+)*|[^\W_]+|[-+*/^<>=#%](?![^\W\d_])")
_ROMAN = re.compile(r"[ivx]+")


def spelt(question: str, key: str, answer: str) -> Verdict | None:
    """None if the answer is in other words."""
    found = [verdict for each in alternatives(question, key) if (verdict := _compare(answer, each))]
    return best(found) if found else None


def alternatives(question: str, key: str) -> list[str]:
    """Of "ATP (adenosine triphosphate)" or "big; large", either part will do."""
    asides = re.findall(r"(?<=\s)\(([^()]*)\)", key)
    without = re.sub(r"\s\([^()]*\)", "", key)
    parts = re.split(r";| / |, " if _is_a_headword(question) else r";| / ", without)
    are_terms = all(len(part.split()) <= TERM_WORDS and " and " not in part for part in parts)
    return list(dict.fromkeys([key, without, *asides, *(parts if are_terms else ())]))


def is_slip_for(given: str, wanted: str) -> bool:
    """Of folded words. Hypertonic and hypotonic are a slip apart, and mean opposite things."""
    if given == wanted:
        return True
    allowed = min(2, len(wanted) // LETTERS_FOR_A_SLIP)
    near = wanted.isalpha() and not _ROMAN.fullmatch(wanted) and slips(given, wanted, allowed) <= allowed
    return near and given[0] == wanted[0] and not opposed(given, wanted)


def _is_a_headword(question: str) -> bool:
    """After "Le canapé" commas part its meanings. After "Purines" or a question, they part a list."""
    words = content_words(question, language_of(question))
    return len(words) <= 1 and not question.isupper() and not question.rstrip().endswith(("?", "s", ":"))


def _compare(answer: str, key: str) -> Verdict | None:
    given, wanted = _words(answer), _words(key)
    ours, theirs = [fold(word) for word in given], [fold(word) for word in wanted]
    same_length = len(ours) == len(theirs)
    close = "".join(ours) == "".join(theirs) or (same_length and all(map(is_slip_for, ours, theirs)))
    if not (given and close) or _numbers(ours) != _numbers(theirs):
        return None
    articles = {fold(text).split()[0] for text in (answer, key)}
    other_gender = len(articles) > 1 and articles <= _GENDERED
    if other_gender or (same_length and any(map(_is_another_symbol, given, wanted))):
        return Verdict(Grade.PARTLY, clash=Clash(answer.strip(), key.strip()))
    return Verdict(Grade.EXACT if ours == theirs else Grade.MISSPELT)


def _is_another_symbol(given: str, wanted: str) -> bool:
    """CO is not Co, nor Aa aa. Nobody means anything by lower case, or by a phone's first capital."""
    letters = [c for c in wanted.lower() if c.isalpha()]
    if given == wanted or fold(given) != fold(wanted) or len(letters) != _SYMBOL_LETTERS:
        return False
    is_a_genotype = letters[0] == letters[1]
    return is_a_genotype or not (given.islower() or (wanted.islower() and given.istitle()))


def _numbers(words: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))


def _words(text: str) -> list[str]:
    words: list[str] = _TOKEN.findall(unicodedata.normalize("NFKC", text).replace("−", "-"))
    return [word for word in words[:-1] if fold(word) not in _ARTICLES] + words[-1:]  # "vitamin A" keeps it
