"""Finding a table's header, and deciding from its names and its cells what each column holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.documents.decks import wording
from bot.documents.decks.headings import Heading, Role, heading_of, squeezed
from bot.documents.decks.options import split_column
from bot.documents.model import Cause, Unreadable

Rows = Sequence[Sequence[str]]

TITLE_ROWS = 20  # how far down a header is looked for
YES = frozenset({"true", "yes", "y", "x", "1", "correct", "ja", "wahr", "si", "verdadero", "oui", "vrai"})
_NO = frozenset({"false", "no", "n", "0", "incorrect", "wrong", "nein", "falsch", "falso", "non", "faux"})
_SAMPLE = 200  # rows that show what a column holds


@dataclass(frozen=True, slots=True)
class Header:
    row: int
    front: int
    back: int  # the answer itself, or with options its key
    topic: int | None = None
    explanation: int | None = None
    verdict: int | None = None  # says whether the row's answer is right, where each option has a row
    options: tuple[int, ...] = ()  # a single one holds them all
    wrong: tuple[int, ...] = ()
    unused: tuple[int, ...] = ()


def header_of(rows: Rows) -> Header | None:
    filled = (
        (index, count) for index, row in enumerate(rows) if (count := sum(map(bool, map(str.strip, row))))
    )
    candidates = [(index, count) for index, count in islice(filled, TITLE_ROWS) if count > 1]
    for position, (index, count) in enumerate(candidates):
        # "word,translation" further down a list with no header is one of its cards.
        is_sure = not position or count > 2 or {"question", "answer"} <= set(map(squeezed, rows[index]))
        if is_sure and (header := _as_header(rows, index, _headings(rows[index]))):
            return header
    for index, count in candidates[:1]:
        # Beside "Meaning", the first column holds what is asked, whether it is named "Verb" or "Kanji".
        first = next(column for column, name in enumerate(rows[index]) if name.strip())
        headings = _headings(rows[index])
        if count > 2 and any(each.role is Role.BACK for each in headings.values()):
            return _as_header(rows, index, {first: Heading(Role.FRONT)} | headings)
    return None


def column_of(rows: Rows, column: int) -> list[str]:
    """Its filled cells."""
    return [cell for row in rows if column < len(row) and (cell := row[column].strip())]


def counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(digits) for cell in cells if (digits := cell.rstrip(".)")).isdecimal() and len(digits) < 7]
    return len(numbers) == len(cells) > 0 and numbers[0] <= 1 and numbers == sorted(set(numbers))


def _headings(names: Sequence[str]) -> dict[int, Heading]:
    return {column: heading for column, name in enumerate(names) if (heading := heading_of(name))}


def _as_header(rows: Rows, index: int, headings: Mapping[int, Heading]) -> Header | None:
    names, body = rows[index], rows[index + 1 : index + _SAMPLE]
    columns = defaultdict[Role, list[int]](list)
    for column in sorted(headings, key=lambda column: _order(headings[column])):
        columns[headings[column].role].append(column)
    if [headings[column].label for column in columns[Role.OPTION]] == ["a"]:  # "Q" and "A"
        columns[Role.BACK] += columns.pop(Role.OPTION)
    options = columns[Role.OPTION] or columns[Role.OPTIONS][:1]
    fronts = sorted(columns[Role.FRONT], key=lambda column: counts_up(column_of(body, column)))
    backs, verdict = columns[Role.KEY] + columns[Role.BACK], None
    if not columns[Role.OPTION] and _is_verdict(
        columns[Role.KEY], answers := columns[Role.BACK] + options, body
    ):
        backs, verdict, options = answers, backs[0], []
    if not options:  # the sides of a word list are named by their languages
        languages = sorted(columns[Role.LANGUAGE])
        fronts, backs = (fronts, backs or languages) if fronts else (languages[:1], backs or languages[1:])
        backs = backs or columns.pop(Role.EXPLANATION, [])  # of a term
    if fronts and options[1:] and not backs:
        raise Unreadable(Cause.AMBIGUOUS, wording.NO_KEY_COLUMN)
    if not fronts or not backs:
        return None
    if not options and len(backs) > 1 and headings[backs[1]].plural:  # "Answers" beside "Correct"
        options = backs[1:2]
    wrong = columns[Role.WRONG]
    if len(columns[Role.OPTION]) == 1:
        options, wrong = [], wrong + options
    topic, explanation = (next(iter(columns[role]), None) for role in (Role.TOPIC, Role.EXPLANATION))
    single = [column for column in (fronts[0], backs[0], topic, explanation, verdict) if column is not None]
    _check_names_differ(names, single)
    used = {*single, *options, *wrong, *columns[Role.SETTING]}
    unused = tuple(column for column in range(max(map(len, [names, *body]))) if column not in used)
    return Header(index, fronts[0], backs[0], topic, explanation, verdict, (*options,), (*wrong,), unused)


def _order(heading: Heading) -> tuple[int, int, str]:
    return (len(heading.label), 0, heading.label) if heading.label else (0, heading.rank, "")


def _is_verdict(keys: Sequence[int], answers: Sequence[int], body: Rows) -> bool:
    """Whether "Correct" only says yes or no, of the one option in its row."""
    if (
        not keys
        or not answers
        or any(len(each or ()) > 1 for each in split_column(column_of(body, answers[0])))
    ):
        return False
    return {squeezed(cell) for cell in column_of(body, keys[0])} <= YES | _NO


def _check_names_differ(names: Sequence[str], columns: Sequence[int]) -> None:
    spelt = [" ".join(name.casefold().split()) for name in names]
    for column in columns:
        if spelt.count(spelt[column]) > 1:
            raise Unreadable(Cause.AMBIGUOUS, wording.TWO_COLUMNS_ALIKE.format(name=spelt[column]))
