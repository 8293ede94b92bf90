"""Text to rows of cells."""

import csv
import io
import re

from bot.documents.decks import wording
from bot.documents.model import MAX_BYTES, Cause, Unreadable

SEPARATORS = ("\t", ";", ",", "|")
_SIGN = re.compile(r"[\t;,|]")
_PUNCTUATION = re.compile(r"[,;] ")
_WORDS = re.compile(r'[^\t;,|"\n\d ][^\t;,|"\n]*')
_SAMPLE = 10_000

csv.field_size_limit(MAX_BYTES)  # a cell that is too long is then named, as the one cell that it is


def rows_of(text: str, separator: str) -> list[list[str]]:
    # Quizlet quotes nothing, so a quotation mark that breaks the rules of CSV is only a quotation mark.
    padded = f'{separator} "' in text and separator != "\t"
    unpadded = re.sub(rf'" ++(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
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
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):  # nobody types a tab inside a definition
        return "\t"
    # Imported late: that takes longer than reading most decks.
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    # Only the pattern matters. A sign with a space after it is punctuation, where any other is at hand.
    sample = _WORDS.sub("x", "\n".join(lines))
    bare = _PUNCTUATION.sub(" ", sample)
    if 2 * sum(bool(_SIGN.search(line)) for line in bare.split("\n")) > len(lines):
        sample = bare
    dialects = [SimpleDialect(sign, '"', "") for sign in SEPARATORS if sign in sample]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    best = [str(dialect.delimiter) for dialect in ConsistencyDetector.get_best_dialects(scores)]
    if best[1:]:
        number = next(at for at, line in enumerate(text.split("\n"), 1) if _SIGN.search(line))
        detail = wording.TWO_SEPARATORS.format(row=number, first=best[0], second=best[1])
        raise Unreadable(Cause.AMBIGUOUS, detail)
    return best[0] if best else ","
