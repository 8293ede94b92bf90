import csv
import io
from datetime import time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.documents.decks import read_deck
from bot.documents.decks.entries import MAX_ENTRIES
from bot.documents.model import Cause, Unreadable
from tests.bot.documents.files import saved

TABLE = [
    ["question", "answer", "topic", "explanation", "wrong1", "wrong2"],
    ['What is the "unit" of life?', "Cell", "Biology", "Cells; not atoms, or organs", "Atom", "Organ"],
    ["Café", "coffee,\nor a bar", "Français", "", "", ""],
]


def written(rows, separator=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def cards(text, name="deck.txt"):
    return [(card.front, card.back) for card in read_deck(name, text.encode()).cards]


def test_a_row_with_wrong_options_is_a_question_and_one_without_is_a_card():
    deck = read_deck("deck.csv", written(TABLE))
    (question,), (card,) = deck.questions, deck.cards
    assert (
        question.stem,
        question.answer,
        question.topic,
        question.explanation,
        *question.distractors,
    ) == tuple(TABLE[1])
    assert (card.front, card.back, card.topic) == tuple(TABLE[2][:3])
    assert deck.topics == ("Biology", "Français")
    assert question.quote in deck.passages[0].text


@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    case=st.sampled_from([str.upper, str.title, lambda name: f" {name.replace('wrong', 'Wrong ')} "]),
    above=st.sampled_from([[], [["Week 3 quiz"], []], [["Course", "Biology"], ["", ""]]]),
    order=st.permutations(range(6)),
    margin=st.integers(0, 2),
    suffix=st.sampled_from(["csv", "tsv", "txt", "xlsx"]),
)
def test_however_it_is_saved_it_gives_the_same_deck(separator, encoding, case, above, order, margin, suffix):
    header, first, second = ([""] * margin + [row[column] for column in order] for row in TABLE)
    rows = [*above, [case(name) for name in header], first, [], second, [""] * 6]
    content = saved(workbook(Sheet1=rows)) if suffix == "xlsx" else written(rows, separator, encoding)
    assert read_deck(f"deck.{suffix}", content) == read_deck("deck.csv", written(TABLE))


@pytest.mark.parametrize("name", ["deck.csv", "deck.txt"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ratio,3:1\nGenetics::Mendel,peas", [("ratio", "3:1"), ("Genetics::Mendel", "peas")]),
        ("\ufeff#separator:Comma,,\na;b,c;d\n", [("a;b", "c;d")]),
        ("cell\tunit of life\ngene\tDNA, coding", [("cell", "unit of life"), ("gene", "DNA, coding")]),
        ("cell,small, alive\ngene,DNA, coding", [("cell", "small, alive"), ("gene", "DNA, coding")]),
        ("#separator:tab;\n#html:false;\ncell;unit, small", [("cell", "unit, small")]),
        ("cell,unit;gene,DNA;", [("cell", "unit"), ("gene", "DNA")]),
        ("Hälfte;0,5\nViertel;0,25", [("Hälfte", "0,5"), ("Viertel", "0,25")]),
        ('"To be" speech\tHamlet\n"Out\tMacbeth', [('"To be" speech', "Hamlet"), ('"Out', "Macbeth")]),
        ("Unit 1\n\ndog\tperro\n\nword\ttranslation\n", [("dog", "perro"), ("word", "translation")]),
        ("dog/////perro\ncat/////gato\nowl/////búho", [("dog", "perro"), ("cat", "gato"), ("owl", "búho")]),
        ("Begriff,Erklärung\nZelle,klein", [("Zelle", "klein")]),
        ("Kanji,Reading,Meaning\n山,やま,mountain", [("山", "mountain")]),
        ("No.,Spanish,English\n1,perro,dog", [("perro", "dog")]),
        ("01\tAdd -ing\tlie {{c1::lying}}\t\t", [("Add -ing\nlie _____", "lying")]),
        ("Q,A\nperro,dog", [("perro", "dog")]),
        ("English,Español\ndog,perro", [("dog", "perro")]),
        ("sep=;\nBegriff;Definition\nZelle;klein, lebendig", [("Zelle", "klein, lebendig")]),
        ("Term,Definition\ngene,DNA, coding", [("gene", "DNA, coding")]),
        ("```csv\nfront,back\n<b>,bold\n```", [("<b>", "bold")]),
        ("cell\tunit<br>of&nbsp;life\ngene\tDNA", [("cell", "unit\nof life"), ("gene", "DNA")]),
    ],
)
def test_cards_as_people_export_them(name, text, expected):
    assert cards(text, name) == expected


def test_a_quizlet_definition_may_run_over_lines():
    assert cards("cell\tsmall\nand alive\ngene\tDNA") == [("cell", "small\nand alive"), ("gene", "DNA")]


@pytest.mark.parametrize("answer", ["B", "b)", "2", "Mars"])
def test_the_answer_may_point_at_one_of_the_options(answer):
    (question,) = read_deck(
        "a.csv", f"Question,A,B,C,Answer\nRed planet?,Venus,Mars,Pluto,{answer}".encode()
    ).questions
    assert (question.answer, question.distractors) == ("Mars", ("Venus", "Pluto"))


@pytest.mark.parametrize("rows", ["A?,b,c,d,\nE?,f,g,h,", "A?, b, c, d\nE?, f,g,h", '"A, a?",b,c,d\nE?,f,g'])
def test_stray_spaces_and_closing_commas_shift_nothing(rows):
    deck = read_deck("a.csv", f"question,answer,wrong1,wrong2\n{rows}".encode())
    assert [question.answer for question in deck.questions] == ["b", "f"]


def test_a_workbook_names_topics_by_sheet_and_shows_values_as_excel_does():
    header = ["Question", "Answer"]
    book = workbook(
        Help=[["Fill in", "each sheet"]],
        Dates=[header, ["Bastille", 1789.0]],
        Ratios=[header, ["Lap", time(3, 1)], ["Half", 0.5]],
    )
    book["Ratios"]["B2"].number_format, book["Ratios"]["B3"].number_format = "h:mm", "0%"
    deck = read_deck("a.xlsx", saved(book))
    assert deck.left_out == (
        "Sheet “Help”: it has no row that names its columns, such as question and answer.",
    )
    found = [(card.topic, card.back) for card in deck.cards]
    assert found == [("Dates", "1789"), ("Ratios", "3:01"), ("Ratios", "50%")]


@pytest.mark.parametrize(
    "text",
    [
        "Cells are small, and there are many.\nGenes are long, and they are coiled.",
        "Osmosis: movement of water\nDiffusion: spread of particles",
        "•\tCells are small\n•\tGenes are long\n1.\tFix",
        "\tAn indented paragraph.\n\tAnd another.",
        "| Term | Definition |\n|---|---|\n| Cell | Unit of life |",
        "Rome had 1,000,000 people.",
    ],
)
def test_notes_are_not_taken_for_a_deck(text):
    assert read_deck("notes.txt", text.encode()) is None


@pytest.mark.parametrize(
    ("text", "cause", "named"),
    [
        ("a,b,c\nd,e,f", Cause.AMBIGUOUS, "3 columns"),
        ("a,b;c\nd,e;f", Cause.AMBIGUOUS, "Row 1 could be split"),
        ("question,answer,Answer\na,b,c", Cause.AMBIGUOUS, "named “answer”"),
        ("question,answer,wrong1\nCity?,1,000,2", Cause.AMBIGUOUS, "Row 2: it has more cells"),
        ("question,answer,wrong1,wrong2\nCity?, Rome,1,000,2", Cause.AMBIGUOUS, "Row 2: it has more cells"),
        ("question,answer,wrong1,wrong2\nIn Peru, who?,Incas,Celts", Cause.AMBIGUOUS, "Row 2: it has more"),
        ("question,answer,topic\nCity?,1,000,Maths", Cause.AMBIGUOUS, "Row 2: it has more cells"),
        ("question,A,B,answer\nWhich?,x,y,z", Cause.AMBIGUOUS, "“z” is none of the options"),
        ("question,A,B,answer\nBlood?,B,A,A", Cause.AMBIGUOUS, "could mean “B” or “A”"),
        ("question,A,B,C\nWhich?,x,y,z", Cause.AMBIGUOUS, "No column says which option is right"),
        ("question,answer,wrong1\n,Jupiter,Mars\n,Pacific,Arctic", Cause.AMBIGUOUS, "its question is blank"),
        ("question,answer\n", Cause.EMPTY, "no row"),
        pytest.param("question,answer\n" + "a,b\n" * (MAX_ENTRIES + 1), Cause.TOO_LARGE, "20,000", id="long"),
    ],
)
def test_a_true_ambiguity_or_fault_is_named(text, cause, named):
    with pytest.raises(Unreadable, match=named) as refused:
        read_deck("deck.csv", text.encode())
    assert refused.value.cause is cause


@pytest.mark.parametrize(
    ("text", "kept", "left_out"),
    [
        ("front,back\nla mer,sea\nle ciel,\nle lit,bed", 2, ["Row 3 (“le ciel”): it has no answer."]),
        ("Unit 1\nla mer,sea\nle ciel,\nle lit,bed", 2, ["Row 3 (“le ciel”): it has no answer."]),
        (
            "front,back\nmer,sea\n,sky\nmer,sea",
            1,
            ["Row 3: its question is blank.", "Row 4 (“mer”): it repeats"],
        ),
        ("mer,sea\nquestion,answer\nlit,bed", 1, ["Row 1 (“mer”): it is above"]),
        ("No,front,back,hint\n1,mer,sea,wet", 1, ["Column 4 (“hint”): I read only"]),
        ("question,answer,wrong1\na,b,c\nd,,f", 1, ["Row 3 (“d”): it has no answer."]),
        (
            "question,answer,wrong1\na,b,c,d\n\ne,f,g\nh,i,j,k",
            1,
            ["Row 2: it has more", "Row 5: it has more"],
        ),
        ("question,answer,wrong1,wrong2\na,b,c,d\nIs 1,000 big?,No,Yes,", 1, ["Row 3: it has more cells"]),
        (
            "question,answer,wrong1,wrong2\na,b,c,d\nIn Peru, who?,Incas,Celts",
            1,
            ["Row 3: it has more cells"],
        ),
        ("#separator:tab\nmer\tsea\nciel\t\n", 1, ["Row 3 (“ciel”): it has no answer."]),
        pytest.param(f"front,back\nmer,sea\nlong,{'x' * 100_000}", 1, ["over 4,000 characters"], id="long"),
        pytest.param(f'front,back\nmer,sea\nlong,"{"x, " * 70_000}"', 1, ["over 4,000"], id="longer"),
    ],
)
def test_a_row_that_cannot_be_used_is_named_and_the_rest_are_read(text, kept, left_out):
    deck = read_deck("deck.csv", text.encode())
    assert len(deck.cards + deck.questions) == kept
    assert all(words in line for words, line in zip(left_out, deck.left_out, strict=True))


def test_a_space_before_a_topic_is_a_slip():
    rows = "Builds proteins?,Ribosome,Cells,Vacuole,Nucleus\nTaken in?,Carbon dioxide, Plants ,Neon,Helium\n"
    rows += "Carries water?,Xylem, Plants,Cork,Pith"
    deck = read_deck("a.csv", f"question,answer,topic,wrong1,wrong2\n{rows}".encode())
    assert ([question.topic for question in deck.questions], deck.left_out) == (
        ["Cells", "Plants", "Plants"],
        (),
    )


def test_a_topic_that_is_written_once_heads_its_rows():
    deck = read_deck("a.csv", b"topic,front,back\nCells,a,b\n,c,d\nPlants,e,f\n,g,h")
    assert [card.topic for card in deck.cards] == ["Cells", "Cells", "Plants", "Plants"]


async def test_the_reply_names_the_limit_that_was_passed(ada):
    rows = "".join(f"word {number},meaning\n" for number in range(MAX_ENTRIES + 1))
    said = await ada.say("/learn", {"deck.csv": f"front,back\n{rows}".encode()})
    assert "over 20,000 cards" in said.text
    assert "MB" not in said.text
