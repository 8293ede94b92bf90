"""CSV and TSV files, and the text that Anki and Quizlet export."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.documents.decks import wording
from bot.documents.decks.columns import Header, Rows, entries_under, fronts_and_backs, header_of
from bot.documents.decks.entries import PICTURED, Entry, check_size
from bot.documents.decks.fields import clozes, deck_topic, plain, shows_picture
from bot.documents.decks.separators import SEPARATORS, rows_of, separator_of
from bot.documents.model import Cause, Unreadable
from bot.documents.signs import list_marker

_DIRECTIVE = re.compile(
    r'(?:[ \t,;]*\n)*"?(?:#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):|(sep)=)(.*)\n',
    re.IGNORECASE,
)
_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"\w<br ?/?>\w|\w&nbsp;|\w</div><div>|\{\{c\d+::|\[sound:")
_FENCED = re.compile(r"\s*```\w*\n(.*\n)```\s*", re.DOTALL)  # as a chatbot hands a table over
_SAMPLE = 50_000
_MOSTLY = 0.8


def read_delimited(text: str, named: bool) -> list[Entry] | None:
    """`named` says that the file's name promises a table. Other text has to look like one."""
    directives, text = _directives(fenced[1] if (fenced := _FENCED.fullmatch(text)) else text)
    stated = _stated_separator(directives.pop("sep", "") or directives.get("separator", ""))
    if stated not in text:  # saved again by a spreadsheet
        stated = ""
    if directives:
        return _from_anki(text, stated or separator_of(text[:_SAMPLE]), directives)
    for separator in (stated,) if stated else SEPARATORS:
        sample = rows_of(text[:_SAMPLE], separator)
        if header_of(sample) and (named or _mostly_split(sample)):
            rows = rows_of(text, separator)
            check_size(sum(map(any, rows)) - 1)
            if header := header_of(rows):
                return entries_under(header, _fitted(rows, header, separator))
    text = _one_card_a_line(text)
    if not named and not any(_looks_like_cards(text[:_SAMPLE], separator) for separator in SEPARATORS):
        return None
    separator = stated or separator_of(text[:_SAMPLE])
    cards = _in_two(rows_of(text, separator), separator, named)
    return _from_notes(cards, "", markup=True) if _MARKUP.search(text) else fronts_and_backs(cards)


def _directives(text: str) -> tuple[dict[str, str], str]:
    found, position = {}, 0
    while directive := _DIRECTIVE.match(text, position):
        value = directive[3]
        # A spreadsheet pads these lines with separators, as it does any other.
        found[(directive[1] or directive[2]).lower()] = value.rstrip(',;\t "') or value[:1]
        position = directive.end()
    return found, "\n" * text.count("\n", 0, position) + text[position:]


def _stated_separator(value: str) -> str:
    return value if len(value) == 1 else _SEPARATOR_NAMES.get(value.strip().lower(), "")


def _from_anki(text: str, separator: str, directives: dict[str, str]) -> list[Entry]:
    rows = rows_of(text, separator)
    named = [directives.get("columns", "").split(separator), *rows]
    if (header := header_of(named)) and (header.row or header.wrong or "topic" in header.roles):
        return entries_under(header, named)
    special = {
        name: int(value) - 1
        for name, value in directives.items()
        if name.endswith("column") and value.isdecimal()
    }
    markup = directives.get("html", "true" if _MARKUP.search(text) else "").lower() == "true"
    entries = []
    for row in rows:
        deck = dict(enumerate(row)).get(special.get("deck column", -1), directives.get("deck", ""))
        fields = [cell for column, cell in enumerate(row) if column not in special.values()]
        entries += _from_notes([fields], deck, markup)
        if "(and reversed card)" in dict(enumerate(row)).get(special.get("notetype column", -1), ""):
            entries += _from_notes([fields[1::-1]], deck, markup)
    return entries


def _from_notes(notes: Rows, deck: str, markup: bool) -> list[Entry]:
    entries: list[Entry] = []
    for note in notes:
        fields = [plain(field, markup) for field in note]
        if markup and note and shows_picture(note[0]):
            entries.append(PICTURED)
        elif fields and (gaps := clozes(fields[0])):
            entries += gaps.values()
        elif len(fields) > 1 and fields[0] and fields[1]:
            entries.append(Entry(fields[0], fields[1]))
    return [replace(entry, topic=deck_topic(deck)) for entry in entries]


def _fitted(rows: Rows, header: Header, separator: str) -> Rows:
    """Cells beyond the header's are text in which someone typed the separator."""
    above, width = header.row + 1, len(rows[header.row])
    if header.wrong or header.options:
        # A guess at which cells belong together could make a wrong option the key.
        body, faulty = rows[above:], _shifted(rows[above:], rows[header.row])
    else:
        body = [_in_width(row, width, separator) for row in rows[above:]]
        faulty = [index for index, row in enumerate(body) if any(map(str.strip, row[width:]))]
    if faulty:
        raise Unreadable(
            Cause.AMBIGUOUS, wording.too_many_cells([above + 1 + at for at in faulty], separator)
        )
    return [*rows[:above], *body]


def _shifted(body: Rows, names: Sequence[str]) -> list[int]:
    """The rows in which a cell was cut in two. Blank cells at a row's end can hide that it is too long."""
    filled = {index: row for index, row in enumerate(body) if sum(map(bool, row)) > 1}
    # Some programs end every row with a separator.
    padded = len(names) + (len(filled) > 1 and all(len(row) > len(names) for row in filled.values()))
    is_tight = not any(name.startswith(" ") for name in names)
    return [
        index
        for index, row in filled.items()
        if len(row) > padded or any(map(str.strip, row[len(names) :])) or (is_tight and _is_cut(row))
    ]


def _is_cut(row: Sequence[str]) -> bool:
    """Whether one separator has a space after it, as in a sentence, while most have none."""
    pairs = [(before, cell) for before, cell in pairwise(row) if cell.strip()]
    spaced = [before for before, cell in pairs if cell.startswith(" ")]
    return 2 * len(spaced) < len(pairs) and any(before[-1:].isalnum() for before in spaced)


def _in_width(row: Sequence[str], width: int, separator: str) -> Sequence[str]:
    if not any(map(str.strip, row[width:])):
        return row
    cells = _rejoined(row, separator)
    return [cells[0], separator.join(cells[1:])] if width == 2 else cells


def _rejoined(row: Sequence[str], separator: str) -> list[str]:
    """A comma with a space after it is punctuation, in a row where another has none."""
    cells = list(row[:1])
    for cell in row[1:]:
        if cell.startswith(" "):
            cells[-1] += separator + cell
        else:
            cells.append(cell)
    return cells if len(cells) > 1 else list(row)


def _in_two(rows: Rows, separator: str, named: bool) -> Rows:
    """Quizlet writes a definition as it is, with any separators and line breaks in it."""
    if separator != "\t":
        rows = [_rejoined(row, separator) if sum(map(bool, row)) > 2 else row for row in rows]
        if sum(len(row) == 2 for row in rows) > sum(len(row) > 2 for row in rows):
            rows = [
                [row[0], separator.join(row[1:]).rstrip(separator)] if len(row) > 2 else row for row in rows
            ]
    if named:
        return rows
    whole: list[Sequence[str]] = []
    for row in rows:
        if len(row) == 1 and row[0].strip() and whole and len(whole[-1]) == 2:
            whole[-1] = [whole[-1][0], f"{whole[-1][1]}\n{row[0]}"]
        else:
            whole.append(row[:2] if separator == "\t" and len(row) == 3 else row)  # older Anki adds the tags
    return whole


def _one_card_a_line(text: str) -> str:
    """Quizlet offers a semicolon between cards, in place of a line break."""
    cards = text.strip().strip(";").split(";")
    if (
        "\n" not in text.strip()
        and len(cards) > 1
        and any(all(sign in card for card in cards) for sign in "\t,")
    ):
        return "\n".join(cards)
    return text


def _mostly_split(rows: Rows) -> bool:
    filled = [row for row in rows if any(row)]
    return sum(len(row) > 1 for row in filled) * 2 > len(filled) and not any(
        "---" in row[-1] + row[1] for row in filled if len(row) > 1
    )


def _looks_like_cards(text: str, separator: str) -> bool:
    rows = [row for row in rows_of(text, separator) if any(map(str.strip, row))]
    cards = [
        index
        for index, row in enumerate(rows)
        if len(row) > 1
        and row[0].strip()
        and row[1].strip()
        and not ((marker := list_marker(f"{row[0]} x")) and marker.length > len(row[0]))  # Word's "•<tab>"
        and (len([*filter(None, row)]) <= 3 if separator == "\t" else not row[1].startswith(" "))
    ]
    if not cards or cards[0] > 3 or (len(cards) == 1 and (len(rows) > 1 or separator != "\t")):
        return False
    return len(cards) >= (0.6 if separator == "\t" else _MOSTLY) * (len(rows) - cards[0])
