"""Cards that an author wrote among the notes."""

import re
from collections.abc import Sequence

from bot.documents.model import Element, Kind

LONGEST_SIDE = 600  # characters. A toggle that holds more is a section of the notes
MOST_LINES = 20
_BLANK = "_____"


def card(front: str, back: str) -> Element:
    return Element(Kind.CARD, " ".join(f"{front} — {back}".split()), cells=(front, back))


def cards_of(front: Sequence[Element], back: Sequence[Element], *, both_ways: bool) -> list[Element]:
    """None if either side is empty, long, or has headings or cards of its own."""
    sides = ["\n".join(map(_line, side)) for side in (front, back)]
    is_section = any(line.kind in (Kind.HEADING, Kind.CARD) for line in (*front, *back))
    if is_section or not all(0 < len(side) <= LONGEST_SIDE for side in sides):
        return []
    return [card(*sides), card(*reversed(sides))] if both_ways else [card(*sides)]


def is_whole_question(text: str) -> bool:
    """Not "Why?", which leans on the text before it."""
    return text.endswith("？") or (text.endswith("?") and len(text.split()) > 2)


def _line(element: Element) -> str:
    return f"${element.text}$" if element.kind is Kind.FORMULA else f"{element.marker} {element.text}".strip()


def gap_cards(line: Element, gaps: Sequence[str]) -> list[Element]:
    """A card for each cloze deletion."""
    if len(line.text) > LONGEST_SIDE:
        return []
    return [
        Element(Kind.CARD, line.text, cells=(front, gap))
        for gap in dict.fromkeys(gaps)
        if gap and (front := _blanked(line.text, gap)) not in (line.text, _BLANK)
    ]


def _blanked(text: str, gap: str) -> str:
    return re.sub(rf"(?<![^\W\u3000-\u9fff]){re.escape(gap)}(?![^\W\u3000-\u9fff])", _BLANK, text)
