"""PowerPoint slides, with their speaker notes."""

from collections.abc import Iterable, Iterator
from typing import Any

import pptx
from lxml import etree
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from bot.documents.model import Document, Element, Kind, Progress, check_pages
from bot.documents.office.deck import Box, deck_of, paragraph_of, reading_order, slide_of
from bot.documents.office.drawings import SMART_ART, on_one_line, runs_in, smart_art, unread_in
from bot.documents.office.flow import GAP
from bot.documents.office.numbering import numeral
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.office.package import A, Node, P, R, keep_first_choices, usual_kind
from bot.documents.office.runs import Run, spans_of
from bot.documents.office.symbols import letter_in_bullet
from bot.documents.spans import Span, compose, compose_row, text_of

Shape = Any  # python-pptx has a class for each kind, with no common interface

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_YES = ("1", "true")


def read_slides(content: bytes, progress: Progress) -> Document:
    deck = pptx.Presentation(usual_kind(content))
    check_pages(total := len(deck.slides))
    omissions, slides = Omissions("Slide"), []
    for number, slide in enumerate(deck.slides, 1):
        slides.append(_Slide(slide, number, deck.slide_width or 1, deck.slide_height or 1, omissions).read())
        progress(number, total)
    return deck_of(slides, omissions)


class _Slide:
    def __init__(self, slide: Shape, number: int, width: int, height: int, omissions: Omissions) -> None:
        self._slide, self._number, self._omissions = slide, number, omissions
        self._width, self._height = width, height

    def read(self) -> list[Element]:
        if self._slide.element.get("show", "1") not in _YES:
            self._omissions.add(Omitted.HIDDEN_SLIDE, self._number)
            return []
        if any(link.reltype.endswith("/comments") for link in self._slide.part.rels.values()):
            self._omissions.add(Omitted.COMMENT, self._number)
        keep_first_choices(self._slide.element)
        if self._slide.element.find(f".//{P}contentPart") is not None:  # ink, on which python-pptx fails
            self._omissions.add(Omitted.PICTURE, self._number)
            etree.strip_elements(self._slide.element, f"{P}contentPart")
        return [*slide_of(list(self._boxes(self._slide.shapes)), self._number), *self._notes()]

    def _notes(self) -> Iterator[Element]:
        if self._slide.has_notes_slide:
            keep_first_choices(self._slide.notes_slide.element)
            notes = self._slide.notes_slide.notes_placeholder
            for paragraph in () if notes is None else notes.element.iter(f"{A}p"):
                yield compose(Kind.NOTE, self._line(paragraph), self._number)

    def _boxes(self, shapes: Iterable[Shape]) -> Iterator[Box]:
        placed = [((shape.top or 0) / self._height, shape.left or 0, shape) for shape in shapes]
        for top, _, shape in sorted(placed, key=lambda one: reading_order(one[0], one[1])):
            role = shape.placeholder_format.type if shape.is_placeholder else None
            if self._is_hidden(shape):
                if any(text.text for text in shape.element.iter("{*}t")):
                    self._omissions.add(Omitted.HIDDEN, self._number)
            elif isinstance(shape, GroupShape):
                yield from self._boxes(shape.shapes)
            elif role not in _FURNITURE:
                yield Box(list(self._contents(shape.element, role in _BULLETED)), top, role in _TITLES)

    def _is_hidden(self, shape: Shape) -> bool:
        """Switched off, or parked beside the slide. A group's members are placed in the group's own units."""
        if shape.element.find(f"*/{P}cNvPr[@hidden='1']") is not None:
            return True
        if (
            shape.element.getparent().tag != f"{P}spTree"
            or shape.element.find(f"*/{A}xfrm[@rot]") is not None
        ):
            return False
        left, top = shape.left or 0, shape.top or 0
        right, bottom = left + (shape.width or 0), top + (shape.height or 0)
        return bool(left >= self._width or top >= self._height or right < 0 or bottom < 0)

    def _contents(self, shape: Node, bulleted: bool) -> Iterator[Element]:
        if unread := unread_in(shape):
            self._omissions.add(unread, self._number)
        yield from self._text(shape.iterfind(f"{P}txBody/{A}p"), bulleted)
        above: list[list[Span]] = []
        for row in shape.iter(f"{A}tr"):
            above = [
                above[at] if cell.get("vMerge") in _YES and at < len(above) else self._line(cell)
                for at, cell in enumerate(row.iterfind(f"{A}tc"))
            ]
            yield compose_row(above, self._number)
        for diagram in shape.iter(SMART_ART):
            data = self._slide.part.related_part(diagram.get(f"{R}dm"))
            yield from smart_art(data.blob, self._omissions, self._number)

    def _line(self, holder: Node) -> list[Span]:
        return on_one_line(holder, self._omissions, self._number)

    def _text(self, paragraphs: Iterable[Node], bulleted: bool) -> Iterator[Element]:
        counts: dict[int, int] = {}
        for paragraph in paragraphs:
            runs = runs_in(paragraph)
            if not any(run.text.strip() for run in runs):
                yield GAP
                continue
            bullet, font = (paragraph.find(f"{A}pPr/{A}{tag}") for tag in ("buChar", "buFont"))
            if bullet is not None and font is not None:
                runs.insert(0, Run(letter_in_bullet(bullet.get("char", ""), font.get("typeface", ""))))
            properties = paragraph.find(f"{A}pPr")
            depth = 1 + (0 if properties is None else int(properties.get("lvl", 0)))
            numbering = paragraph.find(f"{A}pPr/{A}buAutoNum")
            counts = {at: count for at, count in counts.items() if at < depth + (numbering is not None)}
            label = None
            if numbering is not None:
                counts[depth] = counts.get(depth, int(numbering.get("startAt", 1)) - 1) + 1
                scheme = numbering.get("type", "")
                label = numeral(counts[depth], scheme) + (")" if "Paren" in scheme else ".")
            elif paragraph.find(f"{A}pPr/{A}buNone") is None:
                label = "" if bulleted or bullet is not None else None
            sizes = [int(run.get("sz", 0)) / 100 for run in paragraph.iter(f"{A}rPr")]
            if text_of(spans := spans_of(runs, self._omissions, self._number)).strip():
                size = max(sizes) if sizes and all(sizes) else 0
                yield from paragraph_of(runs, spans, self._number, depth, label, size)
