"""Excel workbooks."""

import io
import re
import warnings
from contextlib import closing
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

import openpyxl

from bot.documents.decks.columns import entries_under, fronts_and_backs, header_of
from bot.documents.decks.entries import MAX_ENTRIES, Entry, check_size

Sheet = Any  # openpyxl has no types
Cell = Any

_COLUMNS = 40
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|лист) ?\d*", re.IGNORECASE)


def read_workbook(content: bytes) -> list[Entry]:
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no cards
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        with closing(book):
            sheets = {
                sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    # Beside a sheet with a header, one without holds instructions or workings.
    decks = {
        name: entries_under(header, rows) for name, rows in sheets.items() if (header := header_of(rows))
    }
    decks = decks or {name: entries for name, rows in sheets.items() if (entries := fronts_and_backs(rows))}
    return [
        entry if entry.topic or len(decks) == 1 or _UNNAMED.fullmatch(name) else replace(entry, topic=name)
        for name, entries in decks.items()
        for entry in entries
    ]


def _rows(sheet: Sheet) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    # Formatting a whole column makes a million blank rows, so the reading has to stop somewhere.
    rows = [list(map(_shown, row)) for row in sheet.iter_rows(max_col=_COLUMNS, max_row=3 * MAX_ENTRIES)]
    rows = [row if any(row) else [] for row in rows]
    check_size(sum(map(bool, rows)) - 1)
    return rows


def _shown(cell: Cell) -> str:
    """As the spreadsheet shows it."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        case _:
            return str(value)


def _number(value: float, form: str) -> str:
    if "%" in form:
        return f"{value * 100:.12g}%"
    if fixed := re.fullmatch(r"(0+)(?:\.(0+))?", form):
        return f"{value:0{len(form)}.{len(fixed[2] or '')}f}"
    return f"{value:.15g}"
