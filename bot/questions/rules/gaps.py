"""A sentence with a gap where a term stood."""

import re
from dataclasses import replace

from bot.documents.model import Kind
from bot.questions.gate import leans_on_context
from bot.questions.rules import english
from bot.questions.rules.cues import CUES
from bot.questions.rules.descriptions import (
    FEWEST_IDEAS,
    aliases_after,
    ideas_in,
    is_marked,
    is_symbol,
    shortened,
)
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.language import listed
from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.phrases import blanked
from bot.questions.rules.prose import LONGEST_STEM, impersonal, is_legible, names_its_subject, stands_alone
from bot.questions.rules.words import BLANK, holds

LONGEST_PASSAGE = 380  # characters

_GLOSS = re.compile(r"^ \([^()]*\)")
_WE_CALL = re.compile(r"\b[Ww]e (?:say|call)(?: it\b)?")
# What "this" points at stands in the same sentence.
_SUMMING_UP = re.compile(
    r"(?<=.{40})(?:[;:]|, and) this(?= (?:\w+ )?is (?:\w+ )?(?:called|known|referred|termed))"
)
_POINTING = re.compile(r"^(?:This|These|Such|Dies\w*|Ce|Cette|Ces|Est[eao]s?)\b")
_CONDITION = re.compile(r"(?: \w+ \S{1,3})?,? (?:iff?|wenn|falls|si|lorsque|cuando) (?:\S+ ){2}")
_ASIDE = re.compile(r"(?:Greek|Latin) word|, locate |_ (?:has|have|is|are) not? ")
_UNFINISHED = listed("if when and or that wenn falls und oder dass si et y que")


def gapped(term: str, merit: float, sentence: Sentence, notes: Notes) -> Fact:
    """The sentence with a gap for the term; or a mere mention, where that cannot be read on its own."""
    language = notes.language
    before, gap, after = blanked(sentence.text, term).partition(BLANK)
    article = "".join(before.lower().split()[-1:])
    article = article if article in language.articles else ""
    mention = Fact(
        term, Form.MENTION, sentence.text, 0, sentence, sentence.source, article, aliases_after(after, notes)
    )
    own = f"{before}{gap}{shortened(_GLOSS.sub('', after), language)}."
    if (
        not gap
        or _is_cut(term, sentence.text)
        or before.endswith("(")
        or is_symbol(term, sentence)
        or not _is_lesson(own, sentence)
    ):
        return mention
    # A mathematician's definition is told by its condition, which may be all symbols.
    is_conditional = _CONDITION.match(after) is not None
    merit = max(merit, 0.85 * (is_conditional and is_marked(term, sentence)))
    fact = replace(mention, form=Form.GAP, text=own, merit=merit)
    if earlier := _lead_in(sentence, notes):
        fact, own = _after(earlier, fact), _POINTING.sub("The", own)
    is_told = ideas_in(fact.text, term) > (0 if is_conditional else FEWEST_IDEAS)
    is_fair = len(fact.text) <= LONGEST_STEM and not holds(fact.text, term)
    said = impersonal(_SUMMING_UP.sub(" what", _WE_CALL.sub("", own))).replace(BLANK, "gap")
    return fact if is_told and is_fair and stands_alone(said, language) else mention


def introduced(term: str, merit: float, sentence: Sentence, notes: Notes) -> Fact:
    """For a term that the author names outright. Where no gap can be made, the passage is kept."""
    fact, text, source = gapped(term, merit, sentence, notes), sentence.text, sentence.source
    if fact.form is not Form.MENTION or not _is_lesson(text, sentence) or is_symbol(term, sentence):
        return fact
    if _is_cut(term, text) or f"so-called {term}" in text:
        return fact
    if _POINTING.match(text):
        earlier = notes.before(sentence)
        if earlier is None or earlier.element is not sentence.element or earlier.is_torn:
            return fact
        text, source = (
            f"{earlier.text} {text}",
            replace(source, quote=f"{earlier.source.quote} {source.quote}"),
        )
    is_whole = len(text) <= LONGEST_PASSAGE and is_legible(text) and not leans_on_context(text)
    is_telling = ideas_in(text, term) > FEWEST_IDEAS + 1
    is_clear = (
        is_whole and is_telling and not _POINTING.match(text) and names_its_subject(text.partition(term)[0])
    )
    return replace(fact, passage=text, source=source) if is_clear else fact


def _is_cut(term: str, text: str) -> bool:
    """Whether the name goes on: "is called alternation of generations"."""
    before, _, after = text.partition(term)
    return after.startswith((" of ", " with ")) and before.endswith(("called ", "known as ", "to as "))


def _is_lesson(text: str, sentence: Sentence) -> bool:
    """Whether it is a whole statement about the subject."""
    is_typeset = sentence.element.page is not None and sentence.element.kind is Kind.PARAGRAPH
    if sentence.is_torn or (is_typeset and not sentence.text.endswith((".", "”"))):
        return False
    first, last = text.partition(" ")[0].lower(), text.rstrip(".").rpartition(" ")[2]
    return first not in english.INSTRUCTIONS and last not in _UNFINISHED and not _ASIDE.search(text)


def _lead_in(sentence: Sentence, notes: Notes) -> Sentence | None:
    """The sentence before, where this one needs it: for its "this", or for its symbols."""
    earlier = notes.before(sentence)
    if earlier is None or sentence.line - earlier.line > 1:
        return None
    if _POINTING.match(sentence.text):
        is_needed = earlier.element is sentence.element and not earlier.is_torn
    else:
        is_needed = CUES[notes.language.code].setting.match(earlier.text) is not None
    return earlier if is_needed and stands_alone(impersonal(earlier.text), notes.language) else None


def _after(earlier: Sentence, fact: Fact) -> Fact:
    joint = " " if earlier.element is fact.sentence.element else "\n"
    source = replace(fact.source, quote=f"{earlier.source.quote}{joint}{fact.source.quote}")
    merit = fact.merit - 0.1 * bool(_POINTING.match(fact.text))
    return replace(fact, text=f"{earlier.text} {fact.text}", merit=merit, source=source)
