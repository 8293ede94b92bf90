"""CSV and TSV files, and the text that Anki and Quizlet export."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.documents.decks import wording
from bot.documents.decks.columns import Header, Rows, header_of
from bot.documents.decks.entries import MAX_TEXT, Entry, LeftOut, Part, check_size
from bot.documents.decks.fields import clozes, deck_topic, plain, shows_picture, struck_in
from bot.documents.decks.separators import SEPARATORS, rows_of, separator_of
from bot.documents.decks.tables import Table, fronts_and_backs, parts_under
from bot.documents.signs import list_marker

_DIRECTIVE = re.compile(
    r'(?:[ \t,;]*+\n)*+"?(?:#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):'
    r"|(sep)=)(.*)\n",
    re.IGNORECASE,
)
_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"\w<br ?/?>\w|\w&nbsp;|\w</div><div>|\{\{c\d+::|\[sound:")
_CLOZE_ROW = re.compile(r"^(?=.*\t).*?\{\{c\d+::", re.MULTILINE)
_FENCED = re.compile(r"\s*+```\w*+\n(.*\n)```\s*+", re.DOTALL)  # as a chatbot hands a table over
_OWN_SEPARATOR = re.compile(r"(?<=.)(?:([|;@~])\1++|([/:#%])\2{2,}+)(?=.)")
_SAMPLE = 50_000
_MOSTLY = 0.8


def read_delimited(text: str, named: bool) -> list[Part] | None:
    """`named` says that the file's name promises a table. Other text has to look like one."""
    directives, text = _directives(fenced[1] if (fenced := _FENCED.fullmatch(text)) else text)
    stated = _stated_separator(directives.pop("sep", "") or directives.get("separator", ""))
    if stated not in text:  # saved again by a spreadsheet
        stated = ""
    if directives:
        return _from_anki(text, stated or separator_of(text), directives)
    for separator in (stated,) if stated else SEPARATORS:
        sample = rows_of(text[:_SAMPLE], separator)
        if header_of(sample) and (named or _mostly_split(sample)):
            rows = rows_of(text, separator)
            if header := header_of(rows):
                return parts_under(header, _fitted(rows, header, separator))
    text = _tabbed(_one_card_a_line(text))
    if 2 * len(_CLOZE_ROW.findall(text[:_SAMPLE])) > text.count("\n", 0, _SAMPLE):
        return _from_notes(rows_of(text, "\t"), {"html": "true"})
    if not named and not any(_looks_like_cards(text[:_SAMPLE], separator) for separator in SEPARATORS):
        return None
    separator = stated or separator_of(text)
    cards = _in_two(rows_of(text, separator), separator, named)
    return _from_notes(cards, {"html": "true"}) if _MARKUP.search(text) else fronts_and_backs(Table(cards))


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


def _from_anki(text: str, separator: str, directives: dict[str, str]) -> list[Part]:
    rows = rows_of(text, separator)
    # The directives left blank rows, so there is one for the names.
    named = [directives.get("columns", "").split(separator), *rows[1:]]
    if (header := header_of(named)) and (
        header.row or header.wrong or header.options or header.topic is not None
    ):
        return parts_under(header, Table(named))
    return _from_notes(rows, {"html": str(bool(_MARKUP.search(text)))} | directives)


def _from_notes(rows: Rows, directives: dict[str, str]) -> list[Part]:
    special = {
        name: int(value) - 1
        for name, value in directives.items()
        if name.endswith("column") and value.isdecimal()
    }
    check_size(sum(map(any, rows)))
    parts: list[Part] = []
    for number, row in enumerate(rows, 1):
        named = {name: row[column] for name, column in special.items() if 0 <= column < len(row)}
        topic = deck_topic(named.get("deck column", directives.get("deck", "")))
        fields = [cell for column, cell in enumerate(row) if column not in special.values()]
        both_ways = "(and reversed card)" in named.get("notetype column", "")
        for note in (fields, fields[1::-1])[: 1 + both_ways] if any(map(str.strip, fields)) else ():
            cards = _cards_of(number, [*note, ""], markup=directives["html"].lower() == "true")
            parts += [replace(card, topic=topic) if isinstance(card, Entry) else card for card in cards]
    return parts


def _cards_of(number: int, note: Sequence[str], markup: bool) -> Sequence[Part]:
    """Fields after the second are an explanation: the file does not say which of them a card shows."""
    gapped = next((at for at, field in enumerate(note) if "{{c" in field), 0)
    lead = [
        field for field in note[: gapped + 1] if not field.isdecimal() or not gapped
    ]  # with its instructions
    note = [("<br>" if markup else "\n").join(lead), *note[gapped + 1 :]]
    front, back, *others = (plain(field, markup) for field in note)
    if markup and (shows_picture(note[0]) or (not back and shows_picture(note[1]))):
        return [LeftOut("", wording.PICTURED)]
    where, more = wording.place("Row", number, front), "\n".join(filter(None, others))
    cards = [replace(gap, where=where, explanation=back) for gap in clozes(front).values()]
    struck = struck_in(where, note) if markup else []
    return [*(cards or [Entry(where, front, back, explanation=more)]), *struck]


def _fitted(rows: Rows, header: Header, separator: str) -> Table:
    """Cells beyond the header's are text in which someone typed the separator."""
    above, width = header.row + 1, len(rows[header.row])
    if header.wrong or header.options:
        # A guess at which cells belong together could make a wrong option the key.
        body, faulty = rows[above:], _shifted(rows[above:], rows[header.row])
    else:
        body = [_in_width(row, width, separator) for row in rows[above:]]
        faulty = [index for index, row in enumerate(body) if any(map(str.strip, row[width:]))]
    return Table([*rows[:above], *body], {above + at: wording.too_many_cells(separator) for at in faulty})


def _shifted(body: Rows, names: Sequence[str]) -> list[int]:
    """The rows in which a cell was cut in two. Blank cells at a row's end can hide that it is too long."""
    filled = {index: row for index, row in enumerate(body) if sum(map(bool, row)) > 1}
    widths = Counter(map(len, filled.values()))
    # Some programs end every row with a separator, or with several.
    padded = max(len(names), min(widths)) if len(filled) > 1 else len(names)
    is_tight = not any(name.startswith(" ") for name in names)
    is_even = len(filled) > 1 and min(widths) >= len(names)
    return [
        index
        for index, row in filled.items()
        if len(row) > padded or any(map(str.strip, row[len(names) :])) or (is_tight and _is_cut(row, is_even))
    ]


def _is_cut(row: Sequence[str], is_even: bool) -> bool:
    """Whether one separator has a space after it, as in a sentence, while most have none.

    Where no row leaves out a cell, a cut would have made this one too long. Then the space is a slip,
    unless what follows it reads as the rest of a sentence.
    """
    pairs = [(before, cell) for before, cell in pairwise(row) if cell.strip()]
    spaced = [(before, cell) for before, cell in pairs if cell.startswith(" ") and not cell.endswith(" ")]
    return 2 * len(spaced) < len(pairs) and any(
        before[-1:].isalnum()
        and (not is_even or cell.endswith("?") or (cell[1].islower() and before[0].isupper()))
        for before, cell in spaced
    )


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
    whole: list[list[str]] = []
    card: list[str] = []
    for row in rows:
        if len(row) == 1 and row[0].strip() and len(card) == 2:
            card[1] += f"\n{row[0]}" * (len(card[1]) <= MAX_TEXT)
            whole.append([])
        else:
            card = [*row[: 2 if separator == "\t" and len(row) == 3 else None]]  # older Anki adds the tags
            whole.append(card)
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


def _tabbed(text: str) -> str:
    """Quizlet also takes a separator of one's own. People choose a run of signs that no card holds."""
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    runs = Counter(found[0][0] for line in lines if len(found := list(_OWN_SEPARATOR.finditer(line))) == 1)
    for run, count in runs.most_common(1):
        if count >= max(_MOSTLY * len(lines), 3) and "\t" not in text:
            return text.replace(run, "\t")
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
