"""A PDF, page by page. A page whose text is in doubt is read again, with what can be recovered."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from bot.documents.cores import on_two_cores
from bot.documents.layout.document import document_of
from bot.documents.layout.holes import accounted_for
from bot.documents.layout.lines import Sheet
from bot.documents.model import MAX_SCANNED_PAGES, Cause, Document, Progress, Unreadable, check_pages
from bot.documents.office.omissions import Omitted
from bot.documents.pdf.catalog import is_about, outline_of, title_of
from bot.documents.pdf.comments import has_comments, with_comments
from bot.documents.pdf.fonts import UNKNOWN
from bot.documents.pdf.glyphs import mark_unknown, mend_glyphs
from bot.documents.pdf.opening import opened
from bot.documents.pdf.sheets import sheet_of

_BATCH, _BATCHES = 20, 16  # the fewest pages that repay opening the file again, and the most times to do so
_STAMP = 60  # characters: a scanner's name and a page number are not a page's text
_SCANNED_SHARE = 1 / 3  # fewer pages of drawings, or of a picture with a caption, are a document's figures
_ALL_SCANNED = 0.9  # the rest is a cover


class _Order(NamedTuple):
    place: int  # in the file that is read
    number: int  # in the file that was sent
    letters: Mapping[int, str]


class _Page(NamedTuple):
    sheet: Sheet
    has_comments: bool
    is_drawn_on: bool
    length: int
    unknown: int  # characters

    @property
    def is_garbled(self) -> bool:
        return self.length > _STAMP and self.unknown > self.length / 5

    @property
    def is_scan(self) -> bool:
        """Whether it shows text that it does not hold: a picture of a page, or a font with no map at all."""
        return self.is_garbled or (self.sheet.pictured and not self.length)

    @property
    def may_be_scan(self) -> bool:
        if self.length:
            return self.is_garbled or (self.sheet.pictured and self.length <= _STAMP)
        return self.sheet.pictured or (self.is_drawn_on and not self.sheet.omitted)


def read_pdf(content: bytes, progress: Progress) -> Document:
    with opened(content) as pdf:
        check_pages(total := len(pdf))
        title, outline = title_of(pdf), tuple(outline_of(pdf))
    pages, pictured = [], 0
    for page in _read(content, [_Order(index, index + 1, {}) for index in range(total)]):
        pages.append(page)
        pictured += page.may_be_scan
        if not pictured and len(pages) % _BATCH == 0:  # else most of the work may be still to come
            progress(len(pages), total)
    for page in _recovered(content, pages):
        pages[page.sheet.number - 1] = pages[page.sheet.number - 1]._replace(
            sheet=page.sheet, length=page.length, unknown=page.unknown
        )
    sheets = _with_scans_read(content, pages, progress)
    progress(total, total)
    lines = [line for sheet in sheets for line in sheet.lines]
    mend_glyphs(lines)
    mark_unknown(lines)
    commented = [index for index, page in enumerate(pages) if page.has_comments]
    document = accounted_for(with_comments(document_of(sheets, outline), content, commented), sheets)
    is_titled = title and is_about(title, " ".join([line.text for line in lines]))
    return replace(document, title=title) if is_titled else document


def _read(content: bytes, orders: Sequence[_Order]) -> Iterator[_Page]:
    size = max(_BATCH, len(orders) // _BATCHES)
    batches = [orders[start : start + size] for start in range(0, len(orders), size)]
    for batch in on_two_cores(partial(_batch, content), batches):
        yield from batch


def _batch(content: bytes, orders: Sequence[_Order]) -> list[_Page]:
    with opened(content) as pdf:
        return [_page(pdf, order) for order in orders]


def _page(pdf: pypdfium2.PdfDocument, order: _Order) -> _Page:
    with closing(pdf[order.place]) as page:
        sheet = sheet_of(page, order.number, order.letters)
        text = "".join([line.text for line in sheet.lines])
        is_drawn_on = raw.FPDFPage_CountObjects(page) > 0
        return _Page(sheet, has_comments(page), is_drawn_on, len(text), len(UNKNOWN.findall(text)))


def _recovered(content: bytes, pages: Sequence[_Page]) -> Iterator[_Page]:
    """By the names of the glyphs, and then by recognition. A mathematical font's map is never trusted."""
    doubted = [
        index
        for index, page in enumerate(pages)
        if page.unknown or any(line.math for line in page.sheet.lines)
    ]
    if not doubted:
        return
    from bot.documents.pdf.ligatures import ligatures_in
    from bot.documents.pdf.maps import with_mended_maps

    mended = with_mended_maps(content, doubted)
    places = dict(zip(doubted, range(len(doubted)) if mended else doubted, strict=True))
    with opened(mended or content) as pdf:
        letters = ligatures_in(pdf, [place for index, place in places.items() if pages[index].unknown])
    orders = [_Order(place, index + 1, letters.get(place, {})) for index, place in places.items()]
    yield from _read(mended or content, [order for order in orders if mended or order.letters])


def _with_scans_read(content: bytes, pages: Sequence[_Page], progress: Progress) -> list[Sheet]:
    sheets = [page.sheet for page in pages]
    possible = [index for index, page in enumerate(pages) if page.may_be_scan]
    are_many = len(possible) > len(pages) * _SCANNED_SHARE
    scanned = [index for index in possible if are_many or pages[index].is_scan]
    for index in possible:
        if pages[index].is_garbled:
            sheets[index].lines.clear()
        if index not in scanned:
            sheets[index].omitted.add(Omitted.PICTURE)
    if not scanned:
        return sheets
    from bot.documents import scans

    if len(scanned) > len(pages) * _ALL_SCANNED:
        scans.check_scan(len(scanned))
    if not scans.can_recognise() or len(scanned) > MAX_SCANNED_PAGES:
        for index in scanned:
            sheets[index].omitted.add(Omitted.MANY_SCANS if scans.can_recognise() else Omitted.NO_TESSERACT)
        return sheets
    with opened(content) as pdf:
        for done, index in enumerate(scanned, len(sheets) - len(scanned) + 1):
            with closing(pdf[index]) as page:
                picture = page.render(scale=scans.PIXELS / max(page.get_size()), grayscale=True).to_pil()
                read = scans.recognised(picture, index + 1)
            sheets[index] = read if read.lines else replace(sheets[index], omitted=read.omitted)
            progress(done, len(sheets))
    if not any(sheet.lines for sheet in sheets):
        raise Unreadable(Cause.SCAN)
    return sheets
