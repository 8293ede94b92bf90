"""Which way one thing moves another. The opposite way, and no way at all, are surely false."""

import re
from collections.abc import Iterator

from bot.questions.rules.headings import is_example
from bot.questions.rules.language import content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, pattern, roots

LONGEST = 210  # characters
LONGEST_OPTION = 55
FEWEST_IDEAS = 4
MERIT = 0.76

# Up, down and neither, in each grammatical form.
_WAYS = {
    "en": """increases|decreases|does not change; increases|reduces|does not change
        rises|falls|does not change; raises|lowers|does not change; expands|contracts|does not change
        speeds up|slows down|does not affect; stimulates|inhibits|does not affect
        strengthens|weakens|does not affect
        will increase|will decrease|will not change; will increase|will reduce|will not change
        will rise|will fall|will not change; will raise|will lower|will not change
        to increase|to decrease|to stay the same; to rise|to fall|to stay the same
        an increase in|a decrease in|no change in; a rise in|a fall in|no change in
        a higher|a lower|an unchanged; a greater|a smaller|an unchanged; a larger|a smaller|an unchanged
        the higher|the lower|the more constant; the greater|the smaller|the more constant
        the faster|the slower|the more constant; the stronger|the weaker|the more constant
        to the right|to the left|in neither direction""",
    "de": "steigt|sinkt|stagniert; steigen|sinken|stagnieren; steigt|fällt|stagniert",
    "fr": """augmente|diminue|ne change pas; augmentent|diminuent|ne changent pas
        une augmentation|une diminution|une stabilisation; une hausse|une baisse|une stabilisation""",
    "es": """aumenta|disminuye|no cambia; aumentan|disminuyen|no cambian; sube|baja|no cambia
        un aumento|una disminución|una estabilización""",
}
_SETS = {
    code: [tuple(ways.strip().split("|")) for ways in re.split(r"[;\n]", text)]
    for code, text in _WAYS.items()
}
_SET_OF = {code: {way: ways for ways in reversed(sets) for way in ways[:2]} for code, sets in _SETS.items()}
_CUES = {code: re.compile(rf"(?<= )(?:{'|'.join(ways)})\b") for code, ways in _SET_OF.items()}
_CUE_ROOTS = {
    code: frozenset(word for way in ways for word in content(way)) | frozenset(roots("left right"))
    for code, ways in _SET_OF.items()
}
# What must stand before a cue of this form, for it to tell of an effect.
_EFFECT = {
    "to the": pattern(r"\bshift(?!ed)"),
    "to": pattern(r"\bcaus\w+~[\w~-]{3,40}~$"),
    "the": pattern(r"^The~(?:\w+er|more|less)~[^,]+,~$"),
    **dict.fromkeys(
        ("a", "an", "un", "une", "una"),
        pattern(r"\b(?:leads?~to|results?~in|causes?|means|produces?|entraîne|provoque|provoca|produce)~$"),
    ),
}
_CONDITION = pattern(
    r"""(?i)^(?:as|when|if|je|wenn|steigt|sinkt|si|quand|lorsqu\w*|plus|cuando|al|a~medida)\b
    |~(?:as|when|with|wenn|mit|quand|lorsque|avec|cuando|con|a~medida)~"""
)
_OBJECT = re.compile(r" (?:the [\w-]+ \w|[a-z]+(?:tion|ity|ness|ure|ance|ence)s?\b)")
_HOW_MUCH = re.compile(r" \w+ly\b(?<!supply)")
_NO_SUBJECT = pattern(
    r"""(?i)\b(?:and|or|that|which|it|an?~\w+|the|an?|any|of|in|as|when|if|also|further|wenn|qui|que)~$"""
)
_UNSURE = pattern(
    r"""(?i)\b(?:not|no|may|might|would|could|suppose|assume|imagine|say|whether|either|or|was|were|had|also|ways?
    |nicht|oder|pas|ou|o)\b|\d|n[’']t|[=“(]|vice~versa|as~well"""
)
# What follows these holds of a case that was named before, and may be false of the rest.
_IN_CONTEXT = re.compile(
    r"In (?:other words|this case|turn)|That is|As a result|Thus|Therefore|For [^,:]+:|Then"
)
_CLAUSES = re.compile(r": |; |,? (?:while|whereas|but|and conversely,) ")


def directions(notes: Notes) -> Iterator[Draft]:
    """As the price rises, the quantity demanded falls."""
    code = notes.language.code
    for sentence in notes.sentences:
        if _CUE_ROOTS[code].isdisjoint(sentence.roots) or sentence.is_torn:
            continue
        if is_example(sentence.section.heading) or sentence.text.endswith("?"):
            continue
        if _IN_CONTEXT.match(sentence.source.quote):
            continue
        for clause in _CLAUSES.split(sentence.text.rstrip(".")):
            text = capitalised(clause)
            cues = [cue for cue in _CUES[code].finditer(text) if _is_effect(cue, text)]
            is_firm = cues and len(text) <= LONGEST and not _UNSURE.search(text)
            if is_firm and len(content(text)) >= FEWEST_IDEAS and stands_alone(text, notes.language):
                yield from _asked(cues[-1], text, sentence, code)


def _is_effect(cue: re.Match[str], text: str) -> bool:
    before, after = text[: cue.start()], text[cue.end() :]
    if _HOW_MUCH.match(after) or (cue[0].endswith((" up", " down")) and not after):
        return False  # "does not change rapidly" is no denial
    form = "to the" if cue[0].startswith("to the") else cue[0].partition(" ")[0]
    if form == "the" and after.startswith((" is ", " it ", " they ")):
        return False  # no third option would read
    if form in _EFFECT:
        return _EFFECT[form].search(before) is not None
    if _NO_SUBJECT.search(before) or after.startswith(
        (" in ", " of ", " into ", " off", " out", " apart", " on ")
    ):
        return False
    is_in_condition = _CONDITION.search(before.rpartition(", ")[2]) is not None
    return not is_in_condition and bool(_OBJECT.match(after) or _CONDITION.search(text))


def _asked(cue: re.Match[str], text: str, sentence: Sentence, code: str) -> Iterator[Draft]:
    """The gap takes in what moves, where that is short, so that each option reads as an outcome."""
    start, end = cue.span()
    rest = re.split(r",| (?:and|as|when|with|because|by) ", text[end:])[0]
    if (
        0 < len(rest) <= LONGEST_OPTION
        and not cue[0].startswith("to the")
        and not re.search(r" (?:\w+[ae]ndo|en \w+ant) ", rest)
    ):
        end += len(rest)
    elif 0 < (comma := text.rfind(", ", 0, start)) >= start - LONGEST_OPTION:
        start = comma + len(", ")
    ways = sorted(_SET_OF[code][cue[0]], key=lambda way: way != cue[0])
    options = [text[start : cue.start()] + way + text[cue.end() : end] for way in ways]
    stem = WORDING[code].gap.format(text=f"{text[:start]}{BLANK}{text[end:]}.")
    yield sentence.source.question(MERIT - len(text) / 2000, "direction", stem, options)
