"""Statements side by side, each about another thing: of which is one true?"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.documents.model import Kind
from bot.questions.rules import english
from bot.questions.rules.alternatives import nested
from bot.questions.rules.claims import about_subject, is_hedged
from bot.questions.rules.descriptions import ideas_in, shortened
from bot.questions.rules.glossary import Glossary
from bot.questions.rules.headings import is_example
from bot.questions.rules.hints import gives_away
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.phrases import head_of, is_term
from bot.questions.rules.prose import is_shared, stands_alone
from bot.questions.rules.subjects import Clause
from bot.questions.rules.words import holds, roots

FEWEST = 3  # statements
LONGEST = 130  # characters; a longer sentence is telling a story, and not going through a list
_FILING = re.compile(r"(?:is|are) (?:an?|one) ")  # a definition has a rule of its own
_ENDING = 5  # letters, so that a compound meets its noun
AKIN, BESIDE = 0.72, 0.5  # merits: the things are plainly of one kind, or only stand together


def parallels(
    clauses: Sequence[Clause], people: frozenset[str], glossary: Glossary, notes: Notes
) -> Iterator[Draft]:
    groups: defaultdict[object, dict[tuple[str, ...], Clause]] = defaultdict(dict)
    for clause in clauses:
        if clause.subject not in people and _is_brief(clause, notes):
            groups[_place(clause), _form(clause, notes)].setdefault(roots(clause.subject), clause)
    for found in groups.values():
        group = list(found.values())
        if len(group) >= FEWEST and group[-1].sentence.place - group[0].sentence.place <= len(group):
            for clause in group:
                yield from _asked(clause, group, glossary, notes)


def _is_brief(clause: Clause, notes: Notes) -> bool:
    sentence, name = clause.sentence, clause.subject
    if len(sentence.text) > LONGEST or sentence.is_torn or is_example(sentence.section.heading):
        return False
    verb = clause.predicate.partition(" ")[0]
    is_aside = not verb.isalpha() or (verb in ENGLISH.others - english.AUXILIARIES and not clause.is_setting)
    if sentence.element.marker[:1].isdigit() or is_aside or is_shared(sentence.source.quote):
        return False
    is_thing = head_of(name, notes.language) not in english.VAGUE and not re.search(r"[’']s |\d", name)
    is_whole = content(name) <= content(sentence.section.heading) or notes.is_subject(name)
    return is_thing and not is_whole and (clause.is_setting or not clause.lead)


def _place(clause: Clause) -> object:
    """The list or the paragraph that it stands in."""
    sentence = clause.sentence
    is_item = sentence.element.kind is Kind.ITEM and sentence.opens
    return sentence.section, is_item, sentence.element.level if is_item else sentence.line


def _form(clause: Clause, notes: Notes) -> object:
    """Alike in this, their subjects all fit one gap."""
    if notes.language is not ENGLISH:
        return bool(clause.article), clause.article.endswith("s")
    is_plural = english.is_plural(head_of(clause.subject, ENGLISH))
    return clause.lead, clause.article.replace("an", "a"), is_plural, notes.is_name(clause.subject)


def _asked(clause: Clause, group: Sequence[Clause], glossary: Glossary, notes: Notes) -> Iterator[Draft]:
    claim = shortened(clause.predicate, notes.language)
    ideas = content(claim)
    others = [
        other.subject
        for other in sorted(group, key=lambda other: abs(other.sentence.place - clause.sentence.place))
        if not nested(clause.subject, other.subject) and not glossary.overlaps(clause.subject, other.subject)
        if not holds(claim, other.subject) and 2 * len(ideas & content(other.predicate)) <= len(ideas)
    ][:3]
    is_telling = ideas_in(claim, clause.subject) > 1 and not is_hedged(claim) and not _FILING.match(claim)
    if len(others) < FEWEST - 1 or not is_telling or gives_away(claim, clause.subject, others):
        return
    if stands_alone(f"{clause.subject} {claim}", notes.language):
        merit = AKIN if _are_akin(group, notes) else BESIDE
        yield from about_subject(clause, claim, others, notes, merit)


def _are_akin(group: Sequence[Clause], notes: Notes) -> bool:
    """Whether they share a noun or a verb. Bullets need less: one shared noun, or a heading in the plural."""
    heads = {head_of(clause.subject, notes.language)[-_ENDING:] for clause in group}
    verbs = {clause.predicate.partition(" ")[0] for clause in group}
    if len(heads) == 1 or (len(verbs) == 1 and verbs.isdisjoint(english.AUXILIARIES)):
        return True
    sentence, heading = group[0].sentence, group[0].sentence.section.heading
    is_plural = is_term(heading, notes.language) and heading.endswith("s")
    return sentence.element.kind is Kind.ITEM and (is_plural or len(heads) < len(group))
