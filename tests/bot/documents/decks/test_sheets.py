"""Workbooks, as their sheets show."""

import io
import zipfile
from datetime import datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from bot.documents.decks import read_deck
from bot.documents.model import Cause, Unreadable
from tests.bot.documents.files import saved

KAHOOT = [
    [],
    [None, "Quiz template"],
    [None, "Add questions, and choose correct answers."],
    [None, "Question - max 120 characters", *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
     "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs", "Correct answer(s) - choose at least one"],
]  # fmt: skip


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def read(sheet):
    return read_deck("deck.xlsx", saved(sheet.parent))


def cards(deck):
    return [(card.topic, card.front, card.back) for card in deck.cards]


def styled(*runs, **font):
    return CellRichText(
        *(TextBlock(InlineFont(**font), run) if at % 2 else run for at, run in enumerate(runs))
    )


def test_kahoots_template():
    rows = [
        [1, "Largest?", "Mars", "Jupiter", "Io", "Earth", 20, 2],
        [2, "A star?", "Sun", "Moon", None, None, 5, 1],
    ]
    deck = read(sheet_of(*KAHOOT, *rows, [3], [4]))
    assert [(each.answer, len(each.distractors)) for each in deck.questions] == [("Jupiter", 3), ("Sun", 1)]
    assert deck.left_out == ()


def test_a_template_that_is_not_filled_in_is_empty():
    with pytest.raises(Unreadable) as refused:
        read(sheet_of(*KAHOOT, [1], [2]))
    assert refused.value.cause is Cause.EMPTY


def test_a_cell_that_is_merged_down_belongs_to_each_row():
    sheet = sheet_of(["topic", "front", "back"], ["Cells", "a", "b"], [None, "c", "d"], [None, "e", "f"])
    sheet.merge_cells("A2:A3")
    assert [card.topic for card in read(sheet).cards] == ["Cells", "Cells", "Deck"]


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.21, "0%", "21%"),
        (1 / 3, "# ?/?", "1/3"),
        (1250.5, '"$"#,##0.00', "$1,250.50"),
        (6.022e23, "0.00E+00", "6.02E+23"),
        (2134, "00000", "02134"),
        (1.4, '0.0" kg"', "1.4 kg"),
        (3.14159265, "0.00", "3.14"),
        (0.1 + 0.2, "General", "0.3"),
        (149_597_870_700, "General", "149597870700"),
        (True, "General", "TRUE"),
        (datetime.fromisoformat("1989-11-09"), "d mmmm yyyy", "9 November 1989"),
        (datetime.fromisoformat("1989-11-09"), "mm-dd-yy", "1989-11-09"),
        (time(12), "h:mm", "12:00"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
        (styled("10", "3", vertAlign="superscript"), "General", "10³"),
        (styled("H", "2", "O", vertAlign="subscript"), "General", "H₂O"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, form, shown):
    sheet = sheet_of(["question", "answer"], ["What?", value])
    sheet["B2"].number_format = form
    assert read(sheet).cards[0].back == shown


SEEN = [("Cells", "Water", "H₂O"), ("Cells", "Planets", "eight")]
UNSEEN = (
    "Row 3: “nine” is struck out.",
    "Row 4: “Pluto” is struck out.",
    "Row 5: it is hidden.",
    "Row 6: a cell shows the error #N/A.",
    "Sheet “Exam”: it is hidden.",
)


def test_what_is_struck_out_or_hidden_is_left_out_and_named():
    sheet = sheet_of(
        ["topic", "question", "answer"],
        ["Cells", "Water", "H₂O"],
        ["Cells", "Planets", styled("eight ", "nine", strike=True)],
        ["Cells", "Last planet", "Pluto"],
        ["Cells", "Secret", "key"],
        ["Cells", "Lookup", "#N/A"],
    )
    sheet["C4"].font, sheet.row_dimensions[5].hidden = Font(strike=True), True
    exam = sheet.parent.create_sheet("Exam")
    exam.append(["question", "answer"])
    exam.sheet_state = "hidden"
    deck = read(sheet)
    assert (cards(deck), deck.left_out) == (SEEN, UNSEEN)


def test_an_open_document_sheet_is_read_alike():
    def cell(text, more=""):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    def row(*cells, more=""):
        blank = '<table:table-cell table:number-columns-repeated="16000"/>'
        return f"<table:table-row {more}>{''.join(cells)}{blank}</table:table-row>"

    names = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("style", "table", "text"))
    covered = "<table:covered-table-cell/>"
    content = f"""<document {" ".join(names)}
        xmlns:calc="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">
      <style:style style:name="out">
        <style:text-properties style:text-line-through-style="solid"/>
      </style:style>
      <style:style style:name="low"><style:text-properties style:text-position="sub 58%"/></style:style>
      <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
      <table:table table:name="Sheet1">
        {row(cell("topic"), cell("question"), cell("answer"))}
        {row(cell("Cells", 'table:number-rows-spanned="5"'), cell("Water"),
             cell('H<text:span text:style-name="low">2</text:span>O'))}
        {row(covered, cell("Planets"),
             cell('eight<text:s/><text:span text:style-name="out">nine</text:span>'))}
        {row(covered, cell("Last planet"), cell("Pluto", 'table:style-name="out"'))}
        {row(covered, cell("Secret"), cell("key"), more='table:visibility="collapse"')}
        {row(covered, cell("Lookup"), cell("#N/A", 'calc:value-type="error"'))}
        {row(more='table:number-rows-repeated="1048000"')}
      </table:table>
      <table:table table:name="Exam" table:style-name="off">{row(cell("a"), cell("b"))}</table:table>
    </document>"""  # fmt: skip
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
    deck = read_deck("deck.ods", packed.getvalue())
    assert (cards(deck), deck.left_out) == (SEEN, UNSEEN)
