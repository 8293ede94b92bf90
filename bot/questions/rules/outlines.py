"""Bullets side by side, each with remarks under it: to which does a remark belong?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from bot.documents.model import Element, Kind
from bot.questions.rules import english
from bot.questions.rules.entries import is_signpost, label_of
from bot.questions.rules.headings import is_aspect, is_example, is_generic
from bot.questions.rules.hints import gives_away
from bot.questions.rules.language import content
from bot.questions.rules.notes import Draft, Notes, source_of
from bot.questions.rules.peers import Peers, kinds_among
from bot.questions.rules.phrases import has_verb, is_term, without_article
from bot.questions.rules.prose import cleaned, split, stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import capitalised, roots
from bot.questions.topics import Section

FEWEST_IDEAS = 3
LONGEST = 160  # characters
MOST_EACH = 2  # questions on one title
MERIT = 0.64
_AFTER_NAME = re.compile(r" \(|, |:$")
_OF_OTHERS = re.compile(r"(?i)\b(?:also|both|too|same|similar|see|e\.g|auch|aussi|también)\b")


@dataclass(frozen=True, slots=True, eq=False)
class _Branch:
    name: str
    lines: tuple[Element, ...]  # the title, and all that stands under it
    section: Section

    @property
    def said(self) -> frozenset[str]:
        return frozenset().union(*(content(line.text) for line in self.lines))


def outlines(peers: Peers, notes: Notes) -> Iterator[Draft]:
    sections = [section for section in notes.sections if not is_example(section.heading)]
    for section in sections:
        for branches in _bulleted(section, notes):
            for branch in branches:
                yield from _asked(branch, branches, notes)
    # Headings side by side may be mere aspects of one thing, so they must be kinds of it, or alternatives.
    headed = {
        roots(name): _Branch(name, section.elements, section)
        for section in sections
        if (name := _name(section.heading, notes))
        and not re.match(r"\w+ing ", name)
        and any(line.kind is Kind.ITEM and not line.marker for line in section.elements[1:2])
    }
    kinds = list(kinds_among([branch.name for branch in headed.values()], notes))
    for branch in headed.values():
        groups = (*(group for group in kinds if branch.name in group), *peers.groups(branch.name))
        others = [headed[key] for key in dict.fromkeys(map(roots, chain(*groups))) if key in headed]
        yield from _asked(
            branch, [one for one in others if one.lines[0].level == branch.lines[0].level], notes
        )


def _bulleted(section: Section, notes: Notes) -> Iterator[list[_Branch]]:
    for is_list, run in groupby(section.elements, key=lambda line: line.kind is Kind.ITEM):
        items = tuple(run) if is_list else ()
        for level in sorted({item.level for item in items}):
            starts = [index for index, item in enumerate(items) if item.level <= level]
            spans = (items[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
            yield [
                _Branch(name, lines, section)
                for lines in spans
                if len(lines) > 1 and lines[0].level == level and (name := _name(lines[0].text, notes))
            ]


def _name(title: str, notes: Notes) -> str:
    name = without_article(_AFTER_NAME.split(title)[0], notes.language)[1]
    first, _, rest = name.lower().partition(" ")
    is_verb = first in english.PLURAL_VERBS | english.INSTRUCTIONS
    is_order = is_verb and rest and rest not in english.FAMILY_OF
    is_name = is_term(name, notes.language) and not (is_order or has_verb(name))
    return name if is_name and not (is_generic(name) or is_aspect(name) or is_signpost(name)) else ""


def _asked(branch: _Branch, beside: Sequence[_Branch], notes: Notes) -> Iterator[Draft]:
    key = content(branch.name)
    others = [one for one in beside if not (content(one.name) <= key or key <= content(one.name))]
    told = 0
    for index, line in enumerate(branch.lines[1:], 1):
        text = cleaned(split(line.text)[0]).rstrip(".;")
        if told == MOST_EACH or line.level != branch.lines[1].level or not _is_remark(text, line, notes):
            continue
        ideas = content(text)
        fair = (one.name for one in others if 3 * len(ideas & one.said) <= len(ideas))
        names = [name for name in fair if not content(name) <= ideas][:3]
        if len(names) > 1 and not gives_away(text, branch.name, names):
            told += 1
            source = source_of(branch.section, branch.lines[: index + 1])
            stem = WORDING[notes.language.code].matches.format(text=text)
            options = [capitalised(name) for name in (branch.name, *names)]
            yield source.question(MERIT - index / 100, "outline", stem, options)
            yield source.card(MERIT - 0.1 - index / 100, options[0], capitalised(text))


def _is_remark(text: str, line: Element, notes: Notes) -> bool:
    is_telling = len(content(text)) >= FEWEST_IDEAS and len(text) <= LONGEST and not _OF_OTHERS.search(text)
    if text.partition(" ")[0].lower() in english.INSTRUCTIONS:
        return False
    return line.kind is Kind.ITEM and is_telling and not label_of(text) and stands_alone(text, notes.language)
