"""Text to rows of cells."""

import csv
import io
import re
from collections.abc import Sequence

from bot.documents.decks import wording
from bot.documents.model import Cause, Unreadable

SEPARATORS = ("\t", ";", ",", "|")
_DECIMAL_COMMA = re.compile(r"\d,\d")


def rows_of(text: str, separator: str) -> list[list[str]]:
    # Quizlet quotes nothing, so a quotation mark that breaks the rules of CSV is only a quotation mark.
    padded = f'{separator} "' in text and separator != "\t"
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    for attempt in (text, unpadded):
        try:
            lines = io.StringIO(attempt)
            rows = list(csv.reader(lines, delimiter=separator, strict=True))
            if padded and any(cell.startswith(' "') for row in rows for cell in row):
                lines.seek(0)
                return list(csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:
            continue
        return rows
    return [_cells(line, separator) for line in text.split("\n")]


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True), [])
    except csv.Error:
        return line.split(separator)


def separator_of(text: str) -> str:
    """For a file with no header to show it."""
    fits = {separator: _fit(rows_of(text, separator)) for separator in SEPARATORS}
    first, second = sorted(SEPARATORS, key=fits.__getitem__, reverse=True)[:2]
    if fits["\t"][0] * 2 > fits[first][0]:  # nobody types a tab inside a definition
        return "\t"
    if fits[first] == fits[second] and fits[first][0]:
        number, line = next(
            (n, line) for n, line in enumerate(text.split("\n"), 1) if first in line or second in line
        )
        if not _DECIMAL_COMMA.search(line):
            raise Unreadable(
                Cause.AMBIGUOUS, wording.TWO_SEPARATORS.format(row=number, first=first, second=second)
            )
    return first


def _fit(rows: Sequence[Sequence[str]]) -> tuple[int, int, int]:
    """How many rows it splits; splits with no space after it, unlike punctuation; and splits in two."""
    split = [cells for row in rows if len(cells := [cell for cell in row if cell.strip()]) > 1]
    return (
        len(split),
        sum(not cells[1].startswith(" ") for cells in split),
        sum(len(cells) == 2 for cells in split),
    )
