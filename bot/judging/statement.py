"""A text as the judge reads it: its words, their stems, and which of them it denies."""

import re
import unicodedata
from dataclasses import dataclass

from bot.text.languages import FUNCTION_WORDS, Language
from bot.text.words import fold, stem

MOST_TOKENS = 600  # more than a card or an explanation may hold
_TOKEN = re.compile(
    r"""\d{1,3}0['’]?s\b                        # a decade
    | (?:(?<![\w)])[-−])? \d+ (?:[.,]\d+)*      # a number
    | [^\W\d_][^\W_]* (?:['’]t\b)?              # a word
    | [.,;:!?()\n]""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_ROMAN = re.compile(r"[IVX]{2,}")
_DENIALS = {
    Language.ENGLISH: """not no never none neither nor nothing without cannot lack lacks lacking non cant dont
        doesnt didnt isnt arent wasnt werent wont instead rather unlike unable fails opposite""",
    Language.SPANISH: "no nunca jamas sin ni ningun ninguna ninguno tampoco",
    Language.GERMAN: "nicht nie niemals ohne kein keine keinen keinem keiner weder",
    Language.FRENCH: "ne n pas jamais sans ni aucun aucune non",
}
_NOT_A_DENIAL_BEFORE = ("only", "just", "matter", "more", "less", "solo", "nur", "seulement")
# A denial reaches to the end of its clause.
_CONJUNCTIONS = """and but while whereas because since so if when until although though then
    y pero sino porque und aber sondern weil et mais"""
_NEW_CLAUSE = frozenset({*".,;:!?()\n", *_CONJUNCTIONS.split()})
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")
_AFTER_A_DECADE = "'’s"
_COUNTING = {
    Language.ENGLISH: "zero one two three four five six seven eight nine ten eleven twelve",
    Language.SPANISH: "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    Language.GERMAN: "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
    Language.FRENCH: "zero _ deux trois quatre cinq six sept huit neuf dix onze douze",
}


@dataclass(frozen=True, slots=True)
class Word:
    written: str
    stem: str  # of a number, its value
    tells: bool  # it does more than hold the sentence together
    denied: bool
    number: bool
    clause: int


Statement = tuple[Word, ...]


def read(text: str, language: Language) -> Statement:
    found = _TOKEN.findall(unicodedata.normalize("NFKC", text))[:MOST_TOKENS]
    denials = _DENIALS[language].split()
    words: list[Word] = []
    denying, ends_at, clause = False, _NEW_CLAUSE, 0
    for token, following in zip(found, [*map(fold, found[1:]), ""], strict=False):
        plain = fold(token).replace("’", "'")
        if plain in ends_at:
            denying, ends_at, clause = False, _NEW_CLAUSE, clause + 1
        denial = plain in denials or plain.endswith("n't")
        if token[-1].isalnum():
            value = _value(token, language)
            tells = not denial and plain not in FUNCTION_WORDS[language]
            words.append(Word(token, value or stem(plain, language), tells, denying, bool(value), clause))
        if denial and following not in _NOT_A_DENIAL_BEFORE:
            interrupted = following == "," and len(words) > 1  # "It is not, in fact, a gas"
            denying, ends_at = True, _NEW_CLAUSE - {","} if interrupted else _NEW_CLAUSE
    return tuple(words)


def stems_of(statement: Statement) -> set[str]:
    return {word.stem for word in statement}


def _value(token: str, language: Language) -> str:
    counting = _COUNTING[language].split()
    if fold(token) in counting:
        return str(counting.index(fold(token)))
    if fold(token) in _DECADES:
        return f"19{_DECADES.index(fold(token)) + 2}0s"
    if token[0].isdigit() and token.endswith("s"):
        return f"19{token.rstrip(_AFTER_A_DECADE)}"[-4:] + "s"
    if _ROMAN.fullmatch(token):
        return token.lower()
    if not token.lstrip("-−")[:1].isdigit():
        return ""
    signed = token.replace("−", "-")
    grouped = language is Language.ENGLISH and _THOUSANDS.fullmatch(signed)
    digits = signed.replace(",", "" if grouped else ".")
    return digits.rstrip("0").rstrip(".") if digits.count(".") == 1 else digits
