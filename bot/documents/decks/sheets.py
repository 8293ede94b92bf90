"""A spreadsheet as it shows, whichever program saved it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bot.documents import scripts
from bot.documents.decks import wording
from bot.documents.decks.columns import TITLE_ROWS, header_of
from bot.documents.decks.entries import Entry, LeftOut, Part, check_size
from bot.documents.decks.tables import Table, fronts_and_backs, parts_under
from bot.documents.model import Cause, Unreadable

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|лист) ?\d*", re.IGNORECASE)


class Look(Enum):
    PLAIN = auto()
    RAISED = auto()
    LOWERED = auto()
    STRUCK = auto()
    ERROR = auto()  # a formula's, such as #N/A


class Run(NamedTuple):
    text: str
    look: Look = Look.PLAIN


@dataclass(slots=True)
class Sheet:
    """Filled row by row. Rows and columns count from 0."""

    name: str
    hidden: bool = False
    rows: list[list[str]] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)
    losses: dict[int, str] = field(default_factory=dict)
    filled: int = 0

    def add(self, index: int, cells: Iterable[tuple[int, Sequence[Run]]], hidden: bool) -> None:
        runs = {column: cell for column, cell in cells if any(run.text.strip() for run in cell)}
        if not runs:
            return
        self.filled += len(runs) > 1
        check_size(self.filled - TITLE_ROWS)
        self.rows += [[]] * (index - len(self.rows))
        if hidden:  # its words are never quoted: they may be an exam's
            self.faults[index] = wording.HIDDEN
        elif lost := next(filter(None, map(_loss, runs.values())), ""):
            self.losses[index] = lost
        self.rows.append([] if hidden else [_text(runs.get(column, ())) for column in range(max(runs) + 1)])

    def merge(self, top: int, bottom: int, column: int) -> None:
        """A cell that is merged down belongs to each of its rows. One merged across is a title."""
        text = "".join(self.rows[top][column : column + 1]) if top < len(self.rows) else ""
        for row in filter(any, self.rows[top + 1 : bottom + 1] if text else ()):
            row.extend([""] * (column + 1 - len(row)))
            row[column] = text

    @property
    def table(self) -> Table:
        return Table(self.rows, self.faults, self.losses)


def parts_of(sheets: Sequence[Sheet]) -> list[Part]:
    shown = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    # Beside a sheet with a header, one without holds instructions or workings.
    found = _read(shown, with_header=True) or _read(shown, with_header=False)
    decks = sum(any(isinstance(part, Entry) for part in parts) for parts in found.values())
    parts: list[Part] = []
    for sheet in (sheet for sheet in sheets if sheet.rows or sheet.hidden):
        topic = "" if decks == 1 or _UNNAMED.fullmatch(sheet.name) else sheet.name
        why = wording.HIDDEN if sheet.hidden else wording.UNUSED_SHEET
        for part in found.get(sheet.name, [LeftOut("", why)]):
            where = wording.on_sheet(sheet.name, part.where) if shown[1:] or not part.where else part.where
            named = replace(part, topic=part.topic or topic) if isinstance(part, Entry) else part
            parts.append(replace(named, where=where))
    return parts


def _read(sheets: Sequence[Sheet], with_header: bool) -> dict[str, list[Part]]:
    found = {sheet.name: _parts(sheet, with_header, is_alone=len(sheets) == 1) for sheet in sheets}
    return {name: parts for name, parts in found.items() if parts is not None}


def _parts(sheet: Sheet, with_header: bool, is_alone: bool) -> list[Part] | None:
    try:
        if not with_header:
            return fronts_and_backs(sheet.table) or None
        return parts_under(header, sheet.table) if (header := header_of(sheet.rows)) else None
    except Unreadable as error:
        if is_alone or error.cause is not Cause.AMBIGUOUS:
            raise
        return [LeftOut("", error.detail[0].lower() + error.detail[1:].rstrip("."))]


def _joined(runs: Sequence[Run]) -> Iterator[Run]:
    for look, alike in groupby(runs, lambda run: run.look):
        yield Run("".join(run.text for run in alike), look)


def _text(runs: Sequence[Run]) -> str:
    text = ""
    for words, look in _joined(runs):
        if look is Look.RAISED:
            text += scripts.raised(words, "x")  # a sheet has no footnotes
        elif look is Look.LOWERED:
            text += scripts.lowered(words)
        elif look is Look.PLAIN:
            text += words
    return text


def _loss(runs: Sequence[Run]) -> str:
    for text, look in _joined(runs):
        if look is Look.ERROR:
            return wording.ERROR_CELL.format(error=text)
        if look is Look.STRUCK and text.strip():
            return wording.STRUCK.format(text=wording.quoted(text))
    return ""
