"""What is drawn on a page, and where. Distances are PDF's own: points from the bottom left corner."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from bot.documents.pdf import calls

_THICKEST_RULE = 3.2  # points, with the margin that PDFium gives a stroke
_BULLET_POINTS = (2, 9)  # the least and the most that a bullet measures each way
_MOST_DOTS = 200  # a page with more is a chart, whose dots are not bullets
_DEEPEST = 8  # forms within forms
_SCAN = 0.7  # of the page: a picture that covers so much may be a scan of it


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Drawn(NamedTuple):
    order: int  # what comes later is painted over what came before
    source: Any  # one of PDFium's page objects
    box: Box


@dataclass(slots=True)
class Drawings:
    paper: Box
    texts: list[Drawn] = field(default_factory=list)
    fills: list[Drawn] = field(default_factory=list)
    pictures: list[Drawn] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)  # browsers and Beamer draw their bullets

    @property
    def is_pictured(self) -> bool:
        return sum(picture.box.area for picture in self.pictures) > _SCAN * self.paper.area


def drawings_on(page: pypdfium2.PdfPage) -> Drawings:
    found = Drawings(Box(*page.get_bbox()))
    sources = (calls.page_object(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page)))
    least, most = _BULLET_POINTS
    sides = (ctypes.c_float * 4)()
    left, bottom, right, top = (ctypes.byref(sides, at * ctypes.sizeof(ctypes.c_float)) for at in range(4))
    for order, (kind, source, form) in enumerate(_unpacked(sources, None, 0)):
        calls.bounds(source, left, bottom, right, top)
        box = Box._make(form.on_rect(*sides) if form else sides[:])
        drawn = Drawn(order, source, box)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.texts.append(drawn)
            continue
        short, long = sorted((box.right - box.left, box.top - box.bottom))
        if short < _THICKEST_RULE and long > 1.5 * short:  # dvips draws its rules as pictures
            found.rules.append(box)
        elif short > least and long < most:
            found.dots.append(box)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(drawn)
        elif kind == raw.FPDF_PAGEOBJ_PATH and _is_filled(source):
            found.fills.append(drawn)
    if len(found.dots) > _MOST_DOTS:
        found.dots.clear()
    return found


def _unpacked(
    sources: Iterator[Any], form: pypdfium2.PdfMatrix | None, depth: int
) -> Iterator[tuple[int, Any, pypdfium2.PdfMatrix | None]]:
    """Each object's type, the object, and how the forms that it is in move it."""
    for source in sources:
        kind = calls.object_type(source)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, source, form
        elif depth < _DEEPEST:
            raw.FPDFPageObj_GetMatrix(source, matrix := raw.FS_MATRIX())
            own = pypdfium2.PdfMatrix.from_raw(matrix)
            inner = [
                raw.FPDFFormObj_GetObject(source, at) for at in range(raw.FPDFFormObj_CountObjects(source))
            ]
            yield from _unpacked(iter(inner), own.multiply(form) if form else own, depth + 1)


def _is_filled(path: Any) -> bool:  # noqa: ANN401
    raw.FPDFPath_GetDrawMode(path, fill := ctypes.c_int(), ctypes.c_int())
    return bool(fill.value)
