"""How much, how many and in which century: plain questions, but with one right answer."""

import re
from collections.abc import Iterator

from bot.questions.rules import english
from bot.questions.rules.descriptions import shortened
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.phrases import is_term, without_article
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, pattern

LONGEST = 170  # characters
CENTRAL = 4  # uses of the sentence's subject; a figure about anything less is trivia
MERIT = 0.5
# Taken in turn, these move the key's rank about. They are too far off to pass for "about" the key.
_FACTORS = ((0.5, 2, 4), (0.25, 0.5, 2), (2, 3, 5), (0.1, 0.25, 0.5))

_AMOUNT = pattern(
    r"""(?<=~)(?P<number>[1-9]\d{0,2}(?:,000)?|\d{1,2}[.,]\d\d?)(?=~?%|~(?:percent|Prozent|million|billion|[kcmµn]m
    |kg|metres|meters|kilomet\w+|miles|degrees|days|hours|minutes|seconds|weeks|months|years|times|species|pairs
    |bits|bytes|Grad|Tage|Stunden|Jahre|degrés|jours|heures|ans|grados|días|horas|años)\b|~?°)"""
)
# No two measure the same quantity, and neighbours are the likeliest to be confused.
_UNITS = ("pascals", "newtons", "joules", "watts", "volts", "amperes", "ohms", "coulombs", "farads", "hertz")
_MEASURED = re.compile(
    rf"(?P<quantity>[\w ]+?) is (?:[^.]+ and is )?measured in (?P<unit>{'|'.join(_UNITS)})(?= ?[.(]|$)"
)
_CENTURY = re.compile(r"(?<=[Ii]n the )(?P<number>[4-9]|1\d|20)th(?= century(?! BC))")
_LABEL = re.compile(r"[A-Z]\w* ?\d+\b|\b[Ii]n \d{4}\b")  # "Apollo 11", "in 1969"
_CONVERSION = re.compile(r" \([^()]*\)")
# A bound is met by other numbers too, and a supposition holds of one worked case.
_INEXACT = pattern(
    r"""(?i)\b(?:than|least|most|over|under|up~to|within|between|if|suppose|assume|say|example|would|may|not
    |will|mehr|als|bis|wenn|Beispiel|plus|moins|si|exemple|más|menos|ejemplo)\b|[$€£=&]"""
)


def quantities(notes: Notes) -> Iterator[Draft]:
    stated = (one for one in notes.sentences if any(map(str.isdigit, one.roots)) or "th cent" in one.text)
    for turn, sentence in enumerate(stated):
        if not (_AMOUNT.search(sentence.text) or _CENTURY.search(sentence.text)):
            continue
        text = shortened(_CONVERSION.sub("", sentence.text), notes.language) + "."
        found = _AMOUNT.search(text) or _CENTURY.search(text)
        if not found:
            continue
        gapped = f"{text[: found.start()]}{BLANK}{text[found.end() :]}"
        if _is_central(text, sentence, notes) and not re.search(r"\d", _LABEL.sub("", gapped)):
            others = _centuries(int(found["number"]), turn) if found.re is _CENTURY else _amounts(found, turn)
            merit = MERIT - len(text) / 5000
            yield sentence.source.card(merit - 0.1, gapped, found[0])
            stem = WORDING[notes.language.code].gap.format(text=gapped)
            yield sentence.source.question(merit, "quantity", stem, [found[0], *others])


def units(notes: Notes) -> Iterator[Draft]:
    """Force is measured in newtons."""
    for sentence in notes.sentences:
        found = _MEASURED.match(sentence.text) if "measured in" in sentence.text else None
        if found and is_term(without_article(found["quantity"], ENGLISH)[1], ENGLISH):
            text, unit = f"{found['quantity']} is measured in {BLANK}.", found["unit"]
            at = _UNITS.index(unit)
            others = sorted(_UNITS, key=lambda other: abs(_UNITS.index(other) - at))[1:4]
            yield sentence.source.card(0.6, text, unit)
            yield sentence.source.question(
                0.6, "quantity", WORDING["en"].gap.format(text=text), [unit, *others]
            )


def _is_central(text: str, sentence: Sentence, notes: Notes) -> bool:
    if (
        len(text) > LONGEST
        or sentence.is_torn
        or _INEXACT.search(text)
        or is_example(sentence.section.heading)
    ):
        return False
    is_statement = notes.language is not ENGLISH or any(map(english.is_verb, text.split()[1:]))
    is_about = any(notes.uses[word] >= CENTRAL for word in content(" ".join(text.split()[:5])))
    return is_statement and is_about and len(content(text)) > 4 and stands_alone(text, notes.language)


def _amounts(found: re.Match[str], turn: int) -> list[str]:
    """Other amounts, written as the key is."""
    digits = re.sub(r"\D", "", found[0])
    is_share = re.match(" ?%| percent| Prozent", found.string[found.end() :]) is not None
    point = re.search(r"([.,])(\d\d?)$", found[0])
    scale = 10 ** len(point[2]) if point else 1
    factors = (*_FACTORS[turn % len(_FACTORS)], 0.25, 0.5, 1.5, 2)
    figures = max(1, len(digits.strip("0")))
    values = (round(float(f"{int(digits) * factor:.{figures}g}")) for factor in factors)
    fair = [
        v for v in dict.fromkeys(values) if v not in (0, int(digits)) and not (is_share and v >= 100 * scale)
    ]
    if point:
        return [f"{value / scale:.{len(point[2])}f}".replace(".", point[1]) for value in fair[:3]]
    return [f"{value:,}" if "," in found[0] else str(value) for value in fair[:3]]


def _centuries(century: int, turn: int) -> list[str]:
    first = min(max(4, century - turn % 4), 17)
    return [f"{other}th" for other in range(first, first + 4) if other != century]
