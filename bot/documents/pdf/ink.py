"""Whether a reader can see a piece of text. White on a dark band is a title; white on white is not there.

Text shows if the page looks different without it. That takes two renderings, so only suspects are tried.
"""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pypdfium2
from pypdfium2 import raw

from bot.documents.pdf import calls
from bot.documents.pdf.drawings import Box, Drawings, Drawn

if TYPE_CHECKING:
    from PIL import Image

_ALIKE = 20  # of 255: colours that are nearer cannot be told apart
_LETTERING = 80  # of 255: the contrast in a picture of words
_PIXELS = 900  # along the page's longer side
_MOST_LAYERS = 60  # the largest shapes and pictures of a page; the rest are details of a figure
_NO_INK = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_WHITE, _BLACK = (255, 255, 255, 255), (0, 0, 0, 255)
_CHANNELS = (ctypes.c_uint * 4)()  # shared, as PDFium itself is for one thread at a time
_INTO_CHANNELS = [ctypes.byref(_CHANNELS, at * ctypes.sizeof(ctypes.c_uint)) for at in range(4)]

Colour = tuple[int, ...]


class _Layer(NamedTuple):
    order: int
    box: Box
    colour: Colour | None  # a picture has none


def hide_unseen(page: pypdfium2.PdfPage, drawings: Drawings) -> bool:
    """Takes the text that does not show out of the loaded page, and says whether there was any."""
    suspects = list(_suspects(drawings))
    if not suspects or (drawings.is_pictured and _is_transcript(suspects, drawings)):
        return False
    _switch(drawings.texts, on=False)
    bare, place = _rendered(page)
    _switch(suspects, on=True)
    inked, _ = _rendered(page)
    _switch(drawings.texts, on=True)
    from PIL import ImageChops

    red, green, blue = ImageChops.difference(bare, inked).split()
    change, shades = ImageChops.lighter(red, ImageChops.lighter(green, blue)), bare.convert("L")
    pictures = [picture.box for picture in drawings.pictures[:_MOST_LAYERS]]

    def shows(text: Drawn) -> bool:
        box = text.box
        if not drawings.paper.holds(*box.centre):
            return False
        if _is_inkless(text):  # PowerPoint saves words with a shadow as a picture, with such text over it
            darkest, lightest = _range(shades, box, place)
            return lightest - darkest > _LETTERING and any(each.holds(*box.centre) for each in pictures)
        return _range(change, box, place)[1] > _ALIKE / 2

    unseen = [text for text in suspects if not shows(text)]
    _switch(unseen, on=False)
    return bool(unseen)


def _suspects(drawings: Drawings) -> Iterator[Drawn]:
    layers = [_Layer(fill.order, fill.box, _colour(fill)) for fill in drawings.fills]
    layers += [_Layer(picture.order, picture.box, None) for picture in drawings.pictures]
    layers = sorted(sorted(layers, key=lambda layer: -layer.box.area)[:_MOST_LAYERS], reverse=True)
    for text in drawings.texts:
        box = text.box
        x, y = box.centre
        if box.area <= 0:  # a space
            continue
        under = next((layer for layer in layers if layer.box.holds(x, y)), None) if layers else None
        colour = _colour(text)
        if (
            not drawings.paper.holds(x, y)
            or (under and under.order > text.order)
            or _is_inkless(text, colour)
            or _are_alike(colour, under.colour if under and under.colour else _WHITE)
        ):
            yield text


def _is_transcript(suspects: Sequence[Drawn], drawings: Drawings) -> bool:
    """A scanner puts the words that it recognised, unseen, over or under its picture of the page."""
    last = max(picture.order for picture in drawings.pictures)
    return sum(text.order < last or _is_inkless(text) for text in suspects) > 0.9 * len(drawings.texts)


def _is_inkless(text: Drawn, colour: Colour | None = None) -> bool:
    mode = calls.render_mode(text.source)
    return mode in _NO_INK or (mode == raw.FPDF_TEXTRENDERMODE_FILL and (colour or _colour(text))[3] < _ALIKE)


def _are_alike(one: Colour, other: Colour) -> bool:
    return abs(one[0] - other[0]) < _ALIKE and abs(one[1] - other[1]) < _ALIKE > abs(one[2] - other[2])


def _colour(drawn: Drawn) -> Colour:
    known = calls.fill_colour(drawn.source, *_INTO_CHANNELS)
    return tuple(_CHANNELS[:]) if known else _BLACK


def _switch(texts: Iterable[Drawn], *, on: bool) -> None:
    for text in texts:
        calls.set_active(text.source, int(on))


def _rendered(page: pypdfium2.PdfPage) -> tuple["Image.Image", pypdfium2.PdfPosConv]:
    bitmap = page.render(scale=_PIXELS / max(page.get_size()), draw_annots=False)
    return bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page)


def _range(shades: "Image.Image", box: Box, place: pypdfium2.PdfPosConv) -> tuple[int, int]:
    """The darkest and the lightest shade in a box."""
    xs, ys = zip(place.to_bitmap(box.left, box.top), place.to_bitmap(box.right, box.bottom), strict=True)
    corners = (
        max(0, min(xs)),
        max(0, min(ys)),
        min(shades.width, max(xs) + 1),
        min(shades.height, max(ys) + 1),
    )
    present = [shade for shade, count in enumerate(shades.crop(corners).histogram()) if count] or [0]
    return present[0], present[-1]
