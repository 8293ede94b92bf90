"""A word processor's paragraphs as a document, whichever program made them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.documents import signs
from bot.documents.model import Document, Element, Kind
from bot.documents.office.flow import GAP, flowed
from bot.documents.office.omissions import HOLE, Omissions
from bot.documents.office.runs import Run, is_displayed, spans_of
from bot.documents.spans import Span, compose, compose_typed, lines_in, text_of, tidy

MOST_COLUMNS = 63  # Word's own limit
_APPARATUS = re.compile(r"toc |table of figures|bibliography|index \d")
_BY_HAND = 7  # the rank of a heading made with bold type, below any made with a style
_LONGEST_HEADING = 160  # characters


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: Sequence[Run]
    page: int | None
    style: str = ""  # its name, in lower case
    rank: int = 0  # as a heading
    depth: int = 0  # in a list, from 1
    label: str = ""


@dataclass(frozen=True, slots=True)
class _Read:
    element: Element
    size: float = 0  # of its type, if it was given no style and could be a heading


Block = Paragraph | Element


def as_note(block: Block, omissions: Omissions) -> Element:
    if isinstance(block, Element):
        return replace(block, kind=Kind.NOTE)
    return compose(Kind.NOTE, spans_of(block.runs, omissions, block.page), block.page)


def as_cell(blocks: Iterable[Block], omissions: Omissions) -> list[Span]:
    """On one line, with the items of a list kept apart."""
    spans: list[Span] = []
    for block in blocks:
        if isinstance(block, Element):
            spans.append(Span(f" {block.text}"))
        elif text_of(line := spans_of(block.runs, omissions, block.page)).strip():
            is_open = block.depth and spans and text_of(spans[-3:]).rstrip()[-1:] not in ".,;:!?"
            spans += [Span("; " if is_open else " "), *line]
    return spans


class Prose:
    def __init__(self, blocks: Iterable[Block], omissions: Omissions) -> None:
        self._omissions, self._title = omissions, ""
        self._sizes: Counter[float] = Counter()  # characters, by the size of their type
        self._read = [one for block in blocks for one in self._lines(block)]

    def document(self, pages: int | None) -> Document:
        elements = flowed(self._omissions.whole(self._with_handmade_headings()))
        opening = elements[0].text if elements and elements[0].kind is Kind.HEADING else ""
        return Document(self._title or opening, elements, pages, left_out=self._omissions.lines())

    def _lines(self, block: Block) -> Iterator[_Read]:
        if isinstance(block, Element):
            yield _Read(block)
            return
        spans, page = spans_of(block.runs, self._omissions, block.page), block.page
        if not (text := tidy(text_of(spans))) or _APPARATUS.match(block.style):
            yield _Read(GAP)
            return
        typed = [run for run in block.runs if run.size and run.text.strip() and not run.omitted]
        for run in typed:
            self._sizes[run.size] += len(run.text)
        if block.style == "title":
            self._title = self._title or text.replace(HOLE, "…")
            yield _Read(compose(Kind.HEADING, spans, page, 1))
        elif block.rank and len(text) < _LONGEST_HEADING:
            yield _Read(compose(Kind.HEADING, spans, page, block.rank + bool(self._title)))
        elif block.depth:
            yield _Read(compose(Kind.ITEM, spans, page, block.depth, block.label))
        elif block.style == "caption":
            yield _Read(compose(Kind.CAPTION, spans, page))
        elif is_displayed(block.runs):
            yield from (_Read(compose(Kind.FORMULA, line, page)) for line in lines_in(spans))
        else:
            size = min((run.size for run in typed), default=0)
            for line in lines_in(spans):
                element = compose_typed(line, page)
                headlike = element.kind is Kind.PARAGRAPH and signs.could_be_heading(element.text)
                yield _Read(element, size if headlike and "=" not in element.text else 0)

    def _with_handmade_headings(self) -> Iterator[Element]:
        """Most students make a heading by making a line bold or large."""
        body_size = max(self._sizes, key=self._sizes.__getitem__, default=0)

        def stands_out(one: _Read) -> bool:
            bold = one.element.bold == (one.element.text.strip(" .:"),)
            return one.size > body_size * 1.12 or (bold and one.size >= body_size > 0)

        sizes = sorted({one.size for one in self._read if stands_out(one)}, reverse=True)
        styled = max((one.element.level for one in self._read if one.element.kind is Kind.HEADING), default=0)
        last = next((one for one in reversed(self._read) if one.element.text), None)
        for one in self._read:
            if one is not last and stands_out(one):
                rank = min(_BY_HAND, styled + 1 + sizes.index(one.size))
                yield Element(Kind.HEADING, one.element.text.rstrip(":"), one.element.page, rank)
            else:
                yield one.element
