"""Finds lists, laid out or in running text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.documents.model import Element, Kind
from bot.questions.rules.english import is_verb
from bot.questions.rules.entries import label_of
from bot.questions.rules.headings import is_example, is_generic
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Notes, Source, source_of
from bot.questions.rules.phrases import has_verb, is_term, without_article
from bot.questions.rules.prose import cleaned, split, stands_alone
from bot.questions.rules.words import capitalised, pattern, roots
from bot.questions.topics import Section

FEWEST, MOST = 3, 8  # members; a longer list is looked up, not learnt
LONGEST_STEP = 90  # characters
LONGEST_MEMBER = 8  # words

_IN_ORDER = pattern(
    r"""\b(?:steps?|stages?|phases?|order|sequence|cycle|process|algorithm|method|\w*schritte|\w*phasen|ablauf
    |reihenfolge|stufen|étapes|ordre|pasos|etapas|fases|orden)\b""",
    re.IGNORECASE,
)
_STEP = re.compile(r"(?i:step|stage|phase|schritt|étape|paso) \d+ ?[:.)–-] ?")
_LINK = re.compile(r"[\w’'-]+(?: [\w’'-]+){0,3}")
_ARROW = re.compile(r" ?(?:→|-+>|⇒|=>) ?")
_FOLLOWING = re.compile(
    r",?(?: (?:and )?in the following order| (?:are |is )?as follows| are| include| sind| sont| son)$"
)
_COUNTS = {
    word: count
    for count, names in enumerate(
        (
            "three drei trois tres",
            "four vier quatre cuatro",
            "five fünf cinq cinco",
            "six sechs seis",
            "seven sieben sept siete",
        ),
        FEWEST,
    )
    for word in (*names.split(), str(count))
}
_INLINE = re.compile(r"(?P<title>[^:]{4,200}?)(?:: | (?:are|sind|sont|son) )(?P<members>[^:;]+, [^:;]+)")
_HAS_PARTS = re.compile(r" (?:is divided into|consists of|has|goes through) ")
_BETWEEN = re.compile(r",? (?:and(?: finally| then)?|und|et|y|e) |, ")


@dataclass(frozen=True, slots=True)
class Listing:
    title: str
    members: tuple[str, ...]
    is_ordered: bool
    source: Source


def lists_of(notes: Notes) -> list[Listing]:
    found = [one for section in notes.sections for one in _laid_out(section, notes)]
    titles = Counter(one.title for one in found)
    found = [_under_heading(one) if titles[one.title] > 1 else one for one in found]
    found += _inline(notes)
    order = {section: index for index, section in enumerate(notes.sections)}
    return sorted(found, key=lambda one: order[one.source.section])


def _under_heading(one: Listing) -> Listing:
    """ "Side effects": of what?"""
    heading = one.source.section.heading
    return (
        one if is_generic(heading) or heading in one.title else replace(one, title=f"{heading} – {one.title}")
    )


def _laid_out(section: Section, notes: Notes) -> Iterator[Listing]:
    elements = () if is_example(section.heading) else section.elements
    for index, lead in enumerate(elements):
        depth = lead.level if lead.kind is Kind.ITEM else 0
        end = index + 1
        while end < len(elements) and elements[end].kind is Kind.ITEM and elements[end].level > depth:
            end += 1
        under = elements[index + 1 : end]
        items = [item for item in under if item.level == under[0].level]
        title = _title(lead, section, notes) if 1 < len(items) <= MOST else ""
        if title:
            yield from _listed(title, items, source_of(section, elements[index:end]), notes)


def _title(lead: Element, section: Section, notes: Notes) -> str:
    if lead.kind is Kind.HEADING:
        title = section.heading
    elif lead.text.endswith(":") or lead.kind is Kind.ITEM or len(lead.text.split()) < LONGEST_MEMBER:
        title = _FOLLOWING.sub("", cleaned(split(lead.text)[-1]).rstrip(":. "))
    else:
        return ""
    title = title.partition(" – ")[0]
    title = title.replace("the following ", "").removeprefix("The following ")
    if len(content(title)) == 1 and title != section.heading and not is_generic(section.heading):
        title = f"{section.heading} – {title}"  # "Causes", "Advantages": of what?
    is_title = stands_alone(title, notes.language) and not is_generic(title) and "=" not in title
    return capitalised(title) if is_title else ""


def _listed(title: str, items: Sequence[Element], source: Source, notes: Notes) -> Iterator[Listing]:
    are_steps = all(_STEP.match(item.text) for item in items)
    texts = [_STEP.sub("", item.text) for item in items]
    labels = [label_of(text) for text in texts]
    members = tuple(text.rstrip(".,; ") for text in (labels if all(labels) else texts))
    if any(re.search(r"[$<>=]|^\d|\d{4}$", member) for member in members):
        return  # formulas and timelines have rules of their own
    if sum(roots(member) in notes.headings for member in members) * 2 > len(members) and items[0].page:
        return  # an agenda
    if are_steps or (_IN_ORDER.search(title) and all(item.marker[:1].isdigit() for item in items)):
        is_short = len(members) >= FEWEST and all(len(step) <= LONGEST_STEP for step in members)
        if is_short and all(stands_alone(step, notes.language) for step in members):
            yield Listing(title, members, True, source)
    elif all(_is_member(member, notes) for member in members):
        yield Listing(title, members, False, source)


def _is_member(text: str, notes: Notes) -> bool:
    name = text.partition(" (")[0]
    is_remark = notes.language is ENGLISH and has_verb(name) and not is_verb(name.split()[0].lower())
    is_short = len(name) <= LONGEST_STEP * 0.7 and not re.search(r"[:;]", name)
    return is_short and not is_remark and stands_alone(text, notes.language)


def _inline(notes: Notes) -> Iterator[Listing]:
    """A sentence or a line that holds a whole list."""
    for sentence in notes.sentences:
        text = sentence.text.rstrip(".")
        title, _, chain = text.rpartition(": ")
        steps = _ARROW.split(chain) if ">" in chain or "→" in chain else []
        if FEWEST <= len(steps) <= MOST and all(_LINK.fullmatch(step) for step in steps):
            if not is_generic(title := title or sentence.section.heading):
                yield Listing(title, tuple(steps), True, sentence.source)
        elif (title or not _COUNTS.keys().isdisjoint(text[:80].split())) and (
            found := _INLINE.fullmatch(text)
        ):
            members = [re.sub(r" \(.*\)", "", member) for member in _BETWEEN.split(found["members"])]
            names = tuple(without_article(member, notes.language)[1] for member in members)
            title = _FOLLOWING.sub("", found["title"])
            is_counted = any(_COUNTS.get(word) == len(names) for word in title.lower().split())
            is_line = sentence.opens and ": " in text and len(title.split()) <= LONGEST_MEMBER
            if not (is_counted or (is_line and FEWEST <= len(names) <= MOST and " of " in title)):
                continue
            if all(is_term(name, notes.language) for name in names) and stands_alone(title, notes.language):
                is_ordered = (
                    re.search(r"\b(?:order(?! to| for)|Reihenfolge|ordre|orden)\b", found["title"])
                    is not None
                )
                title = _HAS_PARTS.split(title)[0] if is_ordered else title
                title = capitalised(re.sub(r"^There are \w+ ", "", title))
                yield Listing(title, names, is_ordered, sentence.source)
