"""Jupyter notebooks: the text and the code, without what the code printed or drew."""

import json
from collections.abc import Iterator
from typing import Any

from bot.documents.model import Document, Element, Kind
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.spans import Span, compose
from bot.documents.texts.markdown import markdown_elements


def read_notebook(text: str) -> Document:
    notebook, omissions = json.loads(text), Omissions("Cell")
    sheets = notebook.get("worksheets", [notebook])  # before version 4
    cells = (cell for sheet in sheets for cell in sheet["cells"])
    elements = tuple(element for cell in cells for element in _elements(cell, omissions))
    return Document("", elements, left_out=omissions.lines())


def _elements(cell: dict[str, Any], omissions: Omissions) -> Iterator[Element]:
    source = "".join(cell.get("source") or cell.get("input") or ())
    if cell.get("outputs"):
        omissions.add(Omitted.OUTPUT, None)
    match cell["cell_type"]:
        case "markdown":
            yield from markdown_elements(source, omissions)
        case "heading":
            yield compose(Kind.HEADING, [Span(source)], None, int(cell["level"]))
        case _:
            yield compose(Kind.CODE, [Span(source)])
