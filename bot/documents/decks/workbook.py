"""Excel workbooks."""

import io
import warnings
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from xlfmt import format_value

from bot.documents.decks.entries import Part
from bot.documents.decks.sheets import Look, Run, Sheet, parts_of

Worksheet = Any  # openpyxl has no types
Cell = Any
Font = Any

# Excel shows these two in the order of the reader's country, which the file does not hold.
_LOCAL_DATES = {BUILTIN_FORMATS[14]: "yyyy-mm-dd", BUILTIN_FORMATS[22]: "yyyy-mm-dd h:mm"}
_SHIFTS = {"superscript": Look.RAISED, "subscript": Look.LOWERED}
_EXACT = 10**15  # a whole number up to here keeps its digits, however narrow its column


def read_workbook(content: bytes) -> list[Part]:
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no cards
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
        with closing(book):
            return parts_of([_sheet(worksheet) for worksheet in book.worksheets])


def _sheet(worksheet: Worksheet) -> Sheet:
    """By openpyxl's own parser: its streaming view drops hidden rows' marks and merges, and the other
    builds every cell of a column that someone formatted to the bottom."""
    sheet = Sheet(worksheet.title, hidden=worksheet.sheet_state != "visible")
    if sheet.hidden:
        return sheet
    with worksheet._get_source() as source:
        parser = WorkSheetParser(source, worksheet._shared_strings, data_only=True, rich_text=True)
        for number, cells in parser.parse():
            filled = [ReadOnlyCell(worksheet, **cell) for cell in cells if cell["value"] is not None]
            hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
            sheet.add(number - 1, [(cell.column - 1, _runs(cell)) for cell in filled], hidden)
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merge(merged.min_row - 1, merged.max_row - 1, merged.min_col - 1)
    return sheet


def _runs(cell: Cell) -> list[Run]:
    if cell.data_type == "e":
        return [Run(cell.value, Look.ERROR)]
    if isinstance(cell.value, CellRichText):
        return [Run(unescape(str(run)), _look(getattr(run, "font", cell.font))) for run in cell.value]
    text = unescape(cell.value) if isinstance(cell.value, str) else _shown(cell)
    return [Run(text, Look.STRUCK if cell.font.strike else Look.PLAIN)]


def _look(font: Font) -> Look:
    return Look.STRUCK if font.strike else _SHIFTS.get(font.vertAlign, Look.PLAIN)


def _shown(cell: Cell) -> str:
    value, form = cell.value, cell.number_format or "General"
    if form.lower() == "general" and type(value) in (int, float) and abs(value) < _EXACT and value % 1 == 0:
        form = "0"
    is_1904 = cell.parent.parent.epoch == CALENDAR_MAC_1904
    text = str(format_value(value, _LOCAL_DATES.get(form, form), date1904=is_1904))
    return str(value) if text.startswith("##") else text  # a date before 1900
