"""A PDF, page by page."""

import re
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from bot.documents.cores import on_two_cores
from bot.documents.layout.document import document_of
from bot.documents.layout.lines import Sheet
from bot.documents.model import Cause, Document, Progress, Unreadable, check_pages
from bot.documents.pdf.catalog import outline_of, title_of
from bot.documents.pdf.comments import has_comments, with_comments
from bot.documents.pdf.glyphs import mend_glyphs
from bot.documents.pdf.opening import opened
from bot.documents.pdf.sheets import sheet_of

_BATCH, _BATCHES = 20, 16  # the fewest pages that repay opening the file again, and the most times to do so
_STAMP = 60  # characters: a scanner's name and a page number are not a page's text
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_SCANNED_SHARE = 1 / 3  # fewer pages without text are a document's figures


class _Page(NamedTuple):
    sheet: Sheet
    is_scanned: bool
    has_comments: bool


def read_pdf(content: bytes, progress: Progress) -> Document:
    with opened(content) as pdf:
        check_pages(total := len(pdf))
        pages = _pages(content, total, progress)
        sheets = [page.sheet for page in pages]
        scanned = [index for index, page in enumerate(pages) if page.is_scanned]
        if len(scanned) > total * _SCANNED_SHARE:
            _recognise(pdf, sheets, scanned, progress)
        else:
            progress(total, total)
        title, outline = title_of(pdf), tuple(outline_of(pdf))
    mend_glyphs([line for sheet in sheets for line in sheet.lines])
    commented = [index for index, page in enumerate(pages) if page.has_comments]
    document = with_comments(document_of(sheets, outline), content, commented)
    return replace(document, title=title or document.title)


def _pages(content: bytes, total: int, progress: Progress) -> list[_Page]:
    size = max(_BATCH, total // _BATCHES)
    batches = [range(start, min(total, start + size)) for start in range(0, total, size)]
    pages: list[_Page] = []
    for batch in on_two_cores(partial(_batch, content), batches):
        pages += batch
        if sum(page.is_scanned for page in pages) <= len(pages) * _SCANNED_SHARE:  # else most is to come
            progress(len(pages), total)
    return pages


def _batch(content: bytes, indexes: range) -> list[_Page]:
    with opened(content) as pdf:
        return [_page(pdf, index) for index in indexes]


def _page(pdf: pypdfium2.PdfDocument, index: int) -> _Page:
    with closing(pdf[index]) as page:
        sheet = sheet_of(page, index + 1)
        return _Page(sheet, _is_scanned(page, sheet), has_comments(page))


def _is_scanned(page: pypdfium2.PdfPage, sheet: Sheet) -> bool:
    """Whether it shows text that it does not hold: a picture of a page, or a font with no map at all."""
    text = "".join([line.text for line in sheet.lines])
    if len(text) > _STAMP:
        return len(_GARBLED.findall(text)) > len(text) / 5
    if not text:
        return bool(raw.FPDFPage_CountObjects(page) > 0)
    pictures = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1))
    return any(
        (right - left) * (top - bottom) > 0.7 * sheet.width * sheet.height
        for left, bottom, right, top in pictures
    )


def _recognise(
    pdf: pypdfium2.PdfDocument, sheets: list[Sheet], scanned: list[int], progress: Progress
) -> None:
    from bot.documents import scans

    try:
        scans.check_scan(len(scanned))
    except Unreadable:
        if len(scanned) * 2 > len(sheets):
            raise
        return  # most of it is text, which is worth having
    for done, index in enumerate(scanned, len(sheets) - len(scanned) + 1):
        with closing(pdf[index]) as page:
            picture = page.render(scale=scans.PIXELS / max(page.get_size()), grayscale=True).to_pil()
            sheets[index] = scans.recognised(picture, index + 1)
        progress(done, len(sheets))
    if not any(sheet.lines for sheet in sheets):
        raise Unreadable(Cause.SCAN)
