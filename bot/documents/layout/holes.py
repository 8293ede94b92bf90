"""Keeping what is whole of a page that has holes: signs, words or formulas that could not be read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.documents import signs
from bot.documents.layout.lines import Sheet
from bot.documents.model import Document, Element, Kind
from bot.documents.office.omissions import HOLE, Omissions, Omitted
from bot.text.sentences import sentences

_RUNNING = (Kind.PARAGRAPH, Kind.ITEM, Kind.NOTE)
_PROSE = (*_RUNNING, Kind.CAPTION)
# Without the "Suppose that ..." before it, "Then the limit is 0" is false.
_CONCLUSION = re.compile(r"(?:Then|Hence|Thus|Therefore|Alors|Donc|Ainsi|Dann|Somit|Daher|Entonces|Luego)\b")
_HOLES = re.compile(f"{HOLE}(?: {HOLE})+")
_TOKEN = re.compile(r"\S+")


def accounted_for(document: Document, sheets: Sequence[Sheet]) -> Document:
    """With nothing damaged in it, and with all that the sheets lost named."""
    omissions = Omissions("Slide" if document.slides else "Page")
    places = Counter(place for sheet in sheets for place in sheet.pictures)
    for sheet in sheets:
        if any(places[place] <= max(2, len(sheets) / 2) for place in sheet.pictures):  # not a logo
            omissions.add(Omitted.PICTURE, sheet.number)
        for what in sheet.omitted:
            omissions.add(what, sheet.number)
    elements = _without_holes(document.elements, omissions)
    title = "" if HOLE in document.title else document.title
    return replace(document, title=title, elements=elements, left_out=omissions.lines())


def _without_holes(elements: Sequence[Element], omissions: Omissions) -> tuple[Element, ...]:
    """A hole costs its sentence, which may run through a displayed formula, and what is concluded from it."""
    pieces: list[Element] = []
    for at, element in enumerate(elements):
        text = element.text
        following = elements[at + 1] if at + 1 < len(elements) else None
        if element.kind in _RUNNING and following and HOLE in following.text:
            text += f" {HOLE}" * _leads_into(element, following)
        if pieces and HOLE in pieces[-1].text and _leans_on(element, elements[at - 1]):
            text = f"{HOLE} {text}"
        pieces += _parted(replace(element, text=text)) if HOLE in text else [element]
    return tuple(each for each in omissions.whole(pieces) if each.kind is not Kind.ROW or any(each.cells))


def _leads_into(element: Element, following: Element) -> bool:
    is_open = element.text.endswith(":") or not signs.ends_sentence(element.text.rstrip(HOLE))
    return is_open and (Kind.FORMULA in (element.kind, following.kind) or following.text.startswith(HOLE))


def _leans_on(element: Element, before: Element) -> bool:
    if element.kind is Kind.FORMULA:
        return before.kind in _RUNNING and _leads_into(before, element)
    goes_on = element.text[:1].islower() and _leads_into(before, element)
    return element.kind in _RUNNING and (goes_on or bool(_CONCLUSION.match(element.text)))


def _parted(element: Element) -> Iterator[Element]:
    """Into runs of sound sentences and of holed ones. No part of a damaged word is kept."""
    parts = sentences(element.text) if element.kind in _PROSE else [element.text]
    for at in range(1, len(parts)):
        if HOLE in parts[at - 1] and _CONCLUSION.match(parts[at]):
            parts[at] = f"{HOLE} {parts[at]}"
    for number, (_, run) in enumerate(groupby(parts, lambda sentence: HOLE in sentence)):
        text = _TOKEN.sub(lambda token: HOLE if HOLE in token[0] else token[0], " ".join(run))
        text = _HOLES.sub(HOLE, text)
        bold, italic, mono = (
            tuple(stretch for stretch in stretches if stretch in text)
            for stretches in (element.bold, element.italic, element.mono)
        )
        yield replace(
            element, text=text, marker="" if number else element.marker, bold=bold, italic=italic, mono=mono
        )
