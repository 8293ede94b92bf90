"""Rows of cells to entries: finding the header, and what each column holds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from bot.documents.decks import wording
from bot.documents.decks.entries import Entry, cleaned
from bot.documents.model import Cause, Unreadable

Rows = Sequence[Sequence[str]]

# Where a file has two names of one role, the earlier one here is taken.
_NAMES = {
    "front": "question questions questiontext q front term terms word prompt stem frage vorderseite begriff "
    "pregunta termino terme recto domanda pergunta вопрос",
    "back": "answer answers correctanswer rightanswer correct correctoption back definition definitions "
    "meaning translation antwort ruckseite respuesta definicion reponse verso risposta resposta ответ a",
    "topic": "topic topics chapter section unit category deck subject thema tema sujet theme тема",
    "explanation": "explanation rationale feedback erklarung explicacion explication",
}
_WRONG = re.compile(r"(?:wrong|incorrect|distractor|falsch)(?:answer|option)?[\da-h]?")
_OPTION = re.compile(r"(?:option|choice|answer)[\da-h]|[a-h]")
_LANGUAGES = re.compile(
    r"english|spanish|french|german|italian|latin|chinese|japanese|russian|portuguese|korean|arabic"
    r"|deutsch|englisch|espanol|ingles|francais|anglais"
)
TITLE_ROWS = 20  # how far down a header is looked for


@dataclass(frozen=True, slots=True)
class Header:
    row: int
    roles: dict[str, int]
    wrong: tuple[int, ...] = ()
    options: tuple[int, ...] = ()  # the right one among them, named by the answer


def header_of(rows: Rows) -> Header | None:
    filled = [(index, row) for index, row in enumerate(rows) if any(map(str.strip, row))]
    for position, (index, row) in enumerate(filled[:TITLE_ROWS]):
        header = _as_header(index, [_key(cell) for cell in row])
        # "word,translation" further down a list with no header is one of its cards.
        cards_above = sum(sum(map(bool, map(str.strip, other))) > 1 for _, other in filled[:position])
        if header and (not cards_above or {"question", "answer"} <= set(map(_key, row)) or len(row) > 2):
            return header
    return None


def entries_under(header: Header, rows: Rows) -> list[Entry]:
    names = [_key(cell) for cell in rows[header.row]]
    entries = []
    for number, row in enumerate(rows[header.row + 1 :], header.row + 2):
        cells = dict(enumerate(map(cleaned, row)))
        front, back, topic, explanation = (cells.get(header.roles.get(role, -1), "") for role in _NAMES)
        if not front or (_key(front), _key(back)) == (
            names[header.roles["front"]],
            names[header.roles["back"]],
        ):
            continue
        wrong, options = (
            [cells.get(column, "") for column in columns] for columns in (header.wrong, header.options)
        )
        if not back and any(wrong + options):
            raise Unreadable(Cause.AMBIGUOUS, wording.NO_ANSWER.format(row=number))
        if any(options):
            back = _chosen(back, options, number)
        if back:  # without one, the row is a title or a remark
            entries.append(Entry(front, back, topic, explanation, tuple(filter(None, wrong + options))))
    return entries


def fronts_and_backs(rows: Rows) -> list[Entry]:
    """For rows with no header. One with a single cell is a title."""
    cards = [cells for row in rows if sum(map(bool, cells := [cleaned(cell) for cell in row])) > 1]
    columns = sorted({column for cells in cards for column, cell in enumerate(cells) if cell})
    if len(columns) == 3 and _counts_up([cells[columns[0]] for cells in cards]):
        columns = columns[1:]
    if len(columns) > 2:
        raise Unreadable(Cause.AMBIGUOUS, wording.UNNAMED_COLUMNS.format(count=len(columns)))
    entries = [Entry(cells[columns[0]], cells[columns[1]]) for cells in cards if len(cells) > columns[1]]
    titled = entries and all(_LANGUAGES.fullmatch(_key(side)) for side in (entries[0].front, entries[0].back))
    return [entry for entry in entries[bool(titled) :] if entry.front and entry.back]


def _counts_up(cells: Sequence[str]) -> bool:
    return all(cell.rstrip(".") == str(number) for number, cell in enumerate(cells, 1))


def _key(cell: str) -> str:
    """A column's name without its case, accents, punctuation or a remark in brackets."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell.partition("(")[0][:40].casefold())))


def _as_header(row: int, names: list[str]) -> Header | None:
    roles = {}
    for role, known in _NAMES.items():
        if name := next((name for name in known.split() if name in names), None):
            roles[role] = names.index(name)
    if not {"front", "back"} <= roles.keys():
        return None
    for column in roles.values():
        if names.count(names[column]) > 1:
            raise Unreadable(Cause.AMBIGUOUS, wording.TWO_COLUMNS_ALIKE.format(name=names[column]))
    others = [(column, name) for column, name in enumerate(names) if column not in roles.values()]
    wrong = tuple(
        column for column, name in sorted(others, key=lambda other: other[1]) if _WRONG.fullmatch(name)
    )
    options = tuple(
        column for column, name in sorted(others, key=lambda other: other[1]) if _OPTION.fullmatch(name)
    )
    if names[roles["back"]] == "a" and options:  # A, B, C and D, with no answer
        return None
    return Header(row, roles, wrong, options if len(options) > 1 else ())


def _chosen(answer: str, options: Sequence[str], row: int) -> str:
    label = answer.casefold().removeprefix("option").strip(" ().")
    by_text = [option for option in options if option == answer] or [
        o for o in options if o.casefold() == answer.casefold()
    ]
    by_label = [
        option
        for number, (letter, option) in enumerate(zip(ascii_lowercase, options, strict=False), 1)
        if option and (label == letter or (label == str(number) and not by_text))
    ]
    if by_text and by_label and by_text[0] != by_label[0]:
        raise Unreadable(Cause.AMBIGUOUS, wording.ANSWER_TWO_WAYS.format(row=row, answer=answer))
    if not by_text and not by_label:
        raise Unreadable(Cause.AMBIGUOUS, wording.ANSWER_NOT_AN_OPTION.format(row=row, answer=answer[:60]))
    return (by_text or by_label)[0]
