"""OpenDocument spreadsheets. Each cell holds its text as it is shown."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, fromstring

from bot.documents.archives import open_archive
from bot.documents.decks.entries import Part
from bot.documents.decks.sheets import Look, Run, Sheet, parts_of

_STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("style", "table", "text")
)
_VALUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_MOST_ROWS, _MOST_COLUMNS = 2**20, 2**14  # of a sheet

Looks = Mapping[str | None, Look]  # by a style's name


def read_open_sheet(content: bytes) -> list[Part]:
    root = fromstring(open_archive(content).read("content.xml"))
    styles = {style.get(f"{_STYLE}name"): style for style in root.iter(f"{_STYLE}style")}
    looks = {name: look for name, style in styles.items() if (look := _look(style))}
    hidden = {
        name for name, style in styles.items() if style.find(f"*[@{_TABLE}display='false']") is not None
    }
    sheets = []
    for table in root.iter(f"{_TABLE}table"):
        sheets.append(Sheet(table.get(f"{_TABLE}name", ""), table.get(f"{_TABLE}style-name") in hidden))
        if not sheets[-1].hidden:
            _fill(sheets[-1], table, looks)
    return parts_of(sheets)


def _look(style: Element) -> Look | None:
    font = style.find(f"{_STYLE}text-properties")
    line, position = (
        None if font is None else font.get(f"{_STYLE}text-{name}")
        for name in ("line-through-style", "position")
    )
    if line not in (None, "none"):
        return Look.STRUCK
    if position and not position.startswith("0"):
        return Look.LOWERED if position.startswith(("sub", "-")) else Look.RAISED
    return Look.PLAIN if line else None


def _fill(sheet: Sheet, table: Element, looks: Looks) -> None:
    defaults = [
        column.get(f"{_TABLE}default-cell-style-name")
        for column, places in _spread(table.iter(f"{_TABLE}table-column"), "columns", _MOST_COLUMNS)
        for _ in places
    ]
    merges = []
    for row, indexes in _spread(table.iter(f"{_TABLE}table-row"), "rows", _MOST_ROWS):
        cells = []
        for cell, columns in _spread(iter(row), "columns", _MOST_COLUMNS):
            if cell.tag == f"{_TABLE}table-cell" and len(cell):
                style = cell.get(f"{_TABLE}style-name") or next(
                    iter(defaults[columns.start : columns.start + 1]), None
                )
                runs = _cell(cell, looks.get(style, Look.PLAIN), looks)
                cells += [(column, runs) for column in columns]
                if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merges.append((indexes.start, indexes.start + span - 1, columns.start))
        for index in indexes if cells else ():
            sheet.add(index, cells, hidden=row.get(f"{_TABLE}visibility", "visible") != "visible")
    for merge in merges:
        sheet.merge(*merge)


def _spread(elements: Iterator[Element], kind: str, most: int) -> Iterator[tuple[Element, range]]:
    """Rows or columns that are alike are written once, with a count."""
    start = 0
    for element in elements:
        end = min(start + int(element.get(f"{_TABLE}number-{kind}-repeated", 1)), most)
        yield element, range(start, end)
        start = end


def _cell(cell: Element, look: Look, looks: Looks) -> list[Run]:
    look = Look.ERROR if cell.get(_VALUE_TYPE) == "error" else look
    lines = cell.findall(f"{_TEXT}p")  # a comment's lie deeper
    return [run for line in lines for run in (Run("\n"), *_runs(line, look, looks))][1:]


def _runs(element: Element, look: Look, looks: Looks) -> Iterator[Run]:
    look = looks.get(element.get(f"{_TEXT}style-name"), look)
    spaces = min(int(element.get(f"{_TEXT}c", 1)), 80)
    yield Run(_SPACES.get(element.tag, "") * spaces + (element.text or ""), look)
    for child in element:
        yield from _runs(child, look, looks)
        yield Run(child.tail or "", look)
