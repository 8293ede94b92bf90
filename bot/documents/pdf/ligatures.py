"""Ligatures that nothing in the file names, as a browser saves them, read from pictures of their words.

Recognition may only choose the ligature, and must agree with the file on every other letter of the word.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageOps

from bot.documents import scans
from bot.documents.pdf.fonts import UNKNOWN
from bot.documents.pdf.runs import characters_of

_LIGATURE = "(ff[il]?|f[ijlt]|tt?i|t[tf]|[cs]t|Th)"
_WORD = re.compile(rf"(?:[^\W\d_]|{UNKNOWN.pattern})+")
_MOST_WORDS = 1200  # some twenty seconds' work
_PER_PICTURE = 100
_PIXELS = 2400  # along the page's longer side
_HEIGHT, _WIDTH = 44, 900  # pixels for each word


class _Word(NamedTuple):
    page: int
    start: int
    text: str
    picture: Image.Image


def ligatures_in(pdf: pypdfium2.PdfDocument, indexes: Sequence[int]) -> dict[int, dict[int, str]]:
    """For each page, the letters to put in place of the character at an index."""
    found: dict[int, dict[int, str]] = {}
    words = islice((word for index in indexes for word in _words(pdf, index)), _MOST_WORDS)
    while scans.can_recognise() and (batch := list(islice(words, _PER_PICTURE))):
        strip = Image.new("L", (_WIDTH, 2 * _HEIGHT * len(batch)), "white")
        for row, word in enumerate(batch):
            strip.paste(word.picture, (_HEIGHT, 2 * _HEIGHT * row + _HEIGHT // 2))
        read = {int(height // (2 * _HEIGHT)): text for height, text in scans.words_down(strip)}
        for row, word in enumerate(batch):
            if agreed := re.fullmatch(
                rf"\W*{UNKNOWN.sub(_LIGATURE, word.text)}\W*", read.get(row, ""), re.IGNORECASE
            ):
                holes = [word.start + hole.start() for hole in UNKNOWN.finditer(word.text)]
                letters = [each if each == "Th" else each.lower() for each in agreed.groups()]
                found.setdefault(word.page, {}).update(zip(holes, letters, strict=True))
    return found


def _words(pdf: pypdfium2.PdfDocument, index: int) -> Iterator[_Word]:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
        damaged = [word for word in _WORD.finditer(characters_of(text)) if _may_lack_a_ligature(word[0])]
        if not damaged:
            return
        bitmap = page.render(scale=_PIXELS / max(page.get_size()), grayscale=True, draw_annots=False)
        whole, place = bitmap.to_pil(), bitmap.get_posconv(page).to_bitmap
        for word in damaged:
            boxes = [text.get_charbox(at) for at in range(*word.span())]
            xs, ys = zip(*(place(*corner) for box in boxes for corner in (box[:2], box[2:])), strict=True)
            left, top = max(0, min(xs) - 2), max(0, min(ys) - 2)
            right, bottom = min(whole.width, max(xs) + 2), min(whole.height, max(ys) + 2)
            if 0 < right - left < 20 * (bottom - top) < 200 * (right - left):
                yield _Word(
                    index, word.start(), word[0], _dark_on_white(whole.crop((left, top, right, bottom)))
                )


def _may_lack_a_ligature(word: str) -> bool:
    holes = len(UNKNOWN.findall(word))
    return 0 < holes <= min(3, len(word) - holes) and len(word) < 40


def _dark_on_white(word: Image.Image) -> Image.Image:
    word = ImageOps.autocontrast(ImageOps.contain(word, (_WIDTH - 2 * _HEIGHT, _HEIGHT * 3 // 4)))
    shades = word.histogram()
    return ImageOps.invert(word) if sum(shades[:128]) > sum(shades[128:]) else word
