"""A resume in Word, where a table is more often a layout than a table."""

import io
from collections.abc import Iterator
from itertools import zip_longest

import docx

from bot.career.resume.headings import Section, section_of
from bot.documents.office.package import Node, W, usual_kind


def without_layout_tables(content: bytes) -> bytes:
    """The document with each cell of such a table in a row of its own, which is read as a box of text."""
    document = docx.Document(usual_kind(content))
    for table in list(document.element.body.iter(f"{W}tbl")):
        rows = table.findall(f"{W}tr")
        boxes = list(_in_reading_order([row.findall(f"{W}tc") for row in rows]))
        for row in rows:
            table.remove(row)
        for cells in boxes:
            table.append(row := table.makeelement(f"{W}tr"))
            row.extend(cells)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def _in_reading_order(rows: list[list[Node]]) -> Iterator[list[Node]]:
    if any(len(row) > 1 and all(section_of(_text(cell)) for cell in row) for row in rows):
        # Headings side by side: each column is read down.
        yield from ([cell] for column in zip_longest(*rows) for cell in column if cell is not None)
        return
    for row in rows:
        is_layout = any(len(list(cell.iter(f"{W}p"))) > 1 for cell in row) or any(map(_opens_work, row))
        yield from ([cell] for cell in row) if is_layout else [row]


def _opens_work(cell: Node) -> bool:
    return section_of(_text(cell)) in (Section.PROJECTS, Section.JOBS)


def _text(cell: Node) -> str:
    return "".join(run.text or "" for run in cell.iter(f"{W}t"))
