"""Mending the maps from a font's codes to Unicode, which PDFium believes even where they are wrong.

TeX's fonts often have none, and a Mac writes a false one when it saves such a file again. The glyphs' names
survive both.
"""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from fontTools.cffLib import CFFFontSet
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from bot.documents.pdf.fonts import LOST, is_mathematical
from bot.documents.pdf.glyph_names import is_named_for, meaning_of

_SECTION = re.compile(rb"beginbf(char|range)([^n]*)")  # up to `endbf`, whose n is no hexadecimal digit
_TOKEN = re.compile(rb"<([\dA-Fa-f\s]*)>|\[([^\[\]]*)\]")
_BUILT_IN = re.compile(rb"dup (\d{1,3}) ?/([^\s/]+) put")
_NOTHING = ("", "\x00", "\ufffd")
_CODES = 256


def with_mended_maps(content: bytes, indexes: Iterable[int]) -> bytes | None:
    """The given pages as a PDF of their own, or None if their fonts' names add nothing."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs each fault that it repairs
    with suppress(Exception):  # what pypdf cannot follow stays as PDFium read it, with its holes
        reader, writer = PdfReader(io.BytesIO(content)), PdfWriter()
        seen: set[int] = set()
        pages = [writer.add_page(reader.pages[index], excluded_keys=("/Annots", "/B")) for index in indexes]
        if sum(_mend(font, writer) for page in pages for font in _fonts(page, seen)):
            writer.write(mended := io.BytesIO())
            return mended.getvalue()
    return None


def _fonts(owner: Any, seen: set[int]) -> Iterator[Any]:  # noqa: ANN401
    """Of a page or a form, and of the forms in it."""
    resources = _entry(owner, "/Resources")
    for kind in ("/Font", "/XObject"):
        for each in [reference.get_object() for reference in _entry(resources, kind).values()]:
            if isinstance(each, dict) and id(each) not in seen:
                seen.add(id(each))
                yield from [each] if kind == "/Font" else _fonts(each, seen)


def _entry(owner: Any, key: str) -> Any:  # noqa: ANN401
    return owner[key] if key in owner else {}  # noqa: SIM401 - pypdf's `get` leaves a reference unresolved


def _mend(font: Any, writer: PdfWriter) -> bool:  # noqa: ANN401
    if font.get("/Subtype") == "/Type0":
        return False
    mapped = _parsed(font["/ToUnicode"].get_data()) if "/ToUnicode" in font else {}
    mended = _mended(mapped, _names(font), is_mathematical(str(_entry(font, "/BaseFont"))[1:]))
    if mended == mapped:
        return False
    pairs = [f"<{code:02x}> <{text.encode('utf-16-be').hex()}>" for code, text in sorted(mended.items())]
    stream = DecodedStreamObject()
    stream.set_data(f"begincmap {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap".encode())
    font[NameObject("/ToUnicode")] = writer._add_object(stream)
    return True


def _mended(mapped: dict[int, str], names: dict[int, str], math: bool) -> dict[int, str]:
    """A name fills a gap in the map. It overrules one that has gaps, and on the signs of mathematics."""
    has_gaps = any(text in _NOTHING for text in mapped.values())
    mended = dict(mapped)
    for code, name in names.items():
        meaning, missing = meaning_of(name), mapped.get(code, "") in _NOTHING
        if meaning and (missing or has_gaps or (math and not (meaning.isascii() and meaning.isalnum()))):
            mended[code] = meaning
        elif math and not meaning and (missing or has_gaps or mapped[code] == chr(code)):
            mended[code] = LOST
        elif not mapped and is_named_for(name, code):
            mended[code] = chr(code)
    return mended


def _names(font: Any) -> dict[int, str]:  # noqa: ANN401
    """The name of the glyph at each code, unless a standard encoding gives it, which PDFium knows."""
    encoding = _entry(font, "/Encoding")
    if not isinstance(encoding, dict):
        return {}
    names = {} if "/BaseEncoding" in encoding else _built_in(_entry(font, "/FontDescriptor"))
    code = 0
    for entry in _entry(encoding, "/Differences"):
        if isinstance(entry, str):
            names[code], code = entry[1:], code + 1
        else:
            code = int(entry)
    return {code: name for code, name in names.items() if 0 <= code < _CODES and name != ".notdef"}


def _built_in(descriptor: Any) -> dict[int, str]:  # noqa: ANN401
    if "/FontFile" in descriptor:
        clear = descriptor["/FontFile"].get_data().partition(b"eexec")[0]
        return {int(code): name.decode("latin-1") for code, name in _BUILT_IN.findall(clear)}
    if "/FontFile3" in descriptor and descriptor["/FontFile3"].get("/Subtype") == "/Type1C":
        fonts = CFFFontSet()
        fonts.decompile(io.BytesIO(descriptor["/FontFile3"].get_data()), None)
        return dict(enumerate(names)) if isinstance(names := fonts[0].Encoding, list) else {}
    return {}


def _parsed(cmap: bytes) -> dict[int, str]:
    mapped: dict[int, str] = {}
    for kind, body in _SECTION.findall(cmap):
        tokens = iter(_TOKEN.findall(body))
        for entry in zip(*[tokens] * (2 if kind == b"char" else 3), strict=False):
            (first, _), (last, _), (start, listed) = entry[0], entry[-2], entry[-1]
            codes = range(int(first, 16), min(int(last, 16) + 1, _CODES))
            if listed:
                mapped.update(zip(codes, [_text(each) for each, _ in _TOKEN.findall(listed)], strict=False))
            elif text := _text(start):
                mapped.update(
                    {code: text[:-1] + chr(ord(text[-1]) + step) for step, code in enumerate(codes)}
                )
    return mapped


def _text(digits: bytes) -> str:
    return bytes.fromhex(b"".join(digits.split()).decode().zfill(4)).decode("utf-16-be", "replace")
