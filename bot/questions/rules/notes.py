"""A document as the rules read it: its sentences, and how it uses its words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from bot.documents.model import Element, Kind
from bot.questions.rules import prose
from bot.questions.rules.headings import is_aside, is_practice
from bot.questions.rules.language import Language, content, language_of
from bot.questions.rules.words import roots, undecorated
from bot.questions.topics import Section
from memory.material import Card, Question

_PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.NOTE)
_INNER_CAPITAL = re.compile(r" (?<=[a-zà-ÿ,;] )([A-ZÀ-Þ][\w-]+)")
_LONG = 80  # sentences
_OFTEN = 12  # uses
_THROUGHOUT = 0.2  # uses for each sentence
_FULL_LINE = 160  # characters; a longer paragraph that lacks its full stop was cut short
_PROMISE = re.compile(r"(?i)\b(?:be able to|will learn|you should know|learning objectives)\b.{0,30}:$")


@dataclass(frozen=True, slots=True)
class Draft:
    item: Question | Card
    merit: float  # from 0 to 1: how likely a teacher is to have asked it
    section: Section


@dataclass(frozen=True, slots=True)
class Source:
    """Where a question or a card comes from."""

    section: Section
    page: int | None
    quote: str

    def question(self, merit: float, origin: str, stem: str, options: Sequence[str]) -> Draft:
        """The first option is the key."""
        question = Question(
            topic=self.section.topic,
            stem=stem,
            answer=options[0],
            distractors=tuple(options[1:]),
            page=self.page,
            quote=self.quote,
            origin=origin,
        )
        return Draft(question, merit, self.section)

    def card(self, merit: float, front: str, back: str) -> Draft:
        card = Card(topic=self.section.topic, front=front, back=back, page=self.page, quote=self.quote)
        return Draft(card, merit, self.section)


def source_of(section: Section, elements: Sequence[Element]) -> Source:
    return Source(section, elements[0].page, "\n".join(element.text for element in elements))


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    text: str  # cleaned of references and of openers such as "However,"
    source: Source
    roots: tuple[str, ...]
    element: Element
    line: int  # its element's place in the section
    place: int  # among the document's sentences
    opens: bool  # its element
    is_torn: bool

    @property
    def section(self) -> Section:
        return self.source.section


@dataclass(frozen=True)
class Notes:
    language: Language
    sections: tuple[Section, ...]  # those that teach: no objectives, references or exercises
    sentences: tuple[Sentence, ...]
    uses: Counter[str | tuple[str, ...]]  # of each root, and of each pair of neighbours
    spellings: frozenset[str]
    capitals: Counter[str]  # words that have a capital in mid-sentence
    text: str
    headings: frozenset[tuple[str, ...]]
    over: Mapping[Section, frozenset[frozenset[str]]]  # the ideas of the title and the higher headings

    @property
    def is_long(self) -> bool:
        """In short notes most sentences are about a term, and a term may well be used only once."""
        return len(self.sentences) >= _LONG

    def count(self, phrase: str) -> int:
        """How often the phrase is used, at most."""
        found = roots(phrase)
        if len(found) < 3:
            return self.uses.get(found[0] if len(found) == 1 else found, 0)
        return min(self.uses.get(pair, 0) for pair in pairwise(found))

    def is_subject(self, phrase: str) -> bool:
        """Whether it is what the whole document is about, and so stands over its other terms."""
        return self.count(phrase) > max(_OFTEN, _THROUGHOUT * len(self.sentences))

    def is_proper(self, word: str) -> bool:
        is_usual = 2 * self.capitals[word] > self.count(word) or word.lower() not in self.spellings
        return word in self.capitals and is_usual and not self.language.capital_nouns

    def is_name(self, phrase: str) -> bool:
        """Whether it keeps its capitals in mid-sentence: "the Boston Massacre"."""
        last = phrase.rsplit(maxsplit=1)[-1]
        return last.istitle() and (
            self.is_proper(last) or (" " in phrase and f" the {phrase}" in self._prose)
        )

    @cached_property
    def _prose(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def spelt(self, name: str) -> str:
        """As it stands in mid-sentence, without the capitals of a heading."""
        is_plain = (word.istitle() and len(word) > 1 and not self.is_proper(word) for word in name.split())
        return " ".join(w.lower() if plain else w for w, plain in zip(name.split(), is_plain, strict=True))

    def before(self, sentence: Sentence) -> Sentence | None:
        earlier = self.sentences[sentence.place - 1] if sentence.place else None
        return earlier if earlier and earlier.section is sentence.section else None


def notes_of(title: str, sections: Sequence[Section]) -> Notes:
    text = "\n".join(section.text for section in sections)
    teaching = tuple(_teaching(sections))
    sentences = tuple(_sentences(teaching))
    headings = frozenset(roots(section.heading) for section in teaching)
    phrases = [*(sentence.roots for sentence in sentences), *headings]
    uses: Counter[str | tuple[str, ...]] = Counter(chain.from_iterable(phrases))
    uses.update(chain.from_iterable(map(pairwise, phrases)))
    return Notes(
        language=language_of(text),
        sections=teaching,
        sentences=sentences,
        uses=uses,
        spellings=frozenset(token.strip(".,;:()“”") for token in set(text.split())),
        capitals=Counter(_INNER_CAPITAL.findall("\n".join(sentence.text for sentence in sentences))),
        text=text,
        headings=headings,
        over=dict(_over(title, teaching)),
    )


def _over(title: str, sections: Sequence[Section]) -> Iterator[tuple[Section, frozenset[frozenset[str]]]]:
    higher = {0: content(title)}
    for section in sections:
        rank = max(1, section.elements[0].level) if section.elements else 1
        higher = {level: ideas for level, ideas in higher.items() if level < rank}
        yield section, frozenset(higher.values())
        higher[rank] = content(section.heading)


def _teaching(sections: Sequence[Section]) -> Iterator[Section]:
    skipped = 0  # the rank of the heading whose subsections are being passed over
    for index, section in enumerate(sections):
        rank = section.elements[0].level if section.heading else 0
        if skipped and rank > skipped:
            continue
        skipped = 0
        if is_aside(section.heading) or is_practice(section.heading):
            skipped = rank if index else 0  # the first heading is the title of all that follows
            continue
        kept, promised = [], False
        for element in section.elements:
            promised = (promised and element.kind is Kind.ITEM) or (
                element.text.endswith(":") and _PROMISE.search(element.text) is not None
            )
            if not promised:
                kept.append(element)
        yield Section(section.topic, section.heading, tuple(kept))


def _sentences(sections: Sequence[Section]) -> Iterator[Sentence]:
    place = 0
    for section in sections:
        offered = False  # the items under a question are its options, and most are false
        for line, element in enumerate(section.elements):
            offered = (offered and bool(element.marker)) or _is_asking(element.text)
            if element.kind not in _PROSE or (offered and element.marker):
                continue
            quotes = prose.split(undecorated(element.text))
            is_late, is_early = _torn_ends(section.elements, line)
            for index, quote in enumerate(quotes):
                text = prose.cleaned(quote if index else prose.without_echo(quote))
                is_torn = (is_late and index == 0) or (is_early and index == len(quotes) - 1)
                source = Source(section, element.page, quote)
                yield Sentence(text, source, roots(text), element, line, place, index == 0, is_torn)
                place += 1


def _is_asking(text: str) -> bool:
    return "___" in text or text.rpartition(" (")[0].endswith("?") or text.endswith("?")


def _torn_ends(elements: Sequence[Element], line: int) -> tuple[bool, bool]:
    """Whether a formula or a page's end has cut off the element's start, and its end."""
    element = elements[line]
    if element.page is None:
        return False, False
    after = elements[line + 1] if line + 1 < len(elements) else None
    runs_on = after is not None and (
        after.kind is Kind.FORMULA or after.text[:1].islower() or bool(after.marker)
    )
    is_open = not element.text.rstrip("”“»)").endswith((".", "!", "?"))
    is_late = element.kind is Kind.PARAGRAPH and element.text.partition(" ")[0].islower()
    return is_late, is_open and (
        runs_on or (element.kind is Kind.PARAGRAPH and len(element.text) > _FULL_LINE)
    )
