"""Statements in English that turn on one word of a closed set, so that the others are surely false."""

import re
from collections.abc import Iterator

from bot.questions.rules.descriptions import shortened
from bot.questions.rules.english import INSTRUCTIONS
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, pattern, roots

LONGEST = 190  # characters

_SETS: tuple[tuple[str, ...], ...] = (
    ("directly proportional to", "inversely proportional to", "independent of"),
    ("proportional to", "inversely proportional to", "independent of"),
    ("perpendicular to", "parallel to", "at 45° to"),
    ("positively charged", "negatively charged", "uncharged"),
    ("greater than", "less than", "equal to"),
    ("higher than", "lower than", "the same as"),
    ("faster than", "slower than", "as fast as"),
    ("be zero", "be positive", "be negative", "be infinite"),
    ("remains constant", "increases", "decreases"),
    ("remain unchanged", "increase", "decrease", "vanish"),
)
# Any member of these marks a statement. Nothing belongs to two of a set at once.
_CLASSES = tuple(
    tuple(members.split("|"))
    for members in (
        "is nocturnal|is diurnal|is active at all hours",
        "are nocturnal|are diurnal|are active at all hours",
        "are herbivores|are carnivores|are omnivores",
        "are herbivorous|are carnivorous|are omnivorous",
        "are acidic|are alkaline|are neutral",
        "is acidic|is alkaline|is neutral",
        "are haploid|are diploid|are triploid",
        "is haploid|is diploid|is triploid",
        "are solids|are liquids|are gases",
    )
)
# The later members are too common to mark a statement worth asking.
_SET_OF = {one: found for found in _SETS for one in found[:2] if " " in one}
_SET_OF |= {one: found for found in _CLASSES for one in found}
_CUE = pattern(rf"\b(?:{'|'.join(one.replace(' ', '~') for one in _SET_OF)})\b")
_CUE_ROOTS = frozenset(
    roots("proportional perpendicular parallel charged than zero constant unchanged")
).union(*(content(one) for found in _CLASSES for one in found))
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_ROOTS = frozenset(roots(" ".join(_NUMBERS)))
_COUNT = pattern(
    rf"""(?P<subject>[A-Z][\w~-]{{3,36}}?)~(?:then~)?
    (?P<verb>has|have|(?<=There~)are|consists?~of|(?:is|are)~(?:divided~into|made~up~of|composed~of))~(?P<count>{"|".join(_NUMBERS)})~"""
)
_KINDS_OF = re.compile(r"(?:\w+ )?(?:types|kinds|classes|stages|phases|branches|levels|layers) of \w{4}")
_UNSURE = re.compile(r"(?i)\b(?:not|no|if|will|may|might|would|could|suppose|assume|or|some)\b|\d|n[’']t")
_ORDERS = INSTRUCTIONS | {"make", "keep", "hold"}
_PREAMBLE = re.compile(r"^.*: |^For this to \w+,? ")


def contrasts(notes: Notes) -> Iterator[Draft]:
    for sentence in notes.sentences if notes.language is ENGLISH else ():
        if not _CUE_ROOTS.isdisjoint(sentence.roots) and not is_example(sentence.section.heading):
            yield from _asked(sentence)
        elif not _NUMBER_ROOTS.isdisjoint(sentence.roots):
            yield from _counted(sentence)


def _counted(sentence: Sentence) -> Iterator[Draft]:
    """The human heart has four chambers."""
    found = _COUNT.match(sentence.text)
    if not found or sentence.is_torn or is_example(sentence.section.heading):
        return
    rest = re.split(r"[,:;.—]", sentence.text[found.end() :])[0]
    text = f"{found['subject']} {found['verb']} {BLANK} {rest}."
    is_firm = not _UNSURE.search(text) and not re.search(rf"\b(?:{'|'.join(_NUMBERS)}|and|to)\b", rest)
    is_firm = is_firm and (found["verb"] != "are" or _KINDS_OF.match(rest) is not None)
    if is_firm and len(rest) < LONGEST / 2 and stands_alone(text.replace(BLANK, "many"), ENGLISH):
        at = _NUMBERS.index(found["count"])
        start = max(0, at - len(text) % 4)
        others = [number for number in _NUMBERS[start : start + 4] if number != found["count"]]
        yield sentence.source.card(0.5, text, found["count"])
        yield sentence.source.question(
            0.5, "cloze", WORDING["en"].gap.format(text=text), [found["count"], *others]
        )


def _asked(sentence: Sentence) -> Iterator[Draft]:
    said = _PREAMBLE.sub("", sentence.text)
    if said == sentence.text and sentence.is_torn:
        return
    text = capitalised(shortened(said, ENGLISH))
    cues = list(_CUE.finditer(text))
    is_order = text.partition(" ")[0].lower() in _ORDERS
    if is_order or len(cues) != 1 or len(text) > LONGEST or _UNSURE.search(text):
        return
    key, lead, rest = cues[0][0], text[: cues[0].start()], text[cues[0].end() :]
    is_main = not re.search(r"\b(?:that|which|where|when|who|a|an) (?:\w+ )?$", lead, re.IGNORECASE)
    needs_verb = key.endswith(("than", "charged")) or key.startswith(("parallel", "perpendicular"))
    is_compared = not needs_verb or lead.endswith((" is ", " are ", " be ", "always ", " acts "))
    if is_main and is_compared and len(content(lead + rest)) > 2 and stands_alone(text, ENGLISH):
        gapped = f"{lead}{BLANK}{rest}."
        others = [other for other in _SET_OF[key] if other != key]
        merit = 0.44 if key.endswith("than") and "always" not in lead else 0.62  # often of one worked case
        yield sentence.source.card(merit, gapped, key)
        yield sentence.source.question(merit, "cloze", WORDING["en"].gap.format(text=gapped), [key, *others])
