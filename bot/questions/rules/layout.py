"""Definitions shown by layout, which reads much the same in every language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.questions.rules.descriptions import FEWEST_IDEAS, aliases_after, described, ideas_in
from bot.questions.rules.entries import (
    LONGEST_LABEL,
    Entry,
    is_instruction,
    is_signpost,
    label_of,
    repeated_labels,
)
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.gaps import gapped, introduced
from bot.questions.rules.headings import is_aspect
from bot.questions.rules.language import content
from bot.questions.rules.notes import Notes
from bot.questions.rules.phrases import is_term, without_article
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.words import balanced, holds

_PERSONAL = re.compile(r"\b(?:you|your|we|our)\b")  # a student's own way to say "one"
_DEFINITION = re.compile(r"D[eé]fini(?:tion|ción)\b")
_TASK = re.compile(r"\w+ (?:the|your) [a-z]")  # "Install the package: ..."
_RESTATING = re.compile(r"^(?:It is|This is|They are|It|[Dd]escribes) ")
_WORDY = re.compile(r"[^\W\d]{3}|[A-Z]{2}|^[a-z][A-Z]$")


def glosses(entries: Sequence[Entry], notes: Notes) -> Iterator[Fact]:
    fields = repeated_labels(entries) | {"example", "examples", "pros", "cons"}
    for entry in entries:
        if not (entry.dating or entry.is_value or entry.label.lower() in fields):
            yield from _gloss(entry, notes)


def _gloss(entry: Entry, notes: Notes) -> Iterator[Fact]:
    sentence, name = entry.sentence, entry.label.partition(" (")[0]
    article, term = without_article(name, notes.language)
    text = _RESTATING.sub("", entry.text)
    merit = _merit(term, text, entry, notes)
    if not merit or not stands_alone(_PERSONAL.sub("one", text), notes.language):
        return
    aliases = aliases_after(entry.label[len(name) :], notes)
    if holds(text, term):
        yield replace(gapped(term, merit - 0.2, sentence, notes), aliases=aliases)
    else:
        genus = next((fact.genus for fact in described(term, text, merit, sentence, notes)), "")
        yield Fact(term, Form.GLOSS, text, merit, sentence, sentence.source, article, aliases, genus)


def _merit(term: str, text: str, entry: Entry, notes: Notes) -> float:
    """How surely the line gives a term's meaning."""
    sentence, said = entry.sentence, ideas_in(text, term)
    is_echo = len(content(term)) > 1 and content(term) <= content(text) and not holds(text, term)
    if not said or is_echo or ": " in text or is_instruction(text) or not _WORDY.search(term):
        return 0
    if _TASK.match(term) or not balanced(term) or (" " not in term and is_aspect(term)):
        return 0
    if not entry.is_sure:
        return 0.6 * (is_term(term, notes.language) and said > FEWEST_IDEAS and not sentence.is_torn)
    if sentence.element.page:
        if sentence.line == 1 and holds(sentence.section.heading, term) and not text[0].islower():
            return 0  # a slide's subtitle
        if " vs" in text or text.count(",") * 3 >= said or (said < FEWEST_IDEAS and not entry.is_listed):
            return 0.5  # more often an outline's sub-points than a meaning
    return 0.95 if len(term.split()) < LONGEST_LABEL else 0.6


def emphasised(notes: Notes) -> Iterator[Fact]:
    """A term that the author set in bold inside a sentence, or in italics inside a definition."""
    bolded = Counter(stretch for s in notes.sentences if s.opens for stretch in s.element.bold)
    for sentence in notes.sentences:
        element = sentence.element
        for stretch in (*element.bold, *element.italic):
            if stretch not in sentence.text or label_of(sentence.text).startswith(stretch):
                continue
            term = without_article(stretch, notes.language)[1]
            if not is_term(term, notes.language) or is_signpost(term) or len(term) < len("cell"):
                continue
            # A word that is bold wherever it stands is a keyword, and is not being introduced.
            is_defined = stretch in element.italic and _DEFINITION.match(element.text) is not None
            is_new = is_defined or 0 < bolded[stretch] <= 2
            if is_new and sentence.text.endswith(".") and not _is_listed(term, sentence.text):
                is_full = ideas_in(sentence.text, term) > 2 * FEWEST_IDEAS
                is_subject = sentence.text.find(term) < len("In the ")
                yield introduced(term, 0.74 if is_subject and is_full else 0.6, sentence, notes)
            elif " " in term and notes.count(term) > 1:
                yield Fact(term, Form.MENTION, sentence.text, 0, sentence, sentence.source)


def _is_listed(term: str, text: str) -> bool:
    """One of several examples could be swapped for another."""
    before, _, after = text.partition(term)
    joints = (", ", " and ", " or ", " und ", " oder ", " et ", " y ")
    return before.endswith((*joints[1:], "such as ", "(")) or (
        after.startswith(joints) and before.endswith(", ")
    )
