"""Styled stretches of text, and the elements made of them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.documents import signs
from bot.documents.model import Element, Kind


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    mono: bool = False


_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# Ligatures, then controls, soft hyphens, zero-width spaces and the private glyphs of symbol fonts.
_UNWANTED = re.compile(
    "[ﬀ-ﬆ\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ue000-\uf8ff\ud800-\udfff\ufffe\uffff]"
)
_ENTRY_SIGN = re.compile("[:=–—-]")
_EDGE_PUNCTUATION = " .,;:–—-"


def tidy(text: str) -> str:
    """One line with single spaces, in ordinary letters."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(_plain_letters(text).split())


def _plain_letters(text: str) -> str:
    return unicodedata.normalize("NFC", _UNWANTED.sub(lambda found: _LIGATURES.get(found[0], ""), text))


def text_of(spans: Iterable[Span]) -> str:
    return "".join([span.text for span in spans])


def split_at(spans: Sequence[Span], length: int) -> tuple[list[Span], list[Span]]:
    """The first `length` characters, and the rest."""
    for index, span in enumerate(spans):
        if length < len(span.text):
            head, tail = span._replace(text=span.text[:length]), span._replace(text=span.text[length:])
            return [*spans[:index], head], [tail, *spans[index + 1 :]]
        length -= len(span.text)
    return list(spans), []


def compose(
    kind: Kind, spans: Sequence[Span], page: int | None = None, level: int = 0, marker: str = ""
) -> Element:
    if kind is Kind.CODE:
        lines = _plain_letters(text_of(spans)).replace("\xa0", " ").split("\n")
        return Element(kind, "\n".join(line.rstrip() for line in lines).strip("\n"), page)
    text = tidy(text_of(spans))
    if kind is Kind.HEADING:
        return Element(kind, text, page, level)
    return Element(kind, text, page, level, marker, *_styled(spans))


def lines_in(spans: Sequence[Span]) -> list[list[Span]]:
    """Parted at each line break, unless a sentence runs on over it or it is code."""
    if all(span.mono or not span.text.strip() for span in spans):
        return [list(spans)]
    following = iter(text_of(spans).split("\n")[1:])
    lines: list[list[Span]] = [[]]
    for span in spans:
        *ended, rest = span.text.split("\n")
        for part in ended:
            lines[-1].append(span._replace(text=f"{part}\n"))
            if not (start := next(following).lstrip(" "))[:1].islower() or _ENTRY_SIGN.search(start):
                lines.append([])
        lines[-1].append(span._replace(text=rest))
    return lines


def compose_typed(spans: Sequence[Span], page: int | None, depth: int = 1) -> Element:
    """A line with no style to say what it is, so its words must."""
    text = text_of(spans)
    if all(span.mono or not span.text.strip() for span in spans) and not signs.ends_sentence(
        text.rstrip(":")
    ):
        return compose(Kind.CODE, spans, page)
    if marker := signs.list_marker(text):
        return compose(Kind.ITEM, split_at(spans, marker.length)[1], page, depth, marker.label)
    return compose(Kind.CAPTION if signs.CAPTION.match(text) else Kind.PARAGRAPH, spans, page)


def compose_row(cells: Sequence[Sequence[Span]], page: int | None = None) -> Element:
    texts = tuple(tidy(text_of(cell)) for cell in cells)
    spans = [span for cell in cells for span in (*cell, Span("|"))]
    bold, italic, mono = _styled(spans)
    text = " | ".join(texts).strip() if any(texts) else ""
    return Element(Kind.ROW, text, page, bold=bold, italic=italic, mono=mono, cells=texts)


def _styled(spans: Sequence[Span]) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    if not any(span.bold or span.italic or span.mono for span in spans):
        return (), (), ()
    return _stretches(spans, "bold"), _stretches(spans, "italic"), _stretches(spans, "mono")


def _stretches(spans: Sequence[Span], style: str) -> tuple[str, ...]:
    found, stretch = [], ""
    for span in (*spans, Span("|")):
        if getattr(span, style) or (stretch and not span.text.strip()):
            stretch += span.text
        elif stretch:
            found.append(tidy(stretch) if style == "mono" else tidy(stretch).strip(_EDGE_PUNCTUATION))
            stretch = ""
    return tuple(filter(None, found))
