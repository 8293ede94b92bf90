"""Statements to finish, such as "Photosynthesis requires _____": for notes that define and compare little."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.questions.rules.descriptions import shortened
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.phrases import is_clause
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, pattern

LONGEST_LEAD = 110  # characters
LONGEST_ENDING = 110
NEIGHBOURS = 8
CARD, QUESTION = 0.42, 0.35  # merits. An ending borrowed from another statement is seldom tempting

_CUES = {
    "en": pattern(
        r"""~(?:(?P<purpose>(?:is|are|can~be)~(?:used|designed|needed)~to|aims?~to|serves?~to)
        |depends?~(?:up)?on|results?~(?:in|from)|leads?~to|consists?~of|requires?|contains?|causes|affects
        |determines|produces|prevents|measures|provides|controls|involves|reflects|absorbs?|relies~on
        |(?:is|are)~(?:an?~result~of|(?:made|composed)~of|based~on|responsible~for|used~(?:for|as)
            |(?:caus|measur|calculat|determin|produc|controll|form)ed~(?:by|using|from)))~"""
    ),
    "de": pattern(r"~(?:besteh(?:t|en)~aus|führ(?:t|en)~zu|enthält|enthalten|erzeugt|verursacht|dient~als)~"),
    "fr": pattern(
        r"~(?:dépend(?:ent)?~de|se~composen?t?~de|contient|entraîne|provoque|(?P<purpose>sert~à|permet~de))~"
    ),
    "es": pattern(
        r"~(?:dependen?~de|se~componen?~de|contienen?|provocan?|(?P<purpose>sirven?~para|permiten?))~"
    ),
}
_SUBCLAUSE = re.compile(r",| (?:whereas|while|because|when|which|if) ")
_UNSURE = re.compile(r"(?i)\b(?:not|no|also|may|might|that|which|who|to|nicht|ne|qu[ei])\b|[:=(\d]")


@dataclass(frozen=True, slots=True)
class _Statement:
    lead: str  # up to and with the verb
    ending: str
    is_purpose: bool  # the ending opens with a verb
    sentence: Sentence


def completions(notes: Notes) -> Iterator[Draft]:
    found = [one for sentence in notes.sentences if (one := _statement(sentence, notes))]
    for index, one in enumerate(found):
        text, source = f"{one.lead}{BLANK}.", one.sentence.source
        yield source.card(CARD, text, capitalised(one.ending))
        near = found[max(0, index - NEIGHBOURS) : index + NEIGHBOURS]
        fair = (other.ending for other in near if _is_fair(other, one))
        others = sorted(fair, key=lambda ending: abs(len(ending) - len(one.ending)))
        stem = WORDING[notes.language.code].gap.format(text=text)
        yield source.question(QUESTION, "cloze", stem, [one.ending, *others[:3]])


def _statement(sentence: Sentence, notes: Notes) -> _Statement | None:
    cue = _CUES[notes.language.code].search(sentence.text, 0, LONGEST_LEAD)
    if not cue or sentence.is_torn or is_example(sentence.section.heading):
        return None
    subject, lead = sentence.text[: cue.start()], sentence.text[: cue.end()]
    ending = _SUBCLAUSE.split(shortened(sentence.text[cue.end() :], notes.language))[0]
    if _UNSURE.search(subject) or (notes.language is ENGLISH and is_clause(f"{subject} it")):
        return None
    is_about = lead[0].isupper() and any(notes.uses[word] > 1 for word in content(subject))
    is_brief = len(content(ending) - content(subject)) > 1 and len(ending) <= LONGEST_ENDING
    if is_about and is_brief and stands_alone(lead + ending, notes.language):
        return _Statement(lead, ending, bool(cue.groupdict().get("purpose")), sentence)
    return None


def _is_fair(other: _Statement, one: _Statement) -> bool:
    """Whether its ending reads on from this lead, and was said of something else."""
    is_apart = other.sentence.section.heading != one.sentence.section.heading
    is_new = content(other.ending).isdisjoint(content(one.ending) | content(one.lead))
    return other.is_purpose == one.is_purpose and is_apart and is_new
