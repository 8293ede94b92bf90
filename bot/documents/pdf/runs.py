"""The text of a page, with its fonts and places, from PDFium.

A call into PDFium costs more than reading a character does, so this asks about the ends of each stretch of
text and finds changes of font by bisection.
"""

import ctypes
import math
import re
import unicodedata
from bisect import bisect, bisect_left
from collections.abc import Iterator, Mapping, Sequence
from ctypes import byref
from functools import lru_cache
from itertools import compress, pairwise, repeat
from typing import Any

import pypdfium2
from pypdfium2 import raw

from bot.documents.layout.lines import CELL_GAP, Run
from bot.documents.pdf import calls
from bot.documents.pdf.drawings import Box
from bot.documents.pdf.fonts import LOST, Font, font_named

_BREAK = "\ufffe"  # PDFium's hyphen at the end of a line, which no line break follows
_STRETCH = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_BREAK_OR_LOST = re.compile("[\ufffe\x00\x02\ufffd]")
_TALL = re.compile(r"[()\[\]{}⟨⟩⌈⌉⌊⌋|‖∑∏∐∫∮⋃⋂∪∩ ]+")
_SPACE = re.compile(r"\s(?<=\S\s)\s*(?=\S)")
# TeX keeps its ligatures in the slots of control characters, which show when a font has no map.
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬃﬄﬀﬁﬂﬃﬄ", strict=True))
_TEX_LIGATURE = re.compile(r"[\x0b\x0c\x0e\x0f\x1b-\x1f](?:(?=[a-z]{2})|(?<=[a-z]{2}.))")
_LEGIBLE = 3.0  # points
_SLANT = 0.05  # radians; steeper text is a watermark or the label of an axis
_SHORT = 30  # characters
_TRACKING = 0.2  # ems: the most that is put between the letters of small capitals
_CROWDED = 0.52  # ems a character: prose is set tighter than this, so it hides no gap between cells


def _fills_gap(run: Run, before: Run) -> bool:
    if len(run.text.strip()) != 1 or run.face.math or unicodedata.category(run.text[0]) not in ("Sm", "So"):
        return False
    return run.right < before.right - run.size and abs(run.baseline - before.baseline) < 0.1 * run.size


def characters_of(text_page: pypdfium2.PdfTextPage) -> str:
    """The page's text, with each character at the index by which PDFium knows it."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range() if count else ""
    if len(text) != count:
        codes = (raw.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
        text = "".join([chr(code) if code < 0x110000 else LOST for code in codes])
    return _BREAK_OR_LOST.sub(
        lambda found: _BREAK if raw.FPDFText_IsHyphen(text_page, found.start()) == 1 else LOST, text
    )


def turned(x: float, y: float, turns: int) -> tuple[float, float]:
    """A point as a reader sees it who turns the page to read text at this many right angles."""
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turns]


@lru_cache(maxsize=256)
def _orientation(a: float, b: float, c: float, d: float) -> tuple[int | None, float]:
    """The right angles by which a matrix turns text, None if it slants it; and its scale."""
    angle = math.atan2(b, a)
    turns = round(angle / (math.pi / 2))
    square = abs(angle - turns * math.pi / 2) <= _SLANT
    return turns % 4 if square else None, abs(a * d - b * c) / (math.hypot(a, b) or 1)


class PageText:
    def __init__(
        self, text_page: pypdfium2.PdfTextPage, rules: Sequence[Box], letters: Mapping[int, str]
    ) -> None:
        self._handle = text_page.raw
        self._text = _TEX_LIGATURE.sub(lambda found: _TEX_LIGATURES[found[0]], characters_of(text_page))
        indexes = range(len(self._text))
        self._unmapped = set(compress(indexes, map(calls.unmapped, repeat(self._handle), indexes)))
        self._letters = dict(letters)
        self._rules = sorted((rule.centre[1], rule.right) for rule in rules)
        self._every_gap = False
        self._fonts: dict[bytes, Font] = {}
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self.slanted = self.microscopic = 0  # characters that were passed over

    def runs(self) -> list[tuple[int, Run]]:
        """Each run, and the right angles by which it is turned."""
        found = list(self._runs())
        if not any(_fills_gap(run, before) for (_, before), (_, run) in pairwise(found)):
            return found
        # LibreOffice leaves room for a sign that the font lacks, and draws it after the rest of the line.
        self._every_gap = True
        ordered: list[tuple[int, Run]] = []
        for turns, run in self._runs():
            index = len(ordered)
            while index and _fills_gap(run, ordered[index - 1][1]):
                index -= 1
            ordered.insert(index, (turns, run))
        return ordered

    def strike(self, boxes: Sequence[Box], turns: int) -> bool:
        """Later runs lack each character whose middle is in a box. Says whether there was one."""
        struck = {}
        for index in range(len(self._text)) if boxes else ():
            calls.loose_box(self._handle, index, byref(box := self._box))
            middle = turned((box.left + box.right) / 2, (box.bottom + box.top) / 2, turns)
            if not self._text[index].isspace() and any(each.holds(*middle) for each in boxes):
                struck[index] = ""
        self._letters |= struck
        return bool(struck)

    def _runs(self) -> Iterator[tuple[int, Run]]:
        self.slanted = self.microscopic = 0
        for stretch in _STRETCH.finditer(self._text):
            start, end = stretch.start(), stretch.start() + len(stretch[0].rstrip())
            while start < end:
                source = calls.text_object(self._handle, start)
                stop = self._end_of(bytes(source), start, end)
                if source:
                    yield from self._runs_in(source, start, stop)
                start = stop
                while start < end and self._text[start].isspace():
                    start += 1

    def _end_of(self, source: bytes, start: int, end: int) -> int:
        """Where the text object that draws the character at `start` stops, trailing spaces apart."""
        inside, outside, probe = start, end, end - 1
        while outside - inside > 1:
            solid = probe
            while self._text[solid].isspace():  # PDFium adds spaces that belong to no object
                solid -= 1
            if solid <= inside or bytes(calls.text_object(self._handle, solid)) == source:
                inside = probe
            else:
                outside = solid
            probe = min((inside + outside) // 2, inside + 2 * (inside - start) + 1)
        return start + len(self._text[start : inside + 1].rstrip())

    def _runs_in(self, source: Any, start: int, end: int) -> Iterator[tuple[int, Run]]:  # noqa: ANN401
        handle, matrix = self._handle, self._matrix
        calls.matrix(handle, start, byref(matrix))
        turns, height = _orientation(matrix.a, matrix.b, matrix.c, matrix.d)
        if turns is None:
            self.slanted += end - start
            return
        left, right = self._extent(start, turns)[0], self._extent(end - 1, turns)[1]
        if right < left:  # a script that runs from right to left
            left, right = self._extent(end - 1, turns)[0], self._extent(start, turns)[1]
        size = abs(calls.font_size(handle, start)) * height
        if size < _LEGIBLE:  # a bitmap font has no true size, so go by its width
            size = 2 * (right - left) / (end - start)
        if size < _LEGIBLE:
            self.microscopic += end - start
            return
        font = self._font_of(source)
        face = font.face
        if calls.render_mode(source) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE:
            face = face._replace(bold=True)  # how a font with no bold is made bold
        calls.origin(handle, start, byref(self._x), byref(self._y))
        baseline = turned(self._x.value, self._y.value, turns)[1] if turns else self._y.value
        if face.math and not turns and _TALL.fullmatch(self._text, start, end):
            yield (
                turns,
                self._on_axis(Run(self._words(start, end, font), left, right, baseline, size, face), start),
            )
            return
        if self._rules and not turns and (cut := self._end_of_bar(start, end, baseline, size)):
            yield from self._runs_in(source, start, start + len(self._text[start:cut].rstrip()))
            yield from self._runs_in(source, end - len(self._text[cut:end].lstrip()), end)
            return
        for cell in self._cells(Run("", left, right, baseline, size, face), range(start, end), font, turns):
            yield turns, cell

    def _cells(self, whole: Run, indexes: range, font: Font, turns: int) -> Iterator[Run]:
        """The run, parted at its wide gaps."""
        start, end, (_, left, right, baseline, size, face, _) = indexes.start, indexes.stop, whole
        loose = end - start < _SHORT or right - left > _CROWDED * size * (end - start) or self._every_gap
        words = ""
        for space in _SPACE.finditer(self._text, start, end) if loose and not face.mono else ():
            before, after = self._extent(space.start() - 1, turns)[1], self._extent(space.end(), turns)[0]
            if after - before > CELL_GAP * size:
                words += self._words(start, space.start(), font)
                yield Run(words, left, before, baseline, size, face)
                words, start, left = "", space.end(), after
            elif 0 < after - before < _TRACKING * size and self._is_tracked(
                space.start(), after - before, turns
            ):
                words += self._words(start, space.start(), font).rstrip()
                start = space.end()
        yield Run(words + self._words(start, end, font), left, right, baseline, size, face)

    def _on_axis(self, sign: Run, index: int) -> Run:
        """TeX hangs its large signs from a baseline of their own, and centres them on the formula's axis."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        if top.value - bottom.value < 1.15 * sign.size and top.value > sign.baseline + 0.3 * sign.size:
            return sign
        return sign._replace(baseline=(top.value + bottom.value) / 2 - sign.size / 4, tall=True)

    def _end_of_bar(self, start: int, end: int, baseline: float, size: float) -> int:
        """The first character past a rule that is over the others, as a root's is. Else zero."""
        first, last = (bisect(self._rules, (baseline + ems * size,)) for ems in (0.45, 1.05))
        for _, right in self._rules[first:last]:
            cut = bisect_left(range(end), 2 * right, start, key=lambda at: sum(self._extent(at, 0)))
            if start < cut < end:
                return cut
        return 0

    def _is_tracked(self, space: int, gap: float, turns: int) -> bool:
        """Whether the letters of the word stand as far apart, so that PDFium only imagined this space."""
        pair = next((at for at in (space - 2, space + 1) if self._text[max(0, at) : at + 2].isalpha()), None)
        if pair is None:
            return False
        return gap < 1.5 * (self._extent(pair + 1, turns)[0] - self._extent(pair, turns)[1])

    def _words(self, start: int, end: int, font: Font) -> str:
        words = self._text[start:end]
        if self._letters or self._unmapped:
            words = "".join([self._character(index, font) for index in range(start, end)]) or " "
        if not words.isascii():
            words = words.replace(_BREAK, "-")
            words = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        words = words.translate(font.signs) if font.signs else words
        return words + " " if self._text[end : end + 1] in (" ", "\t", "\xa0") else words

    def _character(self, index: int, font: Font) -> str:
        character = self._text[index]
        is_lost = index in self._unmapped and not font.keeps_codes and not character.isspace()
        return self._letters.get(index, LOST if is_lost else character)

    def _extent(self, index: int, turns: int) -> tuple[float, float]:
        box = self._box
        calls.loose_box(self._handle, index, byref(box))
        if not turns:
            return box.left, box.right
        ends = turned(box.left, box.bottom, turns)[0], turned(box.right, box.top, turns)[0]
        return min(ends), max(ends)

    def _font_of(self, source: Any) -> Font:  # noqa: ANN401
        handle = calls.font(source)
        if (key := bytes(handle)) not in self._fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(handle, name, len(name))
            flags, weight = max(0, raw.FPDFFont_GetFlags(handle)), raw.FPDFFont_GetWeight(handle)
            self._fonts[key] = font_named(name.value.decode(errors="ignore"), flags, weight)
        return self._fonts[key]
