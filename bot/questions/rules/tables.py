"""Tables, and lines that work like them: a value beside a label, or the same fields under each heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, zip_longest

from bot.documents.model import Element, Kind
from bot.questions.rules.entries import LONGEST_LABEL, Entry, repeated_labels
from bot.questions.rules.headings import is_generic
from bot.questions.rules.language import content
from bot.questions.rules.notes import Draft, Notes, Source, source_of
from bot.questions.rules.phrases import has_verb, is_term
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import capitalised, plain, words
from bot.questions.topics import Section

LONGEST_CELL = 120  # characters
NEIGHBOURS = 6
MOST_ALIKE = 4  # wide tables with one header; more are a catalogue
MOST_COLUMNS = 6  # a wider table holds data to look up

_NUMBER = re.compile(r"[~≈<>+−-]?[$€£]?\d[\d.,]*")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_RESULT = re.compile(r"[$€£]|[\d.,]+ ?% \w+$")
_UNIT = re.compile(r"[^\W\d]+|%")
_MEANING = re.compile(r"(?i)d[eé]fini\w+|meaning|description|bedeutung|erklärung|significado")
_CORNER = re.compile(r"(?i)|feature|property|aspect|characteristic|merkmal|critère|característica")
_YES_OR_NO = re.compile(r"(?i)yes|no|ja|nein|oui|non|sí|true|false|n/?a|none|[x✓✔✗+–—-]")


@dataclass(frozen=True, slots=True)
class _Cell:
    row: str
    column: str  # empty where a line gives just a label and its value
    value: str
    source: Source
    caption: str = ""  # the line that introduces a table with no header


def tables(entries: Sequence[Entry], notes: Notes) -> Iterator[Draft]:
    headers = Counter(
        line.cells for section in notes.sections for line in section.elements if len(line.cells) > 3
    )
    catalogues = {cells for cells, count in headers.items() if count > MOST_ALIKE}
    columns = [column for section in notes.sections for column in _columns(section, catalogues, notes)]
    for column in (*columns, *_fields(entries, notes), *_values(entries, notes)):
        for index, cell in enumerate(column):
            yield from _asked(cell, column[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1], notes)


def _columns(section: Section, catalogues: Container[tuple[str, ...]], notes: Notes) -> Iterator[list[_Cell]]:
    """The cells that make fair wrong answers for each other."""
    for (is_table, _), run in groupby(section.elements, key=lambda one: (one.kind is Kind.ROW, one.level)):
        first, *body = run
        if (
            not is_table
            or not 1 < len(first.cells) <= MOST_COLUMNS
            or len(body) < 2
            or first.cells in catalogues
        ):
            continue
        if _is_grid(body) or _lacks_header(first):
            continue
        if any(row.cells[:1] == first.cells[1:2] for row in body):  # a matrix
            continue
        names, caption = first.cells, ""
        if _is_data(first, body):
            names, body, caption = ("", ""), [first, *body], _caption(first, section, notes)
        rows = [row for row in body if len(row.cells) == len(names) and _is_label(row.cells[0])]
        columns = [
            [
                _Cell(
                    row.cells[0],
                    "" if _MEANING.fullmatch(name) else name,
                    row.cells[at],
                    source_of(section, [row]),
                    caption,
                )
                for row in rows
                if _is_value(row.cells[at], notes)
            ]
            for at, name in enumerate(names[1:], 1)
            if _is_label(name) or len(names) == 2
        ]
        # A table that compares things has a thing in each column, and a feature in each row.
        if len(names) > 2 and _CORNER.fullmatch(names[0]):
            if all(_NUMBER.fullmatch(cell.value) for column in columns for cell in column):
                continue  # bare numbers with no name for what they measure
            cells = [replace(cell, row=cell.column, column=cell.row) for column in columns for cell in column]
            columns = [[cell for cell in cells if cell.column == row.cells[0]] for row in rows]
        yield from columns


def _is_grid(rows: Sequence[Element]) -> bool:
    """Whether it is one alphabetical list, set in columns to save room."""
    across = [cell.casefold() for row in rows for cell in row.cells if cell]
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    down = [cell.casefold() for column in columns for cell in column if cell]
    is_worded = len(across) > 2 * MOST_ALIKE and all(cell[0].isalpha() for cell in across)
    return is_worded and any(sum(a > b for a, b in pairwise(cells)) < 2 for cells in (across, down))


def _lacks_header(first: Element) -> bool:
    """Whether a wide table starts in its middle, as after a page break: amounts stand among its "names"."""
    amounts = [_NUMBER.fullmatch(cell) is not None and not _YEAR.fullmatch(cell) for cell in first.cells[1:]]
    return any(amounts) and not all(amounts)


def _caption(first: Element, section: Section, notes: Notes) -> str:
    at = section.elements.index(first)
    above = (line.text.rstrip(":") for line in reversed(section.elements[max(1, at - 4) : at]))
    titles = (text for text in above if 1 < len(text.split()) < 8 and not re.search(r"[.:=?|]", text))
    return next((text for text in titles if stands_alone(text, notes.language) and not has_verb(text)), "")


def _is_data(first: Element, body: Sequence[Element]) -> bool:
    """Whether a table of two columns lacks a header."""
    if len(first.cells) > 2 or (_NUMBER.match(body[0].cells[-1]) and not _NUMBER.match(first.cells[1])):
        return False
    if first.cells[0][:1] in ('"', "“") or first.cells[0] in first.mono:
        return True  # a literal heads no column
    echoes = sum(not content(first.cells[1]).isdisjoint(content(row.cells[-1])) for row in body)
    return len(first.cells[1].split()) > 2 or bool(_NUMBER.match(first.cells[1])) or echoes == len(body)


def _is_label(text: str) -> bool:
    return (
        1 < len(text) < 60
        and bool(re.search(r"[^\W\d]{2}|^\d{4}$", text))
        and not re.search(r"[?:;#]", text.rstrip(":"))
    )


def _is_value(text: str, notes: Notes) -> bool:
    return 0 < len(text) <= LONGEST_CELL and stands_alone(f"Is about {text}", notes.language)


def _fields(entries: Sequence[Entry], notes: Notes) -> Iterator[list[_Cell]]:
    labels = repeated_labels(entries)
    fields = defaultdict(list)
    for entry in entries:
        heading = entry.owner
        if (
            len(entry.label) > 1
            and entry.label.lower() in labels
            and not is_generic(heading)
            and len(heading.split()) <= LONGEST_LABEL
            and _is_value(entry.text, notes)
        ):
            fields[entry.label.lower()].append(_Cell(heading, entry.label, entry.text, entry.sentence.source))
    for cells in fields.values():
        rows = [cell.row for cell in cells]
        if len(set(rows)) == len(rows):  # else the heading is not what the fields describe
            yield cells


def _values(entries: Sequence[Entry], notes: Notes) -> Iterator[list[_Cell]]:
    fields = repeated_labels(entries)
    cells = (
        _Cell(entry.label, "", entry.text, entry.sentence.source)
        for entry in entries
        if entry.is_sure and entry.is_value and _NUMBER.match(entry.text) and not entry.dating
        if entry.label.lower() not in fields and _is_label(entry.label) and not re.search("[:=]", entry.text)
        if _is_value(entry.text, notes)
    )
    for _, group in groupby(cells, key=lambda cell: cell.source.section):
        yield list(group)


def _asked(cell: _Cell, column: Sequence[_Cell], notes: Notes) -> Iterator[Draft]:
    wording, source = WORDING[notes.language.code], cell.source
    is_number, heading = _NUMBER.match(cell.value), source.section.heading
    if cell.column:
        stem = wording.cell.format(row=cell.row, column=capitalised(cell.column))
        front = f"{capitalised(cell.row)} – {cell.column}"
    else:
        title = cell.caption or (
            "" if is_generic(heading) or source.section is notes.sections[0] else heading
        )
        is_named = is_term(cell.row, notes.language) and len(cell.row) > len("abc") and not is_number
        front = f"{title} – {cell.row}" if title and not is_named else capitalised(cell.row)
        stem = (wording.meaning_of if is_named else wording.goes_with).format(term=cell.row)
        stem = f"{title}. {stem}" if title and not is_named else stem
    # A share or a sum of money with no header is nearly always one example's result.
    is_result = not cell.column and _RESULT.match(cell.value)
    merit = 0.34 if is_result else 0.45 if _NUMBER.fullmatch(cell.value) else 0.6 if is_number else 0.8
    yield source.card(merit, front, cell.value)
    if not _YES_OR_NO.fullmatch(cell.value):
        others = {plain(other.value): other.value for other in column if _differs(other.value, cell.value)}
        nearest = sorted(others.values(), key=lambda other: abs(len(other) - len(cell.value)))
        yield source.question(merit, "table", stem, [cell.value, *nearest[:3]])


def _differs(other: str, value: str) -> bool:
    """Whether it is a wrong answer of the same form, and not a part of the right one."""
    if bool(_NUMBER.match(other)) != bool(_NUMBER.match(value)) or _YES_OR_NO.fullmatch(other):
        return False
    if _NUMBER.match(value):
        return other != value and _UNIT.findall(other)[:1] == _UNIT.findall(value)[:1]
    mine, theirs = set(words(value)), set(words(other))
    return not (mine <= theirs or theirs <= mine)
