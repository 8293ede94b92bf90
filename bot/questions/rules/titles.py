"""A title that is a term, with its description under it: a slide's, a bullet's or a line's in a glossary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.documents.model import Element, Kind
from bot.questions.rules import english
from bot.questions.rules.descriptions import aliases_after, described, ideas_in, shortened
from bot.questions.rules.entries import is_instruction, is_signpost, label_of
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.headings import is_aspect, is_example, is_generic
from bot.questions.rules.kinship import NEAR
from bot.questions.rules.language import ENGLISH, listed
from bot.questions.rules.notes import Notes, Sentence, source_of
from bot.questions.rules.phrases import has_subject, has_verb, is_term, without_article
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.words import holds, pattern

DEFINED, DESCRIBED, SKETCHED = 0.9, 0.85, 0.8  # merits
LONGEST_SKETCH = 130  # characters
COMPANY = 3  # titles of one rank

_DEFINES = re.compile(r"(?:D[eé]f(?:ini(?:tion|ción)|n?\.?) ?[:–-]|It is|It refers to|They are) ")
_THEOREM = pattern(
    r"""(?:Theorem|Lemma|Proposition|Axiom|Satz|Théorème|Lemme|Teorema|Lema)(?:~[\d.]+)?
    ~\((?P<name>[^()\d]+)\)[.:]?"""
)
_ORDINAL = re.compile(r"^(?:First|Second|Third) (?=\w+ \w)")  # "Third normal form", but not "Third step"
_INDEFINITE = listed("a an any something someone")
_NO_SKETCH = re.compile(r"[:<>_\\`]|\S=|[a-z]{3}/|\.[a-z]|(?i:\b(?:e\.g|example|see|also|types?|kinds?)\b)")


@dataclass(frozen=True, slots=True, eq=False)
class _Titled:
    term: str
    aside: str  # " (DNS)"
    title: Element
    sentence: Sentence  # the first under the title


def titled(notes: Notes) -> Iterator[Fact]:
    found = [one for sentence in notes.sentences if (one := _titled(sentence, notes))]
    fields = Counter(one.term for one in found if one.title.kind is not Kind.HEADING)
    found = [one for one in found if fields[one.term] < 2]  # "Symptoms" stands under every disease
    sketches = set(_in_company([one for one in found if _is_sketch(one, notes)]))
    for one in found:
        sentence = one.sentence
        cue = _DEFINES.match(sentence.text)
        text = sentence.text[cue.end() if cue else 0 :].rstrip(".")
        facts: list[Fact] = []
        if (cue or one.title is sentence.element or _is_description(one, notes)) and not label_of(text):
            facts += described(one.term, text, DEFINED if cue else DESCRIBED, sentence, notes)
        if not facts and one in sketches:
            text = shortened(text, notes.language)
            facts.append(Fact(one.term, Form.GLOSS, text, SKETCHED, sentence, sentence.source))
        source = source_of(sentence.section, list(dict.fromkeys((one.title, sentence.element))))
        aliases = aliases_after(one.aside, notes)
        for fact in facts:
            yield replace(fact, form=Form.GLOSS, source=source, aliases=aliases, rank=_rank(one))


def _titled(sentence: Sentence, notes: Notes) -> _Titled | None:
    title = _title_over(sentence, notes)
    name = title.partition(" (")[0]
    term = without_article(name, notes.language)[1]
    is_named = is_term(_ORDINAL.sub("", term), notes.language)
    if not is_named or is_generic(term) or is_aspect(name) or is_signpost(term):
        return None
    if holds(sentence.text, term) or is_example(sentence.section.heading):
        return None
    return _Titled(
        term, title[len(name) :], sentence.section.elements[sentence.line - sentence.opens], sentence
    )


def _title_over(sentence: Sentence, notes: Notes) -> str:
    element, earlier = sentence.element, notes.before(sentence)
    if sentence.opens and sentence.line == 1 and sentence.section.heading:
        return sentence.section.heading
    if not earlier or not earlier.opens or element.kind is Kind.NOTE:
        return ""
    if not sentence.opens:
        return theorem["name"] if (theorem := _THEOREM.fullmatch(earlier.text)) else ""
    above, title = earlier.element, earlier.text.rstrip(":")
    is_parent = above.level < element.level and not title.endswith(".")
    return title if earlier.line == sentence.line - 1 and (is_parent or above.bold == (title,)) else ""


def _is_description(one: _Titled, notes: Notes) -> bool:
    """Whether the line by itself reads as what its title is, and not as the first of some remarks."""
    sentence, text = one.sentence, one.sentence.text.rstrip(".")
    if one.title.kind is Kind.PARAGRAPH and not one.title.bold:
        return False  # it may be no title at all
    if notes.language is not ENGLISH:
        is_phrase = not has_subject(text, notes.language) and not sentence.text.endswith(".")
        return is_phrase and bool(without_article(text, notes.language)[0])
    first = text.partition(" ")[0].lower()
    if first in english.SINGULAR_VERBS - english.AUXILIARIES and not text.startswith(f"{first.title()} of"):
        return not has_verb(text) and "," not in text[:20]
    is_clause = has_verb(text) if first in _INDEFINITE else has_subject(text, ENGLISH)
    if is_clause or sentence.element.marker or is_instruction(text):
        return False
    is_qualified = re.search(r" (?:that|which|by|\w+ed)\b", text) and first not in english.PLURAL_VERBS
    is_brief = not sentence.text.endswith(".") or sentence.element.kind is Kind.ITEM
    is_genus = first in english.FAMILY_OF and not ENGLISH.function_words.isdisjoint(text.split()[1:3])
    return first in _INDEFINITE or is_genus or (is_brief and bool(first == "the" or is_qualified))


def _is_sketch(one: _Titled, notes: Notes) -> bool:
    """Whether the line is about its title: it has no other subject, or is all that the slide says."""
    sentence, text = one.sentence, one.sentence.text.rstrip(".")
    if len(text) > LONGEST_SKETCH or sentence.is_torn or sentence.element.marker or label_of(text):
        return False
    if _is_task(one.term, notes) or is_instruction(text) or _NO_SKETCH.search(text) or _opens_list(sentence):
        return False
    is_telling = ideas_in(text, one.term) > 1 and not text.istitle()
    is_all = sentence.element.kind is Kind.ITEM and len(sentence.section.elements) == 2
    is_about = is_all or not has_subject(text, notes.language)
    return is_telling and is_about and stands_alone(text, notes.language)


def _is_task(term: str, notes: Notes) -> bool:
    """ "Building packages" is followed by how to do it."""
    first, _, rest = term.lower().partition(" ")
    is_verb = first in english.PLURAL_VERBS | english.INSTRUCTIONS
    is_doing = first.endswith("ing") and english.is_plural(rest)
    return notes.language is ENGLISH and bool(rest) and (is_doing or (is_verb and "ing" not in rest))


def _opens_list(sentence: Sentence) -> bool:
    """Whether it is the first of some names, or heads lines of its own."""
    element, after = sentence.element, sentence.section.elements[sentence.line + 1 : sentence.line + 3]
    beside = [line for line in after if line.kind is Kind.ITEM and line.level >= element.level > 0]
    if beside and beside[0] is after[0] and beside[0].level > element.level:
        return True
    return len(beside) > 1 and all(len(line.text.split()) <= 3 for line in (element, *beside))


def _rank(one: _Titled) -> str:
    return f"{one.title.kind} {one.title.level}"


def _in_company(sketches: Sequence[_Titled]) -> Iterator[_Titled]:
    """One line under one title may be anything. Several in a row are the author's way to describe."""
    for at, one in enumerate(sketches):
        near = (
            other for other in sketches[max(0, at - COMPANY) : at + COMPANY + 1] if _rank(other) == _rank(one)
        )
        if sum(abs(other.sentence.place - one.sentence.place) < NEAR for other in near) >= COMPANY:
            yield one
