"""What a file holds that is not taught, and how the reply says so."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from itertools import groupby

from bot.documents.model import MAX_SCANNED_PAGES, Element, Kind

HOLE = "\ufffd"  # stands in a line for a part of it that could not be read
_MOST_RANGES = 8
_MOST_NAMES = 4
_QUOTED = 40  # characters


class Omitted(Enum):
    """The weightiest first. Hidden words are never quoted: they may be an answer key."""

    HIDDEN_SLIDE = "it is hidden"
    NO_TESSERACT = "scans, which need the tesseract program, and it is not installed here"
    MANY_SCANS = f"scans. I read up to {MAX_SCANNED_PAGES} in a file, so send them in parts"
    ILLEGIBLE = "pictures, handwriting or print that I cannot make out"
    INCOMPLETE = "lines with a symbol or a formula that I cannot read"
    HIDDEN = "hidden text"
    STRUCK = "struck-out or deleted text"
    SLANTED = "text that is set at an angle"
    OBJECT = "recordings or embedded files"
    CHART = "charts"
    PICTURE = "pictures or drawings"
    OUTPUT = "what the code printed or drew"
    COMMENT = "comments"
    PROPERTY = "properties, such as tags and dates"
    LINKS = "menus, footers and lines that are only links"


class Omissions:
    def __init__(self, unit: str) -> None:
        self._unit = unit  # "Page" or "Slide"
        self._pages: dict[Omitted, set[int | None]] = {}
        self._example = ""

    def add(self, what: Omitted, page: int | None) -> None:
        self._pages.setdefault(what, set()).add(page)

    def whole(self, elements: Iterable[Element]) -> Iterator[Element]:
        """A line with a hole goes, with its sub-items. A heading or a row stays, as others lean on it."""
        lost_depth = 0
        for element in elements:
            if element.kind is Kind.ITEM and 0 < lost_depth < element.level:
                continue
            lost_depth = 0 if element.text else lost_depth
            if HOLE not in element.text:
                yield element
                continue
            self.add(Omitted.INCOMPLETE, element.page)
            shown = re.sub(f"{HOLE}+", "…", element.text)
            self._example = self._example or (shown.rstrip(".") if shown.strip("… .") else "")
            if element.kind is Kind.HEADING:
                yield replace(element, text=shown)
            elif element.kind is Kind.ROW:
                cells = tuple("" if HOLE in cell else cell for cell in element.cells)
                yield Element(Kind.ROW, " | ".join(cells).strip(), element.page, cells=cells)
            elif element.kind is Kind.ITEM:
                lost_depth = element.level

    def lines(self) -> tuple[str, ...]:
        """One for each kind, however often it was met."""
        return tuple(self._line(what) for what in Omitted if what in self._pages)

    def _line(self, what: Omitted) -> str:
        pages, reason = sorted(filter(None, self._pages[what])), what.value
        if what is Omitted.HIDDEN_SLIDE and len(pages) > 1:
            reason = "they are hidden"
        elif what is Omitted.INCOMPLETE and self._example:
            reason += f", such as “{self._example[:_QUOTED].rstrip()}{'…' * (len(self._example) > _QUOTED)}”"
        if not pages:
            return f"{reason[0].upper()}{reason[1:]}."
        return f"{self._unit}{'s' * (len(pages) > 1)} {_ranges(pages)}: {reason}."


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + (
        f" and {len(names) - _MOST_NAMES:,} more" if names[_MOST_NAMES:] else ""
    )


def _ranges(pages: list[int]) -> str:
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda at: at[1] - at[0])]
    named = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES])
    more = sum(map(len, runs[_MOST_RANGES:]))
    return f"{named} and {more} more" if more else named
