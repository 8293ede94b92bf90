"""Slides as a document, whichever program made them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.documents import signs
from bot.documents.model import Document, Element, Kind
from bot.documents.office.flow import GAP, flowed
from bot.documents.office.omissions import Omissions
from bot.documents.office.runs import Run, is_displayed
from bot.documents.spans import Span, compose, compose_typed, lines_in, text_of, tidy

_BANDS = 12  # shapes whose tops fall in one band of the slide's height stand side by side
_SMALL_PRINT = 10  # points: a photo's credit


@dataclass(frozen=True, slots=True)
class Box:
    """What one shape says."""

    elements: Sequence[Element]
    top: float  # as a share of the slide's height
    is_title: bool = False


def reading_order(top: float, left: float) -> tuple[int, float]:
    return int(top * _BANDS), left


def paragraph_of(
    runs: Sequence[Run], spans: list[Span], page: int, depth: int, label: str | None, size: float
) -> Iterator[Element]:
    """`label` is empty for a bullet and None for neither. `size` is that of its largest type, or 0."""
    if label or (label is not None and not all(span.mono for span in spans)):
        typed = compose_typed(spans, page, depth)
        yield (
            typed if typed.kind is Kind.ITEM and not label else compose(Kind.ITEM, spans, page, depth, label)
        )
    elif is_displayed(runs):
        yield from (compose(Kind.FORMULA, line, page) for line in lines_in(spans))
    elif 0 < size <= _SMALL_PRINT and len(text_of(spans)) < 80:
        yield compose(Kind.CAPTION, spans, page)
    else:
        yield from (compose_typed(line, page, depth) for line in lines_in(spans))


def slide_of(boxes: Sequence[Box], page: int) -> list[Element]:
    """Its title first. A slide made of text boxes has for its title a line near the top."""
    worded = [box for box in boxes if any(element.text for element in box.elements)]
    title = next((box for box in worded if box.is_title), None)
    if title is None and worded and _could_be_title(highest := min(worded, key=lambda box: box.top), page):
        title = highest
    rest = [element for box in worded if box is not title for element in (*box.elements, GAP)]
    if title is None:
        return rest
    words = tidy(" ".join(f"{element.marker} {element.text}" for element in title.elements))
    return [Element(Kind.HEADING, words, page, 1), *rest]


def _could_be_title(box: Box, page: int) -> bool:
    """That of the whole deck stands lower, and may take a few lines."""
    lines = [element for element in box.elements if element.text]
    lowest, most = (1 / 2, 3) if page == 1 else (1 / 4, 1)
    return (
        box.top < lowest
        and len(lines) <= most
        and all(line.kind is Kind.PARAGRAPH or (line.marker and not lines[1:]) for line in lines)
        and signs.could_be_heading(" ".join(line.text for line in lines))
    )


def deck_of(slides: Sequence[Sequence[Element]], omissions: Omissions) -> Document:
    """`slides` has an empty one for each that is hidden, so that the rest keep their numbers."""
    shown = [slide for slide in slides if slide]
    elements = flowed(omissions.whole(_without_footers(shown)), slides=True)
    opens_titled = elements and elements[0].kind is Kind.HEADING and elements[0].page == 1
    title = elements[0].text if opens_titled else ""
    return Document(title, elements, len(slides), slides=True, left_out=omissions.lines())


def _without_footers(slides: Sequence[Sequence[Element]]) -> Iterator[Element]:
    """A footer that was pasted on each slide as a text box."""
    pages: dict[str, set[int | None]] = {}
    for element in (element for slide in slides for element in slide if element.text):
        if element.kind is Kind.PARAGRAPH:
            pages.setdefault(element.text, set()).add(element.page)
    often = max(3, len(slides) / 2)
    return (
        e for slide in slides for e in slide if e.kind is Kind.HEADING or len(pages.get(e.text, ())) < often
    )
