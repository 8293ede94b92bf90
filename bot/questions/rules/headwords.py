"""A card for a term that heads a section of prose and is never defined there."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from bot.questions.rules.descriptions import FEWEST_IDEAS, ideas_in
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.headings import is_aspect, is_generic
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.phrases import is_term, without_article
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.words import holds, roots

MERIT = 0.46
OPENING = 3  # sentences; an author says what a thing is before going on to details
LONGEST_NAME = 3  # words
_BETWEEN = re.compile(r",? (?:and|und|et|y) |, ")


def headwords(facts: Sequence[Fact], notes: Notes) -> Iterator[Draft]:
    """Under "Oligarchy": power in an oligarchy is held by a small group."""
    known = {roots(fact.term) for fact in facts if fact.form is not Form.MENTION or fact.passage}
    for section, sentences in groupby(notes.sentences if notes.is_long else (), key=lambda one: one.section):
        opening = [one for one in islice(sentences, OPENING) if one.text.endswith(".") and not one.is_torn]
        for name in _names(section.heading, notes):
            if roots(name) in known or not _is_headword(name, notes):
                continue
            about = (one for one in opening if holds(one.text[: len(one.text) // 2 + len(name)], name))
            telling = (one for one in about if ideas_in(one.text, name) > FEWEST_IDEAS + 1)
            if first := next((one for one in telling if stands_alone(one.text, notes.language)), None):
                yield first.source.card(MERIT, name, first.text)


def _names(heading: str, notes: Notes) -> list[str]:
    """ "Ebb and flow" names two things. In "Cell growth and division", the second is not whole."""
    names = [without_article(part, notes.language)[1] for part in _BETWEEN.split(heading)]
    return [] if is_generic(heading) or len({len(name.split()) for name in names}) > 1 else names


def _is_headword(name: str, notes: Notes) -> bool:
    is_name = len(name.split()) <= LONGEST_NAME and is_term(name, notes.language) and not is_aspect(name)
    return is_name and notes.count(name) > 2
