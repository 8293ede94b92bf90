"""A document as clean text with the author's structure kept."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    HEADING = "heading"  # a slide's title too
    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list, without its marker
    ROW = "row"  # of a table; the first of a run is its header
    CODE = "code"
    FORMULA = "formula"  # displayed mathematics
    CAPTION = "caption"
    NOTE = "note"  # a speaker's note or a footnote
    CARD = "card"  # one that the author wrote; its cells are its front and its back


@dataclass(frozen=True, slots=True)
class Element:
    kind: Kind
    text: str  # on one line with single spaces, CODE apart; a ROW's cells are joined by " | "
    page: int | None = None  # where it starts, counted from 1
    level: int = 0  # a HEADING's rank or an ITEM's depth, from 1; ROWs of two tables that touch differ in it
    marker: str = ""  # an ordered ITEM's label as written, such as "3." or "b)"
    bold: tuple[str, ...] = ()  # stretches of `text`, in order
    italic: tuple[str, ...] = ()
    mono: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    title: str  # the document's own, or else made from the file's name
    elements: tuple[Element, ...]  # in reading order
    pages: int | None = None
    slides: bool = False
    left_out: tuple[str, ...] = ()  # each names a part that was not used, and why: "Slide 4: it is hidden."


class Cause(StrEnum):
    EMPTY = "empty"
    BROKEN = "broken"
    ENCRYPTED = "encrypted"
    TOO_LARGE = "too_large"  # the detail names the limit that was passed, and what to do
    TOO_MANY_PAGES = "too_many_pages"
    TOO_HEAVY = "too_heavy"  # reading it passed the worker's time or memory
    UNKNOWN_TYPE = "unknown_type"
    SCAN = "scan"
    AMBIGUOUS = "ambiguous"  # a deck that cannot be used as it stands; the detail says why, and what to do


class Unreadable(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause = cause
        self.detail = detail  # fit for a student to read


Progress = Callable[[int, int], None]  # called with the pages done and the pages in all

MAX_BYTES = 25 * 1024 * 1024
TOO_MANY_BYTES = f"It is too large: the limit is {MAX_BYTES // 2**20} MB. Split it, and send the parts."
MAX_PAGES = 1000
MAX_SCANNED_PAGES = 30  # each takes seconds, where a page of text takes milliseconds


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise Unreadable(Cause.TOO_MANY_PAGES, f"It has {count:,} pages.")
